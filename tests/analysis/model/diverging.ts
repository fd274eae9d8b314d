/** Studies in which nothing changes on average, but subjects go their own ways. */
import type { Scale, Study } from '../../../src/study/dataset.ts';
import { randomSource } from '../../support/random.ts';
import { studyOf } from '../../support/study.ts';

type Visit = Record<string, string | number> & { Mouse: string };

function drawn(visits: Visit[], symbols: number, scale: Scale, drift: (visit: Visit) => number): Study {
  const { normal } = randomSource(5);
  const mice = [...new Set(visits.map(({ Mouse }) => Mouse))];
  const rows = Array.from({ length: symbols }, (_, row): [string, number[]] => {
    const [level, sd] = [9 + 1.5 * normal(), 0.2 * Math.exp(0.3 * normal())];
    const own = new Map(mice.map((mouse) => [mouse, [2 * normal(), normal()]]));
    const values = visits.map((visit) => {
      const [start, response] = own.get(visit.Mouse)!;
      const value = level + sd * (start + response * drift(visit) + normal());
      return scale === 'counts' ? Math.max(0, Math.round(2 ** value + 2 ** (value / 2) * normal())) : value;
    });
    return [`G${row}`, values];
  });
  const columns = Object.keys(visits[0]).map((name) => [name, visits.map((visit) => visit[name])] as const);
  return studyOf(Object.fromEntries(rows), Object.fromEntries(columns), scale);
}

const range = (length: number): number[] => [...Array(length).keys()];

/** Six mice in four conditions. Only their responses to the last differ. */
export function unevenResponses(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(6).flatMap((mouse) =>
    ['Control', 'Low', 'Middle', 'High'].map((Group) => ({ Mouse: `M${mouse}`, Group })),
  );
  return drawn(visits, symbols, scale, ({ Group }) => (Group === 'High' ? 4 : 0));
}

/** Two strains of five mice, each seen three times. They spread out at the last. */
export function twoStrains(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(10).flatMap((mouse) =>
    ['early', 'middle', 'late'].map((time) => ({
      Mouse: `M${mouse}`,
      Group: `${mouse < 5 ? 'WT' : 'KO'} ${time}`,
    })),
  );
  return drawn(visits, symbols, scale, ({ Group }) => (String(Group).endsWith('late') ? 4 : 0));
}

/** Two arms of six mice, each along a slope of its own for four days, in batches that go across mice and days. */
export function armsInBatches(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(12).flatMap((mouse) =>
    range(4).map((day) => ({
      Mouse: `M${mouse}`,
      Arm: mouse < 6 ? 'Control' : 'Drug',
      Day: `D${day}`,
      Batch: `B${(mouse + day) % 3}`,
    })),
  );
  return drawn(visits, symbols, scale, ({ Day }) => 1.5 * Number(String(Day).slice(1)));
}

/** Eight mice that each have both arms for three days, and respond to the drug and to time in their own ways. */
export function crossover(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(8).flatMap((mouse) =>
    ['Placebo', 'Drug'].flatMap((Arm) =>
      range(3).map((day) => ({ Mouse: `M${mouse}`, Arm, Day: `D${day}` })),
    ),
  );
  return drawn(
    visits,
    symbols,
    scale,
    ({ Arm, Day }) => (Arm === 'Drug' ? 3 : 0) + Number(String(Day).slice(1)),
  );
}

/** Three mice against five, each along a slope of its own over a day. */
export function armsOverHours(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(8).flatMap((mouse) =>
    [0, 1.5, 4, 8, 24].map((Hours) => ({ Mouse: `M${mouse}`, Arm: mouse < 3 ? 'Control' : 'Drug', Hours })),
  );
  return drawn(visits, symbols, scale, ({ Hours }) => Number(Hours) / 8);
}

/** Three males on the drug, who vary the most, beside eight of every other kind. */
export function noisyMales(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(27).map((mouse) => ({
    Mouse: `M${mouse}`,
    Arm: mouse < 16 ? 'Control' : 'Drug',
    Sex: mouse % 16 < 8 ? 'F' : 'M',
  }));
  return drawn(visits, symbols, scale, ({ Arm, Sex }) => (Arm === 'Drug' && Sex === 'M' ? 5 : 0));
}

/** Four mice against ten, on `days` days. The four change far more from day to day. */
export function noisyStrain(symbols: number, scale: Scale = 'log2', days = 2): Study {
  const visits = range(14).flatMap((mouse) =>
    range(days).map((day) => ({
      Mouse: `K${200 + mouse}`,
      Arm: mouse < 4 ? 'Control' : 'Drug',
      Day: `D${day}`,
    })),
  );
  const named = visits.map((visit) => ({ ...visit, Group: `${visit.Arm} ${visit.Day}` }));
  return drawn(named, symbols, scale, ({ Arm, Day }) => (Arm === 'Control' && Day === 'D1' ? 4 : 0));
}

/** 24 mice against 7 that vary far more, of which 2 are among the 24. */
export function noisyNormals(symbols: number, scale: Scale = 'log2'): Study {
  const mice = [...range(24), ...range(7).map((at) => 22 + at)];
  const visits = mice.map((mouse, at) => ({ Mouse: `K${200 + mouse}`, Arm: at < 24 ? 'Drug' : 'Control' }));
  return drawn(visits, symbols, scale, ({ Arm }) => (Arm === 'Control' ? 6 : 0));
}

/** Five mice at each of four doses, which vary more as the dose rises. */
export function fanningDoses(symbols: number, scale: Scale = 'log2'): Study {
  const visits = range(20).map((mouse) => ({ Mouse: `M${mouse}`, Dose: [0, 1, 3, 10][mouse % 4] }));
  return drawn(visits, symbols, scale, ({ Dose }) => 0.6 * Number(Dose));
}

/** Every `step`th value is missing. */
export function withGaps(study: Study, step: number): Study {
  const { values } = study.datasets[0].matrix;
  for (let at = 0; at < values.length; at += step) values[at] = NaN;
  return study;
}

/** Mice of different ages, each followed for four weeks along a slope of its own. */
export function ownSlopes(symbols: number, mice = 10, scale: Scale = 'log2'): Study {
  const visits = range(mice).flatMap((mouse) =>
    range(4).map((week) => ({ Mouse: `M${mouse}`, Week: (12 * mouse) / mice + week })),
  );
  return drawn(
    visits,
    symbols,
    scale,
    ({ Week, Mouse }) => 2 * (Number(Week) - (12 * Number(Mouse.slice(1))) / mice - 1.5),
  );
}
