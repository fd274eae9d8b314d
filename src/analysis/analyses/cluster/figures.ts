import { colourAt, GROUP_COLOURS } from '../../../common/colours.ts';
import type { Matrix } from '../../../study/dataset.ts';
import { describeMethod, DISTANCES } from '../../shared/explore/clustering-wording.ts';
import { MOST_CELLS_DRAWN } from '../../shared/explore/limits.ts';
import {
  describeSamples,
  groupTracks,
  orderByGroup,
  sampleIds,
} from '../../shared/explore/sample-colours.ts';
import type { DendrogramFigure, Figure, HeatMapFigure, Track } from '../../results/figure.ts';
import type { Clustered, Hierarchy } from './clustered.ts';
import type { ClusterInput } from './definition.ts';

export function describeValues({ parameters }: ClusterInput): string {
  return parameters.scaling === 'z-score'
    ? 'Each symbol was scaled to a mean of 0 and an SD of 1.'
    : 'Values were not scaled.';
}

/** Clusters take their colours from the far end of the palette, away from the groups'. */
function clusterTracks({ clusters, clusterCount }: Hierarchy): Track[] {
  if (clusterCount < 2 || clusterCount > GROUP_COLOURS.length) return [];
  const levels = Array.from({ length: clusterCount }, (_, index) => ({
    name: `Cluster ${index + 1}`,
    colour: colourAt(GROUP_COLOURS.length - 1 - index),
  }));
  return [{ name: 'Cluster', levels, levelOf: Array.from(clusters, (cluster) => cluster - 1) }];
}

/** Unclustered samples are drawn group by group. */
function arrangedByGroup(
  input: ClusterInput,
  { rows, values }: Matrix,
): { design: ClusterInput; values: Float64Array } {
  const order = orderByGroup(input);
  if (order.every((sample, place) => sample === place)) return { design: input, values };
  const arranged = new Float64Array(values.length);
  for (let row = 0, at = 0; row < rows; row++)
    for (let place = 0; place < order.length; place++)
      arranged[at++] = values[row * order.length + order[place]];
  return { design: { ...input, columns: order.map((sample) => input.columns[sample]) }, values: arranged };
}

function heatMap(
  input: ClusterInput,
  { chosen, names, matrix, phrase, hasGaps, samples, symbols }: Clustered,
): HeatMapFigure {
  const { design, values } = samples
    ? { design: input, values: matrix.values }
    : arrangedByGroup(input, matrix);
  const isScaled = input.parameters.scaling === 'z-score';
  const clustered = samples && symbols ? 'Rows and columns' : samples ? 'Columns' : 'Rows';
  return {
    kind: 'heat-map',
    id: 'heat-map',
    name: 'Heat map',
    title: 'Hierarchical clustering',
    subtitle: `Of ${phrase}, by ${describeMethod(input)}`,
    legend: `Heat map of ${phrase} (rows) in ${describeSamples(input)}. ${describeValues(input)} ${clustered} are clustered by ${describeMethod(input)}${samples && samples.phrase !== phrase ? `, the columns on ${samples.phrase}` : ''}.${hasGaps ? ' Missing values are grey.' : ''}`,
    rows: { are: 'symbol', names, tree: symbols?.tree },
    columns: { are: 'sample', names: sampleIds(design), tree: samples?.tree },
    values,
    valueLabel: isScaled ? 'Z-score' : chosen.values.valueLabel,
    colours: isScaled ? 'diverging' : 'sequential',
    tracks: [...groupTracks(design), ...(samples ? clusterTracks(samples) : [])],
  };
}

function dendrogram(input: ClusterInput, hierarchy: Hierarchy): DendrogramFigure {
  const { are, names, tree, phrase } = hierarchy;
  const { distance, linkage } = input.parameters;
  return {
    kind: 'dendrogram',
    id: `${are}-tree`,
    name: are === 'sample' ? 'Sample tree' : 'Symbol tree',
    title: `Clustering of ${are}s`,
    subtitle: `On ${phrase}, by ${describeMethod(input)}`,
    legend: `Clustering of the ${are}s by ${describeMethod(input)}, from ${phrase} in ${describeSamples(input)}. ${describeValues(input)} The height of a branch is the distance at which its two sides were joined.`,
    leaves: { are, names, tree },
    heightLabel: linkage === 'ward' ? `Ward’s height (${DISTANCES[distance]})` : DISTANCES[distance],
    tracks: [...(are === 'sample' ? groupTracks(input) : []), ...clusterTracks(hierarchy)],
  };
}

export function figuresOf(input: ClusterInput, clustered: Clustered): Figure[] {
  const { matrix, samples, symbols } = clustered;
  return [
    ...(matrix.values.length <= MOST_CELLS_DRAWN ? [heatMap(input, clustered)] : []),
    ...[samples, symbols].flatMap((hierarchy) => (hierarchy ? [dendrogram(input, hierarchy)] : [])),
  ];
}
