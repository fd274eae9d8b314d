import { rowOf } from '../../../study/dataset.ts';
import type { Components } from '../../stats/linalg/principal-components.ts';
import type { Column, Table } from '../../results/result.ts';
import { tableOf } from '../../results/table.ts';
import type { Selection } from './select.ts';

/** One reported component. Past the rank of the data, its scores are 0 and it has no loadings. */
export interface Component {
  name: string;
  scores: Float64Array;
  /** Per used symbol; for the leading components only. */
  loadings?: Float64Array;
  variance: number;
  percent: number;
  cumulative: number;
}

export function listComponents({ squares, total, scores, loadings }: Components, least: number): Component[] {
  let sum = 0;
  return Array.from({ length: Math.max(least, squares.length) }, (_, index) => {
    const own = squares[index] ?? 0;
    sum += own;
    return {
      name: `PC${index + 1}`,
      scores: index < scores.rows ? rowOf(scores, index) : new Float64Array(scores.columns),
      loadings: index < loadings.rows ? rowOf(loadings, index) : undefined,
      variance: own / (scores.columns - 1),
      percent: (100 * own) / total,
      cumulative: Math.min(100, (100 * sum) / total),
    };
  });
}

const VARIANCE_COLUMNS = [
  { key: 'component', label: 'Component', kind: 'text' },
  { key: 'variance', label: 'Variance', kind: 'number', help: 'The variance of the scores: the eigenvalue.' },
  { key: 'percent', label: '% of variance', kind: 'number' },
  { key: 'cumulative_percent', label: 'Cumulative %', kind: 'number' },
] as const;

function spread(loadings: Float64Array, { names, used }: Selection): Float64Array {
  if (used.length === names.length) return loadings;
  const all = new Float64Array(names.length).fill(NaN);
  for (let index = 0; index < used.length; index++) all[used[index]] = loadings[index];
  return all;
}

export function tablesOf(components: Component[], ids: string[], selection: Selection): Table[] {
  const column = (name: string, values: Float64Array): Column => ({
    key: name,
    label: name,
    kind: 'number',
    values,
  });
  const each = (key: 'variance' | 'percent' | 'cumulative'): Float64Array =>
    Float64Array.from(components, (component) => component[key]);
  return [
    tableOf('scores', 'Scores', [
      { key: 'sample', label: 'Sample', kind: 'sample', values: ids },
      ...components.map(({ name, scores }) => column(name, scores)),
    ]),
    tableOf('variance', 'Variance explained', VARIANCE_COLUMNS, {
      component: components.map(({ name }) => name),
      variance: each('variance'),
      percent: each('percent'),
      cumulative_percent: each('cumulative'),
    }),
    {
      ...tableOf('loadings', 'Loadings', [
        { key: 'symbol', label: 'Symbol', kind: 'symbol', values: selection.names },
        ...components.flatMap(({ name, loadings }) =>
          loadings ? [column(name, spread(loadings, selection))] : [],
        ),
        { key: 'reason', label: 'Why left out', kind: 'text', values: selection.reasons },
      ]),
      sorting: { key: 'PC1', descending: true },
    },
  ];
}
