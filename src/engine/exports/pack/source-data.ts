/** The numbers that a figure shows, which journals ask for as "source data". */
import type {
  BarsFigure,
  CurvesFigure,
  DendrogramFigure,
  Figure,
  ForestFigure,
  GroupedFigure,
  HeatMapAxis,
  HeatMapFigure,
  OverlapFigure,
  PieFigure,
  RunningScoreFigure,
  ScatterFigure,
  SharesFigure,
  TermsFigure,
  Track,
} from '../../../analysis/results/figure.ts';
import type { Column, Table } from '../../../analysis/results/result.ts';

const NOUNS = { symbol: 'Symbol', sample: 'Sample', group: 'Group' };

function texts(label: string, values: readonly string[]): Column {
  return { key: label, label, kind: 'text', values };
}

function numbers(label: string, values: ArrayLike<number>): Column {
  return { key: label, label, kind: 'number', values: Float64Array.from(values) };
}

function textsFrom<Row>(label: string, rows: readonly Row[], of: (row: Row) => string): Column {
  return texts(label, rows.map(of));
}

function numbersFrom<Row>(label: string, rows: readonly Row[], of: (row: Row) => number): Column {
  return numbers(label, rows.map(of));
}

/** A figure's first table has no id. */
function table(id: string, columns: Column[]): Table {
  return { id, title: id, columns };
}

function ofTerms({ terms, effectLabel, countLabel, pLabel }: TermsFigure): Table {
  return table('', [
    textsFrom('Term', terms, ({ id }) => id),
    textsFrom('Name', terms, ({ name }) => name),
    numbersFrom(effectLabel, terms, ({ effect }) => effect),
    numbersFrom(countLabel, terms, ({ count }) => count),
    numbersFrom(pLabel, terms, ({ p }) => p),
  ]);
}

function ofRunningScore({ members, metric, metricLabel }: RunningScoreFigure): Table[] {
  return [
    table('', [
      textsFrom('Symbol', members, ({ symbol }) => symbol),
      numbersFrom('Rank', members, ({ rank }) => rank),
      numbersFrom('Running score before', members, ({ before }) => before),
      numbersFrom('Running score after', members, ({ after }) => after),
    ]),
    table('ranking', [
      numbers(
        'Rank',
        metric.map((_, place) => place + 1),
      ),
      numbers(metricLabel, metric),
    ]),
  ];
}

function ofGrouped({ panels, groups, valueLabel, bracketsShow = 'p' }: GroupedFigure): Table[] {
  const points = panels.flatMap(({ symbol, cells }) =>
    cells.flatMap(({ samples, values }, group) =>
      values.map((value, index) => ({ symbol, group: groups[group].name, sample: samples[index], value })),
    ),
  );
  const tests = panels.flatMap(({ symbol, brackets }) => brackets.map((bracket) => ({ symbol, ...bracket })));
  const values = table('', [
    textsFrom('Symbol', points, ({ symbol }) => symbol),
    textsFrom('Group', points, ({ group }) => group),
    textsFrom('Sample', points, ({ sample }) => sample),
    numbersFrom(valueLabel, points, ({ value }) => value),
  ]);
  if (tests.length === 0) return [values];
  return [
    values,
    table('tests', [
      textsFrom('Symbol', tests, ({ symbol }) => symbol),
      textsFrom('Group A', tests, ({ a }) => groups[a].name),
      textsFrom('Group B', tests, ({ b }) => groups[b].name),
      numbersFrom(bracketsShow, tests, ({ p }) => p),
    ]),
  ];
}

function ofBars({ categories, categoryLabel, valueLabel, series, line }: BarsFigure): Table {
  const heights = series.flatMap(({ name, values, lower, upper }) => [
    numbers(name === valueLabel ? name : `${name}: ${valueLabel}`, values),
    ...(lower ? [numbers(`${name}: lower limit`, lower)] : []),
    ...(upper ? [numbers(`${name}: upper limit`, upper)] : []),
  ]);
  return table('', [
    texts(categoryLabel || 'Category', categories),
    ...heights,
    ...(line ? [numbers(line.name, line.values)] : []),
  ]);
}

function drawnOrder({ names, tree }: HeatMapAxis): number[] {
  return [...(tree?.order ?? names.keys())];
}

function ofAxis(id: string, axis: HeatMapAxis, tracks: readonly Track[]): Table {
  const order = drawnOrder(axis);
  return table(id, [
    textsFrom(NOUNS[axis.are], order, (leaf) => axis.names[leaf]),
    ...tracks.map((track) =>
      'numbers' in track
        ? numbersFrom(track.name, order, (leaf) => track.numbers[leaf])
        : textsFrom(track.name, order, (leaf) => track.levels[track.levelOf[leaf]]?.name ?? ''),
    ),
  ]);
}

