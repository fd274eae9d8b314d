/** The clusters of a stored result, for naming them and making groups of them. */
import { refuse } from '../../../common/errors.ts';
import type { GroupDefinition } from '../../../study/groups/group.ts';
import type { AnalysisRequest } from '../../base/request.ts';
import { textsOf, type Output } from '../../results/result.ts';
import { parseNames } from '../../shared/single-cell/cluster-names.ts';
import { formatCount, listOf, plural } from '../../../common/wording.ts';
import { CELLS } from './definition.ts';
import { seriesNamed } from './maps.ts';

export interface Cluster {
  /** From 1. */
  number: number;
  /** '' where it has none. */
  name: string;
  colour: string;
  cells: string[];
  markers: string;
}

/** A cluster inherits a name that this share of its cells had. */
const INHERITING_SHARE = 0.75;

export function clustersOf({ analysis, parameters }: AnalysisRequest, { tables }: Output): Cluster[] {
  const [cells, clusters] = ['cells', 'clusters'].map(
    (wanted) =>
      tables.find(({ id }) => analysis === CELLS.id && id === wanted) ??
      refuse(`This result has no clusters of cells. Run “${CELLS.name}” first.`),
  );
  const labels = textsOf(clusters, 'cluster');
  const labelOf = textsOf(cells, 'cluster');
  const members = Map.groupBy(textsOf(cells, 'cell'), (_, cell) => labelOf[cell]);
  const names = parseNames(typeof parameters.names === 'string' ? parameters.names : '', labels.length);
  return seriesNamed(labels).map(({ name: label, colour }, index) => ({
    number: index + 1,
    name: names[index],
    colour,
    cells: members.get(label) ?? [],
    markers: textsOf(clusters, 'markers')[index],
  }));
}

/** Clusters that share a name are one kind of cell, and make one group. */
export function clusterGroups(
  clusters: readonly Cluster[],
  { parameters: { resolution, seed } }: AnalysisRequest,
): GroupDefinition[] {
  const total = clusters.reduce((sum, { cells }) => sum + cells.length, 0);
  const found = `of the ${formatCount(clusters.length)} found among ${plural(total, 'cell')} by the Louvain method, at resolution ${Number(resolution)} with seed ${Number(seed)}`;
  const kinds = Map.groupBy(clusters, ({ name, number }) => name || `Cluster ${number}`);
  return Array.from(kinds, ([name, own]) => {
    const numbers = own.map(({ number }) => number);
    const origin = `in ${own.length > 1 ? 'clusters' : 'cluster'} ${listOf(numbers.map(String), Infinity)} ${found}`;
    return {
      id: `cluster=${numbers.join()}`,
      name,
      colour: own[0].colour,
      allOf: [{ kind: 'picked', origin, ids: own.flatMap(({ cells }) => cells) }],
      anyOf: [],
    };
  });
}

/** Another clustering has other numbers, so names follow the cells. */
export function inheritedNames(earlier: readonly Cluster[], later: readonly Cluster[]): string[] {
  const nameOf = new Map(earlier.flatMap(({ name, cells }) => cells.map((cell) => [cell, name] as const)));
  return later.map(({ cells }) => {
    const byName = Map.groupBy(cells, (cell) => nameOf.get(cell) ?? '');
    return [...byName].find(([, own]) => own.length >= INHERITING_SHARE * cells.length)?.[0] ?? '';
  });
}
