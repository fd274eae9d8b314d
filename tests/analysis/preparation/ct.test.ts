import { expect, test } from 'vitest';
import { defaultSteps } from '../../../src/analysis/prepare/default-steps.ts';
import { questionOf } from '../../../src/study/questions.ts';
import { refusalOf } from '../../formats/folders.ts';
import { analyse, rowsOf, studyOf } from '../../support/study.ts';
import { ctStudy } from './studies.ts';

const ARMS = { by: 'Arm', levels: ['A', 'B'] };

test.each([
  ['as read', {}, 3],
  ['by default', defaultSteps(ctStudy().datasets[0]).steps, 4],
  ['against one gene', { referenceGenes: 'gapdh' }, 4],
])('a lower Ct is more, %s', async (_, preparation, change) => {
  const { tables, methods } = await analyse(ctStudy(), 'compare', { ...ARMS, preparation });
  expect(rowsOf(tables[0]).find(({ symbol }) => symbol === 'IL6')?.log2_fc).toBeCloseTo(change, 8);
  expect(methods).toContain('Ct values were negated');
});

test('a panel is normalised to its reference genes, and never as a whole', () => {
  expect(defaultSteps(ctStudy().datasets[0]).steps).toEqual({ referenceGenes: 'GAPDH, ACTB' });
  const rows = Array.from({ length: 384 }, (_, row) => [`miR-${row}`, [20.5 + row / 30, 0, 25]] as const);
  expect(defaultSteps(studyOf(Object.fromEntries(rows), {}, 'ct').datasets[0]).steps).toEqual({
    zerosMissing: true,
  });
});

test('a figure names the unit, and a limit that was typed as a Ct is asked about', async () => {
  const { figures } = await analyse(ctStudy(), 'chart', {
    ...ARMS,
    parameters: { symbols: 'IL6' },
    preparation: { referenceGenes: 'GAPDH' },
  });
  expect(figures[0]).toMatchObject({ valueLabel: 'Expression (−ΔCt)' });
  const asked = await refusalOf(
    analyse(ctStudy(), 'quantifiability', { parameters: { limitOfDetection: 35 } }),
  );
  expect(questionOf(asked)?.choices[0].action).toEqual({ parameters: { limitOfDetection: -35 } });
});
