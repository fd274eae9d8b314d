import { colourAt, GROUP_COLOURS } from '../../../common/colours.ts';
import type { Compute } from '../../../common/compute.ts';
import { createMatrix, levelsOf, rowOf, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { describeMethod } from '../../shared/explore/clustering-wording.ts';
import { describeSamples, groupTracks } from '../../shared/explore/sample-colours.ts';
import type { HeatMapFigure, Track } from '../../results/figure.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import { groupsOrAll } from '../../shared/plot-symbol.ts';
import { clusterColumns, clusterRows, MOST_CLUSTERED } from '../../stats/cluster-rows.ts';
import { mean, presentValues, standardDeviation } from '../../stats/descriptives.ts';
import { formatCount, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { titleOf, valuesTable, type Drawing, type Measured, type Plotted } from './plotted.ts';

/** Beyond two rounds of the palette, a track's colours say nothing. */
const MOST_LEVELS = 2 * GROUP_COLOURS.length;

/** A symbol that does not vary is at its mean throughout: 0. */
function zScoresOf(matrix: Matrix, columns: readonly number[]): Matrix {
  const scores = createMatrix(matrix.rows, matrix.columns);
  for (let row = 0; row < matrix.rows; row++) {
    const [values, target] = [rowOf(matrix, row), rowOf(scores, row)];
    const present = presentValues(values, columns);
    const centre = mean(present);
    const spread = standardDeviation(present, centre) || 1;
    for (let at = 0; at < values.length; at++) target[at] = (values[at] - centre) / spread;
  }
  return scores;
}

/** Each column of the result is the mean of some columns of `matrix`. */
function meansOf(matrix: Matrix, members: readonly number[][]): Matrix {
  const means = createMatrix(matrix.rows, members.length);
  for (let row = 0; row < matrix.rows; row++) {
    const [values, target] = [rowOf(matrix, row), rowOf(means, row)];
    for (let at = 0; at < members.length; at++)
      target[at] =
        members[at].length === 1 ? values[members[at][0]] : mean(presentValues(values, members[at]));
  }
  return means;
}

function metadataTrack(
  { samples }: Measured,
  column: string,
  order: readonly number[],
  firstColour: number,
): Track {
  const { name, type, values } = attributeNamed(samples, column);
  const texts = order.map((sample) => values[sample]);
  if (type === 'numeric') return { name, numbers: texts.map((text) => (text === '' ? NaN : Number(text))) };
  const levels = levelsOf(values);
  if (levels.length > MOST_LEVELS)
    refuse(
      `“${name}” has ${formatCount(levels.length)} different values, and a track can tell ${MOST_LEVELS} apart. Choose another column.`,
    );
  return {
    name,
    levels: levels.map((level, index) => ({ name: level, colour: colourAt(firstColour + index) })),
    levelOf: texts.map((text) => levels.indexOf(text)),
  };
}

function tracksOf(chart: Measured, order: number[]): Track[] {
  const tracks = groupTracks({ ...chart, columns: order });
  for (const column of new Set([chart.parameters.track, chart.parameters.secondTrack])) {
    // Each track carries on through the palette, so that it is not taken for the groups.
    const taken = tracks.reduce((count, track) => count + ('levels' in track ? track.levels.length : 0), 0);
    if (column) tracks.push(metadataTrack(chart, column, order, taken));
  }
  return tracks;
}

export async function drawHeatMap(chart: Plotted, compute: Compute): Promise<Drawing> {
  const { symbols, samples, parameters } = chart;
  const { cluster, zScores, linkage, distance } = parameters;
  const groups = groupsOrAll(chart);
  const isByGroup = parameters.columns === 'groups';
  const isScored = zScores === 'always' || (zScores === 'auto' && parameters.values === 'absolute');
  const order = [...new Set(groups.flatMap(({ members }) => members))];
  const names = isByGroup ? groups.map(({ name }) => name) : order.map((sample) => samples.ids[sample]);
  const tracks = isByGroup ? [] : tracksOf(chart, order);
  const matrix = meansOf(
    isScored ? zScoresOf(chart.values, chart.columns) : chart.values,
    isByGroup ? groups.map(({ members }) => members) : order.map((sample) => [sample]),
  );
  const byRows = (cluster === 'both' || cluster === 'rows') && symbols.length > 2;
  const byColumns = (cluster === 'both' || cluster === 'columns') && names.length > 2;
  if (byColumns && names.length > MOST_CLUSTERED)
    refuse(
      `Up to ${formatCount(MOST_CLUSTERED)} columns can be clustered. Cluster only the rows, or show group means.`,
    );
  const rowTree = byRows ? await clusterRows(matrix, { linkage, distance }, compute) : undefined;
  const columnTree = byColumns ? await clusterColumns(matrix, { linkage, distance }, compute) : undefined;

  const valueLabel = isScored ? `${isByGroup ? 'Mean row' : 'Row'} z-score` : chart.valueLabel;
  const what = `${plural(symbols.length, 'symbol')} in ${describeSamples(chart)}.`;
  const clustered = listOf([...(byRows ? ['rows'] : []), ...(byColumns ? ['columns'] : [])]);
  const how = joinSentences(
    isScored && 'Each symbol was scaled to a mean of 0 and an SD of 1 over the samples.',
    isByGroup && 'Each column is the mean of a group.',
    clustered && `The ${clustered} were clustered by ${describeMethod(chart)}.`,
  );
  const figure: HeatMapFigure = {
    kind: 'heat-map',
    id: 'chart',
    name: 'Heat map',
    title: symbols.length > 4 ? plural(symbols.length, 'symbol') : titleOf(chart),
    legend: joinSentences(
      `Heat map of ${what}`,
      chart.methods,
      how,
      matrix.values.some(Number.isNaN) && 'Grey cells have no value.',
    ),
    rows: { are: 'symbol', names: symbols, tree: rowTree },
    columns: { are: isByGroup ? 'group' : 'sample', names, tree: columnTree },
    values: matrix.values,
    valueLabel,
    colours: isScored || parameters.values === 'log2-ratio' ? 'diverging' : 'sequential',
    tracks,
  };
  return {
    summary: `Heat map of ${what}`,
    tables: [valuesTable(symbols, names, matrix, valueLabel)],
    figures: [figure],
    notes: [],
    methods: joinSentences(`We drew a heat map of ${what}`, how),
    references: [],
  };
}
