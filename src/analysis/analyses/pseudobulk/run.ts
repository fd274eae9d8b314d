import { defineAnalysis } from '../../base/analysis.ts';
import { explainComparison, plotComparedSymbol } from '../../shared/two-groups/behind.ts';
import { compareGroups, COMPARISON_KERNELS } from '../../shared/two-groups/comparison.ts';
import { compareOutput } from '../../shared/two-groups/view.ts';
import { listOf } from '../../../common/wording.ts';
import { MODEL_PARAMETERS } from '../../shared/model/parameters.ts';
import { PSEUDOBULK } from './definition.ts';
import { poolCells, sumCellsKernel } from './pool-cells.ts';

const REFERENCE =
  'Squair JW, Gautier M, Kathe C, et al. (2021). Confronting false discoveries in single-cell differential expression. Nature Communications 12, 5692.';

export const pseudobulk = defineAnalysis({
  definition: PSEUDOBULK,
  kernels: [sumCellsKernel, ...COMPARISON_KERNELS],
  async run(cells, compute) {
    const { input, methods, leftOut } = await poolCells(cells, compute);
    const output = compareOutput(await compareGroups(input, compute));
    return {
      ...output,
      title: `${output.title}, pseudobulk`,
      resolved: Object.fromEntries(
        Object.entries(output.resolved ?? {}).filter(([key]) => key in MODEL_PARAMETERS),
      ),
      approach: [
        { text: 'each subject’s cells summed, as cells are no replicates' },
        ...(output.approach ?? []),
      ],
      notes: [
        {
          level: 'info',
          text: 'Each subject’s cells were added up, so n counts subjects, not cells. Cells are not filtered by quality here; a cluster holds only those that passed.',
        },
        ...(leftOut.length > 0 ? [{ level: 'warning' as const, text: `Left out: ${listOf(leftOut)}.` }] : []),
        // The comparison's remedies set options that this analysis does not have.
        ...output.notes.map(({ level, text }) => ({ level, text })),
      ],
      methods: `${methods} ${output.methods}`,
      references: [REFERENCE, ...output.references],
    };
  },
  explain: async (cells, cell, output, compute) =>
    explainComparison((await poolCells(cells, compute)).input, cell, output, compute),
  plotSymbol: async (cells, symbol, output, compute) =>
    plotComparedSymbol((await poolCells(cells, compute)).input, symbol, output, compute),
});
