/** Each cycle of a PCR doubles its product, so −Ct is a log2 amount. No analysis sees Ct itself. */
import { refuse } from '../../common/errors.ts';
import { listOf, quoted } from '../../common/wording.ts';
import { rowOf, type Dataset } from '../../study/dataset.ts';
import { ask, parameterChoice } from '../../study/questions.ts';
import type { Report } from '../base/prepared.ts';
import { mean } from '../stats/descriptives.ts';
import { changeCells } from './transform.ts';
import type { Work } from './work.ts';

export async function negateCt(work: Work): Promise<Report> {
  await changeCells(work, 'multiply', () => -1);
  work.dataset = { ...work.dataset, scale: 'log2', logUnit: '−Ct' };
  return {
    outcome: '',
    methods:
      'Ct values were negated, which gives log2 amounts if each cycle doubles the product: a higher value is more, and a fold change is 2 to the power of a difference.',
  };
}

function rowsNamed({ symbols }: Dataset, names: string): number[] {
  const keys = symbols.map((symbol) => symbol.toLowerCase());
  const rows = names.split(',').map((written) => {
    const row = keys.indexOf(written.trim().toLowerCase());
    return row >= 0
      ? row
      : refuse(`There is no reference gene ${quoted(written.trim())}. Choose from ${listOf(symbols, 12)}.`);
  });
  return [...new Set(rows)];
}

export async function subtractReferenceGenes(work: Work): Promise<Report> {
  const { dataset, columns, samples, steps } = work;
  const rows = rowsNamed(dataset, steps.referenceGenes);
  const levels = Array.from(columns, (column) =>
    mean(Float64Array.from(rows, (row) => rowOf(dataset.matrix, row)[column])),
  );
  await changeCells(work, 'add', (index) => -levels[index]);
  work.dataset = { ...work.dataset, logUnit: '−ΔCt' };
  const names = listOf(
    rows.map((row) => dataset.symbols[row]),
    Infinity,
  );
  const lost = [...columns].filter((_, index) => Number.isNaN(levels[index]));
  return {
    outcome: `Relative to ${names}`,
    methods: `Each sample was normalised to ${rows.length > 1 ? 'the mean Ct of ' : ''}${names} (−ΔCt), so fold changes are 2^−ΔΔCt.`,
    warning:
      lost.length > 0
        ? `A reference gene has no Ct in ${listOf(lost.map((column) => samples.ids[column]))}, so all values there became missing.`
        : undefined,
  };
}

/** A threshold that was typed as a Ct would lie on the wrong side of every value. */
export function askIfTypedAsCt({ logUnit }: Dataset, key: string, value: number | null): void {
  if (logUnit !== '−Ct' || value === null || value <= 0) return;
  ask(`Ct values are analysed as −Ct, so that more is higher. Is ${value} a Ct?`, {
    code: 'typed-as-ct',
    place: {},
    choices: [parameterChoice(`Yes: use −${value}`, { [key]: -value })],
  });
}
