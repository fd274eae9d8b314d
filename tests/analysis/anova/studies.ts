import type { Study } from '../../../src/study/dataset.ts';
import { randomSource } from '../../support/random.ts';
import { studyOf } from '../../support/study.ts';

const DOSES = [...'CABDACBACDCBACCBDACCBA'].map((letter) => `Dose ${letter}`);
const SEXES = [...'MMMMFFFMMFFMFMFFMMFMMF'];
const SHIFTS: Record<string, number> = { 'Dose A': 0, 'Dose B': 1, 'Dose C': 2.5, 'Dose D': -1 };
const METADATA = {
  Dose: DOSES,
  Sex: SEXES,
  Site: SEXES.map((sex, index) => (index === 4 ? '' : sex)),
  Age: DOSES.map((_, index) => (index === 2 ? '' : 20 + ((index * 7) % 31))),
};

function rowsFrom(makers: Record<string, (dose: string, index: number) => number>) {
  return Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, DOSES.map(make)]));
}

/** Four interleaved groups of 8, 6, 5 and 3, with every kind of symbol that is hard to test. */
export function awkwardStudy(): Study {
  const { normal, uniform } = randomSource(11);
  const plain = (dose: string) => 8 + SHIFTS[dose] + normal();
  const nulls = Array.from({ length: 25 }, (_, index) => [`NULL${index}`, () => 5 + normal()] as const);
  const rows = rowsFrom({
    PLAIN: plain,
    'TNF-α': plain,
    STRONG: (dose) => 8 + SHIFTS[dose] + normal() / 1e4,
    OFFSET: (dose) => 1e6 + plain(dose),
    TINY: (dose) => plain(dose) * 1e-12,
    NEGATIVE: (dose) => plain(dose) - 9,
    TIES: (dose) => Math.round(plain(dose) / 2),
    UNEQUAL: (dose) => 8 + normal() * 4 ** SHIFTS[dose],
    CROSSED: (dose, index) => 8 + SHIFTS[dose] * (SEXES[index] === 'M' ? 1 : -1) + normal() / 2,
    GAPS: (dose) => (uniform() < 0.25 ? NaN : plain(dose)),
    NO_B: (dose) => (dose === 'Dose B' ? NaN : plain(dose)),
    ONLY_A: (dose) => (dose === 'Dose A' ? plain(dose) : NaN),
    ONE_D: (dose, index) => (dose === 'Dose D' && index > 3 ? NaN : plain(dose)),
    ONE_EACH: (dose, index) => (index < 4 ? plain(dose) : NaN),
    ONE_DF: (dose, index) => (index < 5 ? plain(dose) : NaN),
    THREE_DF: (dose, index) => (index < 7 ? plain(dose) : NaN),
    FLAT_A: (dose) => (dose === 'Dose A' ? 0.1 : plain(dose)),
    STEPS: (dose) => SHIFTS[dose] / 10,
    CONSTANT: () => 0.3,
    ZEROS: () => 0,
    EMPTY: () => NaN,
    ...Object.fromEntries(nulls),
  });
  return studyOf(rows, METADATA);
}

/** The same samples on a linear scale, in the thousands. */
export function linearStudy(): Study {
  const { normal, uniform } = randomSource(12);
  const makers = Array.from({ length: 12 }, (_, index) => [
    `L${index}`,
    (dose: string) => (uniform() < 0.05 ? NaN : 2 ** (index + 3 + (index % 2) * SHIFTS[dose] + normal() / 2)),
  ]);
  const withZeros = (dose: string) => (dose === 'Dose C' ? 0 : 5 + normal());
  return studyOf(rowsFrom({ ...Object.fromEntries(makers), ZERO_IN_C: withZeros }), METADATA, 'linear');
}

/** Counts in which Dose C is sequenced three times as deep; only the first five genes really change. */
export function countsStudy(): Study {
  const { normal } = randomSource(13);
  const makers = Array.from({ length: 120 }, (_, gene) => [
    `G${gene}`,
    (dose: string) =>
      Math.floor(
        (dose === 'Dose C' ? 3 : 1) * 2 ** (11 - gene / 9 + (gene < 5 ? SHIFTS[dose] : 0) + normal() / 3),
      ),
  ]);
  return studyOf(rowsFrom(Object.fromEntries(makers)), METADATA, 'counts');
}

/** Eight subjects at three visits, in mixed order; P8 has no baseline and P1 misses the last visit. */
export function visitsStudy(scale: 'linear' | 'log2' = 'log2'): Study {
  const { normal } = randomSource(14);
  const visits = ['Before', 'Week 1', 'Week 4'];
  const samples = visits
    .flatMap((visit, step) =>
      [3, 1, 4, 2, 8, 6, 5, 7].map((id) => ({ visit, step, id: 1 + ((id + step) % 8) })),
    )
    .filter(({ step, id }) => !(step === 0 && id === 8) && !(step === 2 && id === 1));
  const row = (level: number, slope: number) =>
    samples.map(({ step, id }) => {
      const value = level + id / 2 + slope * step + normal() / 4;
      return scale === 'log2' ? value : 2 ** value;
    });
  return studyOf(
    { IL6: row(5, 0.6).with(9, NaN), CRP: row(3, -0.3), ACTB: row(9, 0), GAPDH: row(8, 0).with(15, NaN) },
    { Subject_title: samples.map(({ id }) => `P${id}`), Visit: samples.map(({ visit }) => visit) },
    scale,
  );
}
