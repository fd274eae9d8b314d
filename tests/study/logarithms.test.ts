import { expect, test } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { requestOf, rowsOf } from '../support/study.ts';
import { sheetOfLogarithms } from './logarithms.ts';

test.each(['compare', 'contrasts'])(
  '%s gives a column of logarithms the fold change of what was logged',
  async (analysis) => {
    const study = sheetOfLogarithms();
    const { tables } = await runAnalysis(study, requestOf(study, analysis, { by: 'Arm' }), inlineCompute);
    const changes = Object.fromEntries(rowsOf(tables[0]).map(({ symbol, log2_fc }) => [symbol, log2_fc]));
    const eightfold = expect.closeTo(3, 9);
    expect(changes).toEqual({ Titre: eightfold, 'Burden (Log₁₀ CFU)': eightfold, Logged: eightfold });
  },
);
