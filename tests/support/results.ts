import { inlineCompute } from '../../src/common/compute.ts';
import type { Study } from '../../src/study/dataset.ts';
import type { AnalysisRequest } from '../../src/analysis/base/request.ts';
import { analysisNamed, preparedInput, runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { requestOf, tableOf, type Choice } from './study.ts';
import { bundledLibrary } from './genes.ts';

/** A result with what the window can ask of it. */
export async function openRequest(study: Study, request: AnalysisRequest) {
  const analysis = analysisNamed(request.analysis);
  const output = await runAnalysis(study, request, inlineCompute, bundledLibrary);
  const { input } = await preparedInput(analysis, study, request, inlineCompute, bundledLibrary);
  return {
    output,
    tableOf: (id: string) => tableOf(output, id),
    explain: (id: string, row: number, key: string) =>
      analysis.explain!(input, { table: tableOf(output, id), row, key }, output, inlineCompute),
    plot: (symbol: string) => analysis.plotSymbol!(input, symbol, output, inlineCompute),
  };
}

export function openResult(study: Study, analysis: string, choice: Choice = {}) {
  return openRequest(study, requestOf(study, analysis, choice));
}
