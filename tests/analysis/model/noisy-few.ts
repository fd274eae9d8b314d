/** Sheets in which nothing differs on average, but a small group, or the top dose, is far noisier than the rest. */
import type { Study } from '../../../src/study/dataset.ts';
import { randomSource } from '../../support/random.ts';
import { range, sheetOf, type Row } from '../bench/studies.ts';

/** `noiseOf` draws one measurement for each of `rows`. Every `gap`th cell is blank. */
function measured(
  rows: Row[],
  count: number,
  gap: number,
  noiseOf: (normal: () => number) => number[],
): Study {
  const { normal } = randomSource(11);
  const columns = range(count).map(() => noiseOf(normal));
  const cellsOf = (row: number) =>
    columns.map((noise, at) => [`Y${at}`, row > 0 && (row * count + at) % gap === 0 ? '' : 50 + noise[row]]);
  return sheetOf(rows.map((own, row) => ({ ...own, ...Object.fromEntries(cellsOf(row)) })));
}

const ARMS = ['Control', 'Drug', 'High'];

/** The first group has three times the SD. */
export function noisyControls(sizes: number[], count: number, gap = Infinity): Study {
  const rows = sizes
    .flatMap((size, arm) => range(size).map(() => ARMS[arm]))
    .map((Arm, at) => ({ Arm, Sex: at % 2 ? 'F' : 'M', Batch: `B${(at >> 1) % 2}` }));
  return measured(rows, count, gap, (normal) =>
    rows.map(({ Arm }) => normal() * (Arm === 'Control' ? 3 : 1)),
  );
}

/** Four mice against ten, on three days. The four have 2.5 times the SD, between and within mice. */
export function noisyMice(count: number, gap = Infinity, asOneColumn = false): Study {
  const rows = range(14).flatMap((mouse) =>
    range(3).map((day) => ({ Mouse: `K${200 + mouse}`, Arm: ARMS[Number(mouse >= 4)], Day: `D${day}` })),
  );
  const joined = rows.map(({ Mouse, Arm, Day }) => ({ Mouse, Group: `${Arm} ${Day}` }));
  return measured(asOneColumn ? joined : rows, count, gap, (normal) =>
    range(14).flatMap((mouse) => {
      const level = normal();
      return range(3).map(() => (mouse < 4 ? 2.5 : 1) * (level + normal()));
    }),
  );
}

export function noisyTopDose(count: number, gap = Infinity): Study {
  const rows = range(20).map((at) => ({ Dose: [0, 1, 3, 10][at % 4] }));
  return measured(rows, count, gap, (normal) => rows.map((_, at) => normal() * [1, 1.2, 1.6, 3][at % 4]));
}

/** 24 tumours and 7 normal tissues, of which 2 are from the same patients. The normal ones have `sd` times the SD. */
export function fewPairs(count: number, sd: number, gap = Infinity): Study {
  const patients = [...range(24), ...range(7).map((at) => 22 + at)];
  const rows = patients.map((patient, at) => ({ Patient: `P${100 + patient}`, Arm: ARMS[Number(at < 24)] }));
  return measured(rows, count, gap, (normal) => {
    const levels = range(29).map(() => 0.7 * normal());
    return patients.map((patient, at) => (at < 24 ? 1 : sd) * (levels[patient] + normal()));
  });
}

/** 15 against 60, skewed, and with one median. */
export function wideAndSkewed(count: number, gap = Infinity): Study {
  const rows = range(75).map((at) => ({ Arm: ARMS[Number(at >= 15)] }));
  return measured(rows, count, gap, (normal) =>
    rows.map((_, at) => Math.exp((at < 15 ? 1.5 : 0.5) * normal())),
  );
}

/** Answers from 1 to 5 that centre on 3 in every group. The first group is split between the ends. */
export function dividedFew(sizes: number[], count: number): Study {
  const { normal } = randomSource(11);
  const answer = (arm: number) =>
    Math.max(1, Math.min(5, Math.round(3 + (arm === 0 ? 2.1 : 0.7) * normal())));
  return sheetOf(
    sizes.flatMap((size, arm) =>
      range(size).map(() => ({
        Arm: ARMS[arm],
        ...Object.fromEntries(range(count).map((at) => [`Y${at}`, answer(arm)])),
      })),
    ),
  );
}
