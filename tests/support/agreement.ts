import { appendFileSync } from 'node:fs';
import { expect } from 'vitest';

/** What "equal to R" means: within 1e-6 relative, or within this absolute floor. */
const FLOORS = { p: 1e-300, value: 1e-7, 'tukey-p': 1e-6, 'tukey-limit': 1e-4 };
const RELATIVE = 1e-6;

/** `scripts/validation` sets this variable, and turns the entries into the tables of docs/validation.md. */
export function logEntry(entry: object) {
  const file = process.env.STARS_AGREEMENT_LOG;
  if (file) appendFileSync(file, `${JSON.stringify(entry)}\n`);
}

/**
 * Asserts that Stars' numbers equal R's; null is R's NA. `topic` is a row of the table in
 * docs/validation.md, such as "Welch's t-test | t.test", which is written from the errors logged here.
 */
export function expectEqualToR(
  topic: string,
  kind: keyof typeof FLOORS,
  actual: ArrayLike<number>,
  expected: ArrayLike<number | null>,
) {
  expect(actual.length, `${topic}: number of values`).toBe(expected.length);
  const misses = [];
  let worst = 0;
  let compared = 0;
  for (let index = 0; index < expected.length; index++) {
    const [ours, theirs] = [actual[index], expected[index] ?? NaN];
    if (!Number.isNaN(theirs)) compared++;
    if (Object.is(ours, theirs)) continue;
    const error = Math.abs(ours - theirs);
    if (!(Number.isFinite(error) && error <= Math.max(RELATIVE * Math.abs(theirs), FLOORS[kind])))
      misses.push({ index, ours, theirs });
    else worst = Math.max(worst, error / Math.max(Math.abs(theirs), FLOORS[kind] / RELATIVE));
  }
  expect(misses.slice(0, 5), `${topic}: ${misses.length} values differ from R`).toEqual([]);
  logEntry({ topic, kind, compared, worst });
}

/** Asserts that Stars has as many correct digits of a certified value as R has, less one. */
export function expectDigitsOfR(
  set: string,
  statistic: string,
  actual: number,
  certified: number,
  inR: number,
) {
  const inStars = Math.min(15, -Math.log10(Math.abs(actual - certified) / Math.abs(certified)));
  expect(inStars, `${set}: correct digits of ${statistic}`).toBeGreaterThanOrEqual(inR - 1);
  logEntry({ set, statistic, inStars, inR });
}
