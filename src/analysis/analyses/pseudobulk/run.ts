import { defineAnalysis } from '../../base/analysis.ts';
import { explainComparison, plotComparedSymbol } from '../../shared/two-groups/behind.ts';
import { compareGroups, COMPARISON_KERNELS } from '../../shared/two-groups/comparison.ts';
import { COMPARISON_R } from '../../shared/two-groups/r-script.ts';
import { compareOutput } from '../../shared/two-groups/view.ts';
import { listOf } from '../../../common/wording.ts';
import { PSEUDOBULK } from './definition.ts';
import { poolCells, sumCellsKernel } from './pool-cells.ts';

const REFERENCE =
  'Squair JW, Gautier M, Kathe C, et al. (2021). Confronting false discoveries in single-cell differential expression. Nature Communications 12, 5692.';

const POOL_R = `
subject <- if (parameters$subject != "") meta[[parameters$subject]] else
  Find(function(values) anyDuplicated(values) > 0, meta[intersect(c("Subject_title", "Sample"), names(meta))])
pools <- lapply(groups, function(cells) {
  named <- cells[subject[cells] != ""]
  Filter(function(own) length(own) >= parameters$minCells, split(named, factor(subject[named], unique(subject[named]))))
})
subjects <- unlist(lapply(pools, names), use.names = FALSE)
x <- vapply(unlist(pools, recursive = FALSE), function(cells) Matrix::rowSums(x[, cells, drop = FALSE]), numeric(nrow(x)))
meta <- data.frame(Sample_ID = colnames(x), Subject_title = subjects)
groups[] <- split(seq_along(subjects), rep(1:2, lengths(pools)))
parameters <- list(test = "moderated", paired = anyDuplicated(subjects) > 0, adjust = "", adjustAs = "auto", correct = parameters$correct)`;

export const pseudobulk = defineAnalysis({
  definition: PSEUDOBULK,
  kernels: [sumCellsKernel, ...COMPARISON_KERNELS],
  async run(cells, compute) {
    const { input, methods, leftOut } = await poolCells(cells, compute);
    const output = compareOutput(await compareGroups(input, compute));
    return {
      ...output,
      title: `${output.title}, pseudobulk`,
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
  rScript: `${POOL_R}${COMPARISON_R}
list(comparison = comparison)`,
});
