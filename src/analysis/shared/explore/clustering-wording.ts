import type { Clustering } from '../../stats/cluster-rows.ts';

const LINKAGES = { average: 'average linkage', complete: 'complete linkage', ward: 'Ward’s linkage' };
export const DISTANCES = { euclidean: 'Euclidean distance', correlation: '1 − Pearson correlation' };

export function describeMethod({ parameters: { linkage, distance } }: { parameters: Clustering }): string {
  return `${LINKAGES[linkage]} on ${DISTANCES[distance]}`;
}
