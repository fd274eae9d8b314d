import type { Table } from '../../results/result.ts';
import type { Marker } from '../../stats/single-cell/markers.ts';
import type { CellsInput } from './definition.ts';
import type { Labelled } from './labelled.ts';
import { tableOf } from '../../results/table.ts';
import type { MarkedGroups } from './marked-groups.ts';

const CELL = { key: 'cell', kind: 'sample', label: 'Cell' } as const;
const CLUSTER = { key: 'cluster', kind: 'text', label: 'Cluster' } as const;

const CELL_COLUMNS = [
  CELL,
  CLUSTER,
  { key: 'umap_1', kind: 'number', label: 'UMAP 1' },
  { key: 'umap_2', kind: 'number', label: 'UMAP 2' },
] as const;

const aucHelp = (cells: string): string =>
  `The chance that a cell of the ${cells} has more of the gene than another cell: 0.5 is no marker, 1 a perfect one.`;
const changeHelp = (cells: string): string =>
  `Of the mean counts per 10,000, ${cells} against the rest, with 1 added to each sum.`;

const MARKER_COLUMNS = [
  { key: 'symbol', kind: 'symbol', label: 'Gene' },
  CLUSTER,
  {
    key: 'auc',
    kind: 'number',
    label: 'AUC',
    help: aucHelp('cluster'),
    prominent: true,
  },
  {
    key: 'log2_fc',
    kind: 'number',
    label: 'Log2 fold change',
    help: changeHelp('cluster'),
    prominent: true,
  },
  { key: 'percent_in', kind: 'number', label: 'Detected in cluster (%)' },
  { key: 'percent_out', kind: 'number', label: 'Detected elsewhere (%)' },
  { key: 'p', kind: 'p', label: 'p' },
  { key: 'p_adj', kind: 'p', label: 'Adjusted p', help: 'Bonferroni, for the number of genes tested.' },
] as const;

/** No p-values: groups of cells are no replicates, and one that was picked on the map differs by construction. */
const GROUP_MARKER_COLUMNS = [
  MARKER_COLUMNS[0],
  { key: 'group', kind: 'text', label: 'Group' },
  { ...MARKER_COLUMNS[2], help: aucHelp('group') },
  { ...MARKER_COLUMNS[3], help: changeHelp('group') },
  { ...MARKER_COLUMNS[4], label: 'Detected in group (%)' },
  MARKER_COLUMNS[5],
] as const;

const CLUSTER_COLUMNS = [
  CLUSTER,
  { key: 'cells', kind: 'integer', label: 'Cells' },
  { key: 'percent', kind: 'number', label: 'Share (%)' },
  { key: 'markers', kind: 'text', label: 'Best markers' },
] as const;

const QUALITY_COLUMNS = [
  CELL,
  { key: 'counts', kind: 'number', label: 'Counts' },
  { key: 'genes', kind: 'integer', label: 'Genes detected' },
  { key: 'mitochondrial_percent', kind: 'number', label: 'Mitochondrial counts (%)' },
  { key: 'reason', kind: 'text', label: 'Filtered out for' },
] as const;

const NAMED_MARKERS = 5;

type MarkerValues = Record<'auc' | 'log2_fc' | 'percent_in' | 'percent_out' | 'p', Float64Array> &
  Record<'symbol' | 'cluster', string[]>;

/** The best markers of each cluster or group, which `names` names. */
function markerValues(
  { dataset, parameters }: CellsInput,
  markers: readonly Marker[][],
  names: readonly string[],
): MarkerValues {
  const listed = markers.flatMap((own) => own.slice(0, parameters.markers));
  const each = (valueOf: (marker: Marker) => number): Float64Array => Float64Array.from(listed, valueOf);
  return {
    symbol: listed.map(({ row }) => dataset.symbols[row]),
    cluster: listed.map(({ cluster }) => names[cluster]),
    auc: each(({ auc }) => auc),
    log2_fc: each(({ log2Fc }) => log2Fc),
    percent_in: each(({ percentIn }) => percentIn),
    percent_out: each(({ percentOut }) => percentOut),
    p: each(({ p }) => p),
  };
}

function groupMarkers(input: CellsInput, { markers }: MarkedGroups): Table {
  const names = input.groups.map(({ name }) => name);
  const values = markerValues(input, markers, names);
  return tableOf('group-markers', 'Group markers', GROUP_MARKER_COLUMNS, {
    ...values,
    group: values.cluster,
  });
}

export function tablesOf({
  input,
  marked,
  names,
  ids,
  quality,
  clusterOf,
  sizes,
  markers,
  tested,
  x,
  y,
}: Labelled): Table[] {
  const { symbols } = input.dataset;
  const listed = markerValues(input, markers, names);
  return [
    tableOf('cells', 'Cells', CELL_COLUMNS, {
      cell: ids,
      cluster: Array.from(clusterOf, (cluster) => names[cluster]),
      umap_1: x,
      umap_2: y,
    }),
    tableOf('markers', 'Markers', MARKER_COLUMNS, {
      ...listed,
      p_adj: listed.p.map((p) => Math.min(1, p * tested)),
    }),
    tableOf('clusters', 'Clusters', CLUSTER_COLUMNS, {
      cluster: names,
      cells: Float64Array.from(sizes),
      percent: Float64Array.from(sizes, (size) => (100 * size) / ids.length),
      markers: markers.map((own) =>
        own
          .slice(0, NAMED_MARKERS)
          .map(({ row }) => symbols[row])
          .join(', '),
      ),
    }),
    tableOf('quality', 'Quality', QUALITY_COLUMNS, {
      cell: input.columns.map((column) => input.samples.ids[column]),
      counts: quality.counts,
      genes: quality.genes,
      mitochondrial_percent: quality.mitochondrial,
      reason: quality.reasons,
    }),
    ...(marked ? [groupMarkers(input, marked)] : []),
  ];
}
