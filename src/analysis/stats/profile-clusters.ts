/** Sorts profiles by their shape. */
import type { Compute } from '../../common/compute.ts';
import { createMatrix } from '../../study/dataset.ts';
import { clusterRows } from './cluster-rows.ts';
import { mean, standardDeviation } from './descriptives.ts';
import { cutTree } from './linkage.ts';
import { pearson } from './pair-correlation.ts';

/** The tree is grown from this many profiles at most. */
export const MOST_IN_TREE = 2000;
/** Two clusters whose mean profiles correlate more than this have one shape. */
export const ALIKE = 0.85;
/** A few false hits, each of its own shape, make no cluster. */
export const LEAST_SHARE = 0.05;

/** With a mean of 0 and an SD of 1. */
export function standardised(profile: Float64Array): Float64Array {
  const [centre, sd] = [mean(profile), standardDeviation(profile)];
  return profile.map((value) => (value - centre) / sd);
}

export function meanProfile(profiles: readonly Float64Array[]): Float64Array {
  return profiles[0].map((_, at) => mean(profiles.map((profile) => profile[at])));
}

function centresOf(profiles: readonly Float64Array[], clusterOf: Int32Array): Float64Array[] {
  return Array.from(Map.groupBy(profiles, (_, index) => clusterOf[index]).values(), meanProfile);
}

function areDistinct(profiles: readonly Float64Array[], clusterOf: Int32Array): boolean {
  const clusters = Map.groupBy(clusterOf, (cluster) => cluster);
  if ([...clusters.values()].some(({ length }) => length < LEAST_SHARE * profiles.length)) return false;
  const centres = centresOf(profiles, clusterOf);
  return centres.every((one, index) =>
    centres.slice(0, index).every((other) => pearson(one.slice(), other.slice(), one.length) <= ALIKE),
  );
}

function nearest(profile: Float64Array, centres: readonly Float64Array[]): number {
  const distances = centres.map((centre) =>
    centre.reduce((sum, value, at) => sum + (value - profile[at]) ** 2, 0),
  );
  return distances.indexOf(Math.min(...distances));
}

/**
 * Cuts Ward's tree of the first profiles, into `count` clusters or else into more and more while their shapes stay
 * distinct, and gives every profile to the nearest mean. Returns each cluster's indexes, the largest first.
 */
export async function clusterProfiles(
  profiles: readonly Float64Array[],
  { count, most }: { count: number | null; most: number },
  compute: Compute,
): Promise<{ clusters: number[][]; cut: number }> {
  const seeds = profiles.slice(0, MOST_IN_TREE);
  const matrix = createMatrix(seeds.length, seeds[0].length);
  seeds.forEach((profile, row) => matrix.values.set(profile, row * matrix.columns));
  const tree = await clusterRows(matrix, { linkage: 'ward', distance: 'euclidean' }, compute);
  let cut = Math.min(count ?? 1, seeds.length);
  while (count === null && cut < Math.min(most, seeds.length) && areDistinct(seeds, cutTree(tree, cut + 1)))
    cut++;
  const centres = centresOf(seeds, cutTree(tree, cut));
  const clusters = [...Map.groupBy(profiles.keys(), (index) => nearest(profiles[index], centres)).values()];
  return { cut, clusters: clusters.sort((one, other) => other.length - one.length) };
}
