/** The numbers that a figure shows, which journals ask for as "source data". */
import type {
  BarsFigure,
  DendrogramFigure,
  Figure,
  GroupedFigure,
  HeatMapAxis,
  HeatMapFigure,
  RunningScoreFigure,
  TermsFigure,
  Track,
} from '../../../analysis/figure.ts';
import type { Column, Table } from '../../../analysis/result.ts';

const NOUNS = { symbol: 'Symbol', sample: 'Sample', group: 'Group' };

function texts(label: string, values: readonly string[]): Column {
  return { key: label, label, kind: 'text', values };
}

function numbers(label: string, values: ArrayLike<number>): Column {
  return { key: label, label, kind: 'number', values: Float64Array.from(values) };
}

/** A figure's first table has no id. */
function table(id: string, columns: Column[]): Table {
  return { id, title: id, columns };
}

function ofTerms({ terms, effectLabel, countLabel, pLabel }: TermsFigure): Table {
  const of = <Key extends keyof (typeof terms)[number]>(key: Key): (typeof terms)[number][Key][] =>
    terms.map((term) => term[key]);
  return table('', [
    texts('Term', of('id')),
    texts('Name', of('name')),
    numbers(effectLabel, of('effect')),
    numbers(countLabel, of('count')),
    numbers(pLabel, of('p')),
  ]);
}

function ofRunningScore({ members, metric, metricLabel }: RunningScoreFigure): Table[] {
  const of = <Key extends keyof (typeof members)[number]>(key: Key): (typeof members)[number][Key][] =>
    members.map((member) => member[key]);
  return [
    table('', [
      texts('Symbol', of('symbol')),
      numbers('Rank', of('rank')),
      numbers('Running score before', of('before')),
      numbers('Running score after', of('after')),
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
    texts(
      'Symbol',
      points.map(({ symbol }) => symbol),
    ),
    texts(
      'Group',
      points.map(({ group }) => group),
    ),
    texts(
      'Sample',
      points.map(({ sample }) => sample),
    ),
    numbers(
      valueLabel,
      points.map(({ value }) => value),
    ),
  ]);
  if (tests.length === 0) return [values];
  return [
    values,
    table('tests', [
      texts(
        'Symbol',
        tests.map(({ symbol }) => symbol),
      ),
      texts(
        'Group A',
        tests.map(({ a }) => groups[a].name),
      ),
      texts(
        'Group B',
        tests.map(({ b }) => groups[b].name),
      ),
      numbers(
        bracketsShow,
        tests.map(({ p }) => p),
      ),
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
    texts(
      NOUNS[axis.are],
      order.map((leaf) => axis.names[leaf]),
    ),
    ...tracks.map((track) =>
      'numbers' in track
        ? numbers(
            track.name,
            order.map((leaf) => track.numbers[leaf]),
          )
        : texts(
            track.name,
            order.map((leaf) => track.levels[track.levelOf[leaf]]?.name ?? ''),
          ),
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
      numbers(
        columns.names[column],
        order.map((row) => values[row * columns.names.length + column]),
      ),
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

export function sourceTables(figure: Figure): Table[] {
  switch (figure.kind) {
    case 'scatter':
      return [
        table('', [
          texts(NOUNS[figure.pointsAre], figure.names),
          figure.shading
            ? numbers(figure.shading.label, figure.shading.values)
            : texts(
                'Series',
                Array.from(figure.seriesOf, (series) => figure.series[series]?.name ?? ''),
              ),
          numbers(figure.xLabel, figure.x),
          numbers(figure.yLabel, figure.y),
        ]),
      ];
    case 'grouped':
      return ofGrouped(figure);
    case 'bars':
      return [ofBars(figure)];
    case 'terms':
      return [ofTerms(figure)];
    case 'running-score':
      return ofRunningScore(figure);
    case 'curves': {
      const points = figure.curves.flatMap(({ name, points }) => points.map(([x, y]) => ({ name, x, y })));
      return [
        table('', [
          texts(
            'Curve',
            points.map(({ name }) => name),
          ),
          figure.categories
            ? texts(
                figure.xLabel,
                points.map(({ x }) => figure.categories?.[x] ?? ''),
              )
            : numbers(
                figure.xLabel,
                points.map(({ x }) => x),
              ),
          numbers(
            figure.yLabel,
            points.map(({ y }) => y),
          ),
        ]),
      ];
    }
    case 'forest':
      return [
        table('', [
          texts(
            'Term',
            figure.rows.map(({ name }) => name),
          ),
          ...(['estimate', 'lower', 'upper', 'p'] as const).map((key) =>
            numbers(
              key,
              figure.rows.map((row) => row[key]),
            ),
          ),
        ]),
      ];
    case 'shares':
      return [
        table('', [
          texts(
            'Bar',
            figure.bars.map(({ name }) => name),
          ),
          ...figure.levels.map(({ name }, level) =>
            numbers(
              name,
              figure.bars.map(({ counts }) => counts[level]),
            ),
          ),
        ]),
      ];
    case 'pie':
      return [
        table('', [
          texts(
            'Slice',
            figure.slices.map(({ name }) => name),
          ),
          ...figure.pies.map(({ name, values }) => numbers(name, values)),
        ]),
      ];
    case 'heat-map':
      return ofHeatMap(figure);
    case 'dendrogram':
      return ofDendrogram(figure);
    case 'overlap': {
      const members = figure.regions.flatMap(({ sets, symbols }) =>
        symbols.map((symbol) => ({ symbol, sets })),
      );
      return [
        table('', [
          texts(
            'Symbol',
            members.map(({ symbol }) => symbol),
          ),
          ...figure.sets.map(({ name }, set) =>
            numbers(
              name,
              members.map(({ sets }) => Number(sets.includes(set))),
            ),
          ),
        ]),
      ];
    }
  }
}
