import { expect, test } from 'vitest';
import { randomSource } from '../../support/random.ts';
import { analyse, studyOf } from '../../support/study.ts';

test('a batch whose patients fared worse makes no symbol a hit for survival', async () => {
  const { normal, uniform } = randomSource(7);
  const late = Array.from({ length: 80 }, (_, patient) => patient % 2);
  const rows = Object.fromEntries(
    Array.from({ length: 30 }, (_, row) => [`G${row}`, late.map((batch) => 8 + 2 * batch + normal())]),
  );
  const study = studyOf(rows, {
    Batch: late.map((batch) => (batch ? 'May' : 'March')),
    Days: late.map((batch) => -Math.log(uniform()) * (batch ? 100 : 500)),
    Died: late.map((_, patient) => (patient % 5 ? 1 : 0)),
  });
  const hitsWith = async (designed: boolean) =>
    (await analyse(study, 'cox-screen', { designed, parameters: { time: 'Days', event: 'Died' } })).hits!.all
      .length;
  expect(await hitsWith(false)).toBeGreaterThan(20);
  expect(await hitsWith(true)).toBe(0);
});
