/** The example figures, made awkward in the ways that real data are. */
import type { Figure, GroupedFigure } from '../../src/analysis/results/figure.ts';
import * as examples from '../support/figures.ts';

const MARKS = ['bar', 'column', 'line', 'box', 'violin'] as const;
const NAMES = new Set(['name', 'names', 'symbol', 'symbols', 'categories', 'samples']);
const CAPTIONS = new Set(['title', 'subtitle', 'label', 'xLabel', 'yLabel', 'valueLabel', 'heightLabel']);
const NUMBERS = new Set(['x', 'y', 'values', 'value', 'points', 'lower', 'upper', 'numbers']);

function mapLeaves(node: unknown, key: string, change: (leaf: unknown, key: string) => unknown): unknown {
  if (node instanceof Float64Array) return node.map((leaf) => change(leaf, key) as number);
  if (Array.isArray(node)) return node.map((item) => mapLeaves(item, key, change));
  if (typeof node !== 'object' || ArrayBuffer.isView(node)) return change(node, key);
  return Object.fromEntries(
    Object.entries(node!).map(([name, item]) => [name, mapLeaves(item, name, change)]),
  );
}

export function renamed(figure: Figure, rename: (text: string) => string, captions = false): Figure {
  return mapLeaves(figure, '', (leaf, key) =>
    typeof leaf === 'string' && (NAMES.has(key) || (captions && CAPTIONS.has(key))) ? rename(leaf) : leaf,
  ) as Figure;
}

function revalued(figure: Figure, change: (value: number) => number): Figure {
  return mapLeaves(figure, '', (leaf, key) =>
    typeof leaf === 'number' && NUMBERS.has(key) ? change(leaf) : leaf,
  ) as Figure;
}

function tenGroups(): Figure[] {
  return [
    ...MARKS.map((mark) => examples.grouped(mark, { groupCount: 10 })),
    { ...examples.grouped('column', { groupCount: 10, symbols: 4 }), id: 'four-symbols' },
    { ...examples.grouped('bar', { groupCount: 3, symbols: 4 }), id: 'four-bars' },
    { ...examples.grouped('box', { groupCount: 10, symbols: 10 }), id: 'ten-symbols' },
    examples.pca(10),
    examples.pies(10, 10),
    examples.overlap(10),
    examples.mostChanged(100),
    examples.heatMap(300, 90),
    examples.dendrogram(200),
  ];
}

/** Groups of no, one, two and only equal values. */
export function sparse(mark: GroupedFigure['mark']): GroupedFigure {
  const figure = examples.grouped(mark, { groupCount: 5 });
  const cells = [[], [4], [3, 6], [5, 5, 5, 5, 5], [-2, 1, 2, 2.5, 3, 14]].map((values) => ({
    values,
    samples: values.map((_, index) => `S${index}`),
  }));
  return { ...figure, panels: [{ symbol: 'TP53', cells, brackets: [{ a: 0, b: 1, p: NaN }] }] };
}

const lengthen = (name: string) => `${name} ENSG00000141510.18_transcript variant`;

export function hardCases(): Record<string, Figure[]> {
  const usual = examples.exampleFigures();
  return {
    usual,
    'long names': usual.map((figure) => renamed(figure, lengthen)),
    'ten groups': tenGroups(),
    'ten groups with long names': tenGroups().map((figure) => renamed(figure, lengthen)),
    'tiny values': usual.map((figure) => revalued(figure, (value) => value * 1e-14)),
    'huge values': usual.map((figure) => revalued(figure, (value) => value * 1e17)),
    'values far from zero': usual.map((figure) => revalued(figure, (value) => 123456 + value / 100)),
    'equal values': usual.map((figure) => revalued(figure, () => 0)),
    'no values': usual.map((figure) => revalued(figure, () => NaN)),
    'few values': [...MARKS.map(sparse), examples.heatMap(1, 1), examples.dendrogram(1), examples.overlap(1)],
  };
}
