import type { Note } from '../../results/result.ts';
import { CLIP } from '../../stats/single-cell/components.ts';
import { STARTS } from '../../stats/single-cell/louvain.ts';
import { LEAST_DETECTED } from '../../stats/single-cell/markers.ts';
import { CANDIDATES } from '../../stats/single-cell/neighbours.ts';
import { MINIMUM_DISTANCE } from '../../stats/single-cell/umap.ts';
import { FEWEST_DETECTED } from '../../stats/single-cell/variable-genes.ts';
import { formatCount, joinSentences, listOf, plural } from '../../../common/wording.ts';
import type { Labelled } from './labelled.ts';

export const REFERENCES = [
  'Stuart T, Butler A, Hoffman P, et al. (2019). Comprehensive integration of single-cell data. Cell 177, 1888–1902.',
  'Blondel VD, Guillaume JL, Lambiotte R, Lefebvre E (2008). Fast unfolding of communities in large networks. Journal of Statistical Mechanics, P10008.',
  'McInnes L, Healy J, Melville J (2018). UMAP: Uniform Manifold Approximation and Projection for dimension reduction. arXiv:1802.03426.',
  'Wilcoxon F (1945). Individual comparisons by ranking methods. Biometrics Bulletin 1, 80–83.',
];

export const MARKER_CAUTION =
  'The clusters were found in the same values that the markers are tested on, and cells of one subject are not replicates. So a marker’s p-value ranks it, but is no evidence that a cluster is real or that conditions differ. To compare conditions, use “Pseudobulk comparison”.';

const SUBJECTS_AS_GROUPS =
  'These groups are made of whole subjects or samples, and cells of one subject are not replicates. A “marker” may belong to one subject alone. To find the genes that differ between conditions, use “Pseudobulk comparison”.';

const ALREADY = {
  logarithms:
    'The values are already logarithms, so they were not normalised again. Total counts, the mitochondrial share and fold changes cannot be told from them.',
  scaled:
    'The values are already scaled, so no cell was filtered and nothing was normalised. Fold changes cannot be told from them, and “detected” means above zero. Use the counts if you have them.',
};

export function notesOf({ input, quality, ids, marked }: Labelled): Note[] {
  const { stage, mitochondrial } = quality;
  const lost = input.columns.length - ids.length;
  const notes: (Note | false)[] = [
    !input.dataset.sparse && {
      level: 'warning',
      text: 'This data was read as a table of samples. Each sample was taken for one cell.',
    },
    stage !== 'counts' && { level: 'warning', text: ALREADY[stage] },
    stage === 'counts' &&
      mitochondrial.every(Number.isNaN) && {
        level: 'info',
        text: 'No gene has a mitochondrial name, such as MT-CO1, so no cell was filtered by its mitochondrial share.',
      },
    lost > ids.length / 3 && {
      level: 'warning',
      text: `The filters removed ${formatCount(lost)} of ${plural(input.columns.length, 'cell')}. Check in the quality plots that they suit this tissue.`,
    },
    marked?.followSubjects === true && { level: 'warning', text: SUBJECTS_AS_GROUPS },
    marked !== undefined && {
      level: 'info',
      text: 'The groups’ markers describe these cells, and have no p-values: cells of one subject are not replicates.',
    },
    { level: 'info', text: MARKER_CAUTION },
  ];
  return notes.filter((note) => note !== false);
}

export function methodsOf({
  input,
  quality,
  ids,
  variableGenes,
  variances,
  neighbours,
  epochs,
  tested,
  marked,
}: Labelled): string {
  const { maxGenes, minCounts, maxMitochondrial, resolution, seed } = input.parameters;
  const isCounts = quality.stage === 'counts';
  const filters = [
    `at least ${plural(quality.minGenes, 'detected gene')}`,
    maxGenes !== null && `at most ${formatCount(maxGenes)}`,
    isCounts && minCounts !== null && `at least ${plural(minCounts, 'count')}`,
    !quality.mitochondrial.every(Number.isNaN) && `at most ${maxMitochondrial}% mitochondrial counts`,
  ].filter((filter) => filter !== false);
  return joinSentences(
    quality.stage === 'scaled'
      ? `All ${plural(ids.length, 'cell')} were used.`
      : `Of ${plural(input.columns.length, 'cell')}, the ${formatCount(ids.length)} with ${listOf(filters)} were kept.`,
    isCounts
      ? 'Counts were scaled to 10,000 per cell and transformed as ln(1 + x).'
      : `The values, which were already ${quality.stage}, were used as read.`,
    `The ${plural(variableGenes, 'gene')} with the highest variance${isCounts ? ', standardised by a lowess trend of variance on mean count,' : ''} were scaled to unit variance, clipped at ${CLIP} and reduced to ${plural(variances.length, 'principal component')}.`,
    `Cells were linked by the Jaccard index of their ${neighbours} ${ids.length > CANDIDATES ? 'approximate ' : ''}nearest neighbours, and clustered by the Louvain method (resolution ${resolution}, best of ${STARTS} starts).`,
    `UMAP used the same neighbours (minimum distance ${MINIMUM_DISTANCE}, ${epochs} epochs). The seed was ${seed}.`,
    `Each cluster was compared with all other cells by two-sided Wilcoxon rank-sum tests (normal approximation, corrected for ties and continuity), with Bonferroni correction for the ${plural(tested, 'gene')} detected in at least ${FEWEST_DETECTED} cells.`,
    `Markers are the genes that are higher in the cluster and detected in at least ${100 * LEAST_DETECTED}% of its cells, ranked by AUC.`,
    marked
      ? 'The markers of each group were chosen likewise, against all other cells, and were not tested.'
      : '',
  );
}
