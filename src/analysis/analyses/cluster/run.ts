import { defineAnalysis } from '../../base/analysis.ts';
import { describeMethod } from '../../shared/explore/clustering-wording.ts';
import { MOST_CELLS_DRAWN } from '../../shared/explore/limits.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import type { Note } from '../../results/result.ts';
import { formatCount, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { clusterData, CLUSTERED_KERNELS, type Clustered, type Hierarchy } from './clustered.ts';
import { definition, type ClusterInput } from './definition.ts';
import { describeValues, figuresOf } from './figures.ts';
import { tablesOf } from './tables.ts';

const LANCE_WILLIAMS =
  'Lance GN, Williams WT (1967). A general theory of classificatory sorting strategies: 1. Hierarchical systems. The Computer Journal 9, 373–380.';
const WARD =
  'Ward JH (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical Association 58, 236–244.';

function describeCut({ are, clusters, clusterCount }: Hierarchy): string {
  const sizes = new Array<number>(clusterCount).fill(0);
  for (const cluster of clusters) sizes[cluster - 1]++;
  return `Cut into ${plural(clusterCount, 'cluster')}, the ${plural(clusters.length, are)} part into ${listOf(sizes.map(formatCount), 10)}.`;
}

function describeUnknown({ are, unknown }: Hierarchy): string {
  return `${plural(unknown, 'pair')} of ${are}s shared too few varying values to have a distance, and counted as the most distant.`;
}

function notesOf(
  { parameters }: ClusterInput,
  { chosen, reasons, matrix }: Clustered,
  hierarchies: Hierarchy[],
): Note[] {
  const notes = hierarchies
    .filter(({ unknown }) => unknown > 0)
    .map((hierarchy): Note => ({ level: 'warning', text: describeUnknown(hierarchy) }));
  const leftOut = chosen.names.filter((_, index) => reasons[index] !== '');
  if (leftOut.length > 0)
    notes.push({
      level: 'warning',
      text: `Left out, because their values are all equal, missing or filtered out: ${listOf(leftOut)}.`,
    });
  if (parameters.linkage === 'ward' && parameters.distance === 'correlation')
    notes.push({
      level: 'info',
      text: 'Ward’s linkage is defined for Euclidean distance. On correlation it still gives a tree, but no longer one of least spread.',
      choices: [parameterChoice('Euclidean distance', { distance: 'euclidean' })],
    });
  if (matrix.values.length > MOST_CELLS_DRAWN)
    notes.push({
      level: 'info',
      text: `With these samples, a heat map is drawn for up to ${plural(Math.floor(MOST_CELLS_DRAWN / matrix.columns), 'symbol')}.`,
    });
  return notes;
}

export const cluster = defineAnalysis({
  definition,
  kernels: CLUSTERED_KERNELS,
  isForDisplay: () => true,
  async run(input, compute) {
    const { parameters } = input;
    const clustered = await clusterData(input, compute);
    const { chosen, names, phrase, hasGaps, samples, symbols } = clustered;
    const hierarchies = [samples, symbols].filter((hierarchy) => hierarchy !== undefined);
    const leftOut = chosen.names.length - names.length;
    return {
      title: `Clustering of ${listOf(hierarchies.map(({ are, clusters }) => plural(clusters.length, are)))}`,
      summary: hierarchies.map(describeCut).join(' '),
      tables: tablesOf(input, clustered),
      figures: figuresOf(input, clustered),
      notes: [...notesOf(input, clustered, hierarchies), ...chosen.values.notes],
      methods: joinSentences(
        chosen.values.methods,
        `The ${listOf(hierarchies.map(({ are }) => `${are}s`))} were clustered hierarchically by ${describeMethod(input)}, using ${phrase} in ${describeSamples(input)}.`,
        samples &&
          samples.phrase !== phrase &&
          `The distances between samples were taken over ${samples.phrase}.`,
        leftOut > 0 && `${plural(leftOut, 'symbol')} without varying values took no part.`,
        describeValues(input),
        parameters.linkage === 'ward' && 'Ward’s criterion was applied to the squared distances.',
        hasGaps &&
          `Each distance used the values that both sides have${parameters.distance === 'euclidean' ? ', scaled up to the full number' : ''}.`,
        ...hierarchies.map((hierarchy) => hierarchy.unknown > 0 && describeUnknown(hierarchy)),
      ),
      references: [...chosen.values.references, parameters.linkage === 'ward' ? WARD : LANCE_WILLIAMS],
    };
  },
  plotSymbol: plotAnalysedSymbol,
});