function ofHeatMap({ dots, ...figure }: HeatMapFigure): Table[] {
  if (dots)
    return [...ofHeatMap(figure), table('shares', ofHeatMap({ ...figure, values: dots.shares })[0].columns)];
  const { rows, columns, values, tracks } = figure;
  const order = drawnOrder(rows);
  const body = table('', [
    ...ofAxis('', rows, []).columns,
    ...drawnOrder(columns).map((column) =>
      numbersFrom(columns.names[column], order, (row) => values[row * columns.names.length + column]),
    ),
  ]);
  return tracks.length > 0 ? [body, ofAxis('annotations', columns, tracks)] : [body];
}

function ofDendrogram({ leaves, heightLabel, tracks }: DendrogramFigure): Table[] {
  const { names, tree } = leaves;
  const nameOf = (node: number): string => names[node] ?? `Merge ${node - names.length + 1}`;
  return [
    table('', [
      texts(
        'Merge',
        Array.from(tree.height, (_, merge) => nameOf(names.length + merge)),
      ),
      texts('Left', Array.from(tree.left, nameOf)),
      texts('Right', Array.from(tree.right, nameOf)),
      numbers(heightLabel, tree.height),
    ]),
    ofAxis('leaves', leaves, tracks),
  ];
}

function ofScatter(figure: ScatterFigure): Table {
  return table('', [
    texts(NOUNS[figure.pointsAre], figure.names),
    figure.shading
      ? numbers(figure.shading.label, figure.shading.values)
      : texts(
          'Series',
          Array.from(figure.seriesOf, (series) => figure.series[series]?.name ?? ''),
        ),
    numbers(figure.xLabel, figure.x),
    numbers(figure.yLabel, figure.y),
  ]);
}

function ofCurves(figure: CurvesFigure): Table {
  // Where a curve joins means, the source data are the values behind them.
  const points = figure.curves.flatMap(({ name, points, dots = points }) =>
    dots.map(([x, y]) => ({ name, x, y })),
  );
  return table('', [
    textsFrom('Curve', points, ({ name }) => name),
    figure.categories
      ? textsFrom(figure.xLabel, points, ({ x }) => figure.categories?.[x] ?? '')
      : numbersFrom(figure.xLabel, points, ({ x }) => x),
    numbersFrom(figure.yLabel, points, ({ y }) => y),
  ]);
}

function ofForest(figure: ForestFigure): Table {
  return table('', [
    textsFrom('Term', figure.rows, ({ name }) => name),
    ...(['estimate', 'lower', 'upper', 'p'] as const).map((key) =>
      numbersFrom(key, figure.rows, (row) => row[key]),
    ),
  ]);
}

function ofShares(figure: SharesFigure): Table {
  return table('', [
    textsFrom('Bar', figure.bars, ({ name }) => name),
    ...figure.levels.map(({ name }, level) => numbersFrom(name, figure.bars, ({ counts }) => counts[level])),
  ]);
}

function ofPie(figure: PieFigure): Table {
  return table('', [
    textsFrom('Slice', figure.slices, ({ name }) => name),
    ...figure.pies.map(({ name, values }) => numbers(name, values)),
  ]);
}

function ofOverlap(figure: OverlapFigure): Table {
  const members = figure.regions.flatMap(({ sets, symbols }) => symbols.map((symbol) => ({ symbol, sets })));
  return table('', [
    textsFrom('Symbol', members, ({ symbol }) => symbol),
    ...figure.sets.map(({ name }, set) =>
      numbersFrom(name, members, ({ sets }) => Number(sets.includes(set))),
    ),
  ]);
}

export function sourceTables(figure: Figure): Table[] {
  switch (figure.kind) {
    case 'scatter':
      return [ofScatter(figure)];
    case 'grouped':
      return ofGrouped(figure);
    case 'bars':
      return [ofBars(figure)];
    case 'terms':
      return [ofTerms(figure)];
    case 'running-score':
      return ofRunningScore(figure);
    case 'curves':
      return [ofCurves(figure)];
    case 'forest':
      return [ofForest(figure)];
    case 'shares':
      return [ofShares(figure)];
    case 'pie':
      return [ofPie(figure)];
    case 'heat-map':
      return ofHeatMap(figure);
    case 'dendrogram':
      return ofDendrogram(figure);
    case 'overlap':
      return [ofOverlap(figure)];
  }
}
