import { groupNames } from '../../shared/explore/sample-colours.ts';
import type { Table } from '../../results/result.ts';
import type { Clustered, Hierarchy } from './clustered.ts';
import { tableOf } from '../../results/table.ts';
import type { ClusterInput } from './definition.ts';

const PLACE_COLUMNS = [
  { key: 'cluster', label: 'Cluster', kind: 'integer' },
  { key: 'position', label: 'Position', kind: 'integer', help: 'Its place among the leaves of the tree.' },
] as const;
const SAMPLE_COLUMNS = [
  { key: 'sample', label: 'Sample', kind: 'sample' },
  { key: 'group', label: 'Group', kind: 'text' },
  ...PLACE_COLUMNS,
] as const;
const SYMBOL_COLUMNS = [
  { key: 'symbol', label: 'Symbol', kind: 'symbol' },
  ...PLACE_COLUMNS,
  { key: 'reason', label: 'Why left out', kind: 'text' },
] as const;
const MERGE_COLUMNS = [
  { key: 'step', label: 'Step', kind: 'integer' },
  { key: 'left', label: 'Joins', kind: 'text', help: 'A name, or the cluster that an earlier step made.' },
  { key: 'right', label: 'With', kind: 'text' },
  { key: 'height', label: 'Height', kind: 'number', help: 'The distance at which the two were joined.' },
] as const;

function placesOf({ tree, clusters }: Hierarchy): Record<'cluster' | 'position', Float64Array> {
  const position = new Float64Array(clusters.length);
  for (const [place, leaf] of tree.order.entries()) position[leaf] = place + 1;
  return { cluster: new Float64Array(clusters), position };
}

function samplesTable(input: ClusterInput, samples: Hierarchy): Table {
  return {
    ...tableOf('samples', 'Clusters of samples', SAMPLE_COLUMNS, {
      sample: samples.names,
      group: groupNames(input),
      ...placesOf(samples),
    }),
    sorting: { key: 'position' },
  };
}

function symbolsTable({ chosen, reasons }: Clustered, symbols: Hierarchy): Table {
  const spread = (values: Float64Array): Float64Array => {
    let next = 0;
    return Float64Array.from(reasons, (reason) => (reason ? NaN : values[next++]));
  };
  const { cluster, position } = placesOf(symbols);
  return {
    ...tableOf('symbols', 'Clusters of symbols', SYMBOL_COLUMNS, {
      symbol: chosen.names,
      cluster: spread(cluster),
      position: spread(position),
      reason: reasons,
    }),
    sorting: { key: 'position' },
  };
}

function mergesTable({ are, names, tree }: Hierarchy): Table {
  const nameOf = (node: number): string => names[node] ?? `Step ${node - names.length + 1}`;
  return tableOf(`${are}-tree`, `Tree of ${are}s`, MERGE_COLUMNS, {
    step: tree.height.map((_, merge) => merge + 1),
    left: Array.from(tree.left, nameOf),
    right: Array.from(tree.right, nameOf),
    height: tree.height,
  });
}

export function tablesOf(input: ClusterInput, clustered: Clustered): Table[] {
  const { samples, symbols } = clustered;
  return [
    samples && samplesTable(input, samples),
    symbols && symbolsTable(clustered, symbols),
    samples && mergesTable(samples),
    symbols && mergesTable(symbols),
  ].filter((table) => table !== undefined);
}
