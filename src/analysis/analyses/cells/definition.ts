import type { Definition, Input } from '../../base/analysis.ts';
import type { Parameters, ValuesOf } from '../../base/parameters.ts';

const whole = { type: 'number', integer: true } as const;

/** All that decides the clusters. */
export const CLUSTERING_PARAMETERS = {
  resolution: {
    type: 'number',
    label: 'Resolution',
    help: 'Higher gives more, smaller clusters.',
    default: 0.8,
    min: 0.01,
    max: 5,
  },
  minGenes: {
    ...whole,
    label: 'Fewest genes in a cell',
    help: 'Cells with fewer are usually empty droplets or debris. Left empty, it is 200, or a quarter of the median cell’s if that is less.',
    automatic: true,
    default: null,
    min: 1,
  },
  maxMitochondrial: {
    type: 'number',
    label: 'Most mitochondrial counts (%)',
    help: 'Cells with a higher share in mitochondrial genes, such as MT-CO1, are usually dying. Heart and muscle cells need a higher limit.',
    default: 20,
    min: 0,
    max: 100,
  },
  maxGenes: {
    ...whole,
    label: 'Most genes in a cell',
    help: 'Far more than is usual can mean two cells in one droplet.',
    default: null,
    min: 1,
    advanced: true,
  },
  minCounts: {
    ...whole,
    label: 'Fewest counts in a cell',
    help: 'The least total of a cell’s counts.',
    default: null,
    min: 1,
    advanced: true,
  },
  variableGenes: {
    ...whole,
    label: 'Variable genes',
    help: 'How many of the most variable genes describe a cell.',
    default: 2000,
    min: 10,
    max: 10_000,
    advanced: true,
  },
  components: {
    ...whole,
    label: 'Components',
    help: 'How many principal components the distances between cells are measured in.',
    default: 30,
    min: 2,
    max: 100,
    advanced: true,
  },
  neighbours: {
    ...whole,
    label: 'Neighbours',
    help: 'The size of each cell’s neighbourhood, itself included. Fewer show finer structure.',
    default: 20,
    min: 5,
    max: 100,
    advanced: true,
  },
  seed: {
    ...whole,
    label: 'Seed',
    help: 'The same seed gives the same clusters and map. Try another to see what holds.',
    default: 1,
    min: 0,
    max: 1_000_000,
    advanced: true,
  },
} as const satisfies Parameters;

export const CELLS = {
  id: 'cells',
  version: 3,
  name: 'Cell clusters',
  description: 'Which kinds of cell are there in single-cell data, and which genes mark each kind?',
  section: 'single-cell',
  entitlement: 'single-cell',
  groups: { min: 0, within: true, withRestWhen: { key: 'useGroups', value: 'mark' } },
  parameters: {
    useGroups: {
      type: 'choice',
      label: 'Use the groups to',
      help: 'Either cluster only the groups’ cells, or mark the groups on the map of all cells and list the genes that set each apart from the rest.',
      options: [
        { value: 'limit', label: 'Cluster only their cells' },
        { value: 'mark', label: 'Mark them among all cells' },
      ],
      default: 'limit',
    },
    gene: {
      type: 'symbol',
      label: 'Show a gene',
      help: 'Adds the map coloured by this gene, and its violin plot.',
    },
    colourBy: {
      type: 'attribute',
      label: 'Show a metadata column',
      help: 'Adds the map coloured by this column and, for categories, the share of each cluster in each.',
    },
    names: {
      type: 'cluster-names',
      label: 'Cluster names',
      help: 'Such as: 1 = T cells; 2 = B cells. Clusters that share a name make one group. Other options give other numbers; in the window, names then follow their cells.',
    },
    ...CLUSTERING_PARAMETERS,
    markers: {
      ...whole,
      label: 'Markers for each cluster',
      help: 'The most that the table lists.',
      default: 100,
      min: 1,
      advanced: true,
    },
  },
} as const satisfies Definition;

export type CellsInput = Input<ValuesOf<typeof CELLS.parameters>>;
