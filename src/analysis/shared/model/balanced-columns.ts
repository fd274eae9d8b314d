/** Columns that nobody named, but that a statistician would put in the model: a cell line, a litter, a day. */
import type { Attribute } from '../../../study/dataset.ts';
import { termKindOf } from '../../../study/terms.ts';
import { mean } from '../../stats/descriptives.ts';
import { LinearModel } from '../../stats/model/linear-model.ts';
import { assess, BALANCED, designFor, efficiency, termOf, type Layout, type Term } from './layout.ts';

/** With fewer, choosing a column by its fit would bend the very p-values that follow. */
export const FEWEST_SYMBOLS = 10;
const MOST_LEVELS = 24;
const MOST_FOUND = 3;
const MOST_ROWS = 300;
const LEAST_SHARE = 0.1;
/** Symbols move together, so thousands are no better evidence than this many independent ones. */
const INDEPENDENT_SYMBOLS = 50;
const STANDARD_ERRORS = 3;

/** Each row's residual variance and degrees of freedom. */
function residualsOf(layout: Layout, rows: readonly Float64Array[]): { variance: number; df: number }[] {
  const design = designFor(layout);
  const [complete, partial] = [new LinearModel(design), new LinearModel(design)];
  return rows.map((values) => {
    const model = values.includes(NaN)
      ? partial.weigh(values.map((value) => Number(!Number.isNaN(value))))
      : complete;
    return { variance: model.fit(values), df: model.df };
  });
}

/**
 * The mean share by which the term lowers a symbol's residual variance, or 0 where chance could do as much.
 * For a term that explains nothing, the ratio of the sums of squares follows a beta distribution.
 */
function shareExplained(
  before: ReturnType<typeof residualsOf>,
  after: ReturnType<typeof residualsOf>,
): number {
  const usable = [...before.keys()].filter(
    (row) => before[row].variance > 0 && after[row].df > 0 && after[row].df < before[row].df,
  );
  if (usable.length < FEWEST_SYMBOLS) return 0;
  const share = mean(usable.map((row) => 1 - after[row].variance / before[row].variance));
  const chance = mean(
    usable.map((row) => (2 * (before[row].df - after[row].df)) / (after[row].df * (before[row].df + 2))),
  );
  const error = Math.sqrt(chance / Math.min(usable.length, INDEPENDENT_SYMBOLS));
  return share >= Math.max(LEAST_SHARE, STANDARD_ERRORS * error) ? share : 0;
}

function isCandidate(column: Attribute, samples: readonly number[], units: number): boolean {
  if (column.role !== undefined && column.role !== 'visit') return false;
  const levels = new Set(samples.map((sample) => column.values[sample]));
  const fits = levels.size >= 2 && levels.size <= Math.min(MOST_LEVELS, units / 2);
  return fits && !levels.has('') && termKindOf(column) === 'category';
}

/** Adds them one at a time, the most telling first. `readRows` is called only if a column is balanced. */
export function findBalancedColumns(
  start: Layout,
  columns: readonly Attribute[],
  members: readonly number[][],
  readRows: () => Float64Array[],
): Term[] {
  const samples = members.flat();
  let candidates = columns
    .filter((column) => isCandidate(column, samples, members.length))
    .map((column) => termOf(column, members, 'found'));
  const found: Term[] = [];
  let rows: Float64Array[] | undefined;
  while (found.length < MOST_FOUND && candidates.length > 0) {
    const adding = (...terms: Term[]): Layout => ({ ...start, terms: [...start.terms, ...found, ...terms] });
    const now = assess(adding());
    candidates = candidates.filter((term) => {
      const next = assess(adding(term));
      return next.df >= 2 && next.df < now.df && efficiency(now, next) >= BALANCED;
    });
    if (candidates.length === 0) break;
    rows ??= readRows().filter((_, index, all) => index % Math.ceil(all.length / MOST_ROWS) === 0);
    const sampled = rows;
    const before = residualsOf(adding(), sampled);
    candidates = candidates
      .map((term) => ({ ...term, explains: shareExplained(before, residualsOf(adding(term), sampled)) }))
      .filter(({ explains }) => explains > 0)
      .sort((first, second) => second.explains - first.explains);
    found.push(...candidates.splice(0, 1));
  }
  return found;
}
