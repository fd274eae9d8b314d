/** Symbols that one of several groups never shows, tested pair by pair as the comparison of two does. */
import { listOf } from '../../../../common/wording.ts';
import { rowReader } from '../../../prepare/read-rows.ts';
import type { VariancePrior } from '../../../stats/model/empirical-bayes.ts';
import { allPairs, pairsAmong, type Pair } from '../../../stats/pairs.ts';
import type { Model } from '../../model/resolve.ts';
import { absenceTester } from '../../two-groups/absent.ts';

export interface AbsentPair extends Pair {
  /** A bound: B less A is at least this far from 0. */
  diff: number;
  p: number;
  /** The one of the two that has no values. */
  lacking: number;
}

/** By row. */
export type Absences = Map<number, AbsentPair[]>;

export const ABSENCE_METHODS =
  'A symbol that one group never showed and at least half of another did was tested for that absence, pair by pair; its p over all groups was the smallest of those times the number of pairs, or where the other groups allowed an F test, twice the smaller of the two.';

export function absencesIn({ source, units: { groups }, logged }: Model, prior: VariancePrior): Absences {
  const read = rowReader(source);
  const testers = allPairs(groups.length).map((pair) => ({
    ...pair,
    test: absenceTester({ source, logged, a: groups[pair.a], b: groups[pair.b] }, prior),
  }));
  const absences: Absences = new Map();
  for (let row = 0; row < source.matrix.rows; row++) {
    const values = read(row);
    if (groups.every(({ members }) => members.some((member) => !Number.isNaN(values[member])))) continue;
    const found = testers.flatMap(({ a, b, test }) => {
      const absence = test(values);
      return absence
        ? { a, b, diff: absence.difference, p: absence.p, lacking: absence.lacking === 0 ? a : b }
        : [];
    });
    if (found.length > 0) absences.set(row, found);
  }
  return absences;
}

/** Allows for all pairs among the groups. */
export function amongPairs(p: number, groups: number): number {
  return Math.min(1, p * pairsAmong(groups));
}

/** `p` is that of the groups that have values, or NaN. */
export function withAbsence(p: number, absent: readonly AbsentPair[], groups: number): number {
  const least = amongPairs(Math.min(...absent.map((pair) => pair.p)), groups);
  return Number.isNaN(p) ? least : Math.min(1, 2 * Math.min(p, least));
}

/** '' for no pairs. */
export function absenceRemark({ units: { groups } }: Model, absent: readonly AbsentPair[] = []): string {
  const names = [...new Set(absent.map(({ lacking }) => groups[lacking].name))];
  return names.length > 0
    ? `Never seen in ${listOf(names)}: differences from there are at least this large`
    : '';
}
