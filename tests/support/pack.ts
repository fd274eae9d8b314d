import { inlineCompute } from '../../src/common/compute.ts';
import type { Study } from '../../src/study/dataset.ts';
import type { AnalysisRequest } from '../../src/analysis/base/request.ts';
import type { Output } from '../../src/analysis/results/result.ts';
import { analysisNamed } from '../../src/analysis/analyses/run-analysis.ts';
import { writePack } from '../../src/engine/exports/pack/write-pack.ts';
import type { Result } from '../../src/engine/session.ts';
import { bundledLibrary } from './genes.ts';

function resultOf(request: AnalysisRequest, output: Output): Result {
  return {
    output,
    record: {
      ...{ id: 'result', projectId: 'project', outputId: 'output', name: output.title, saved: false },
      ...{ createdAt: '2026-01-02T03:04:05Z', dataChecksum: '', hits: 'none', styles: {}, request },
      analysisVersion: analysisNamed(request.analysis).definition.version,
    },
  };
}

/** The real submission pack of a study that is in no workspace. Its figures are in the report alone. */
export function packOf(folder: string, study: Study, request: AnalysisRequest, output: Output) {
  const figures = { formats: [], dpi: 72, transparent: false };
  const asRead = { ...study, datasets: study.datasets.filter(({ ofColumns }) => !ofColumns) };
  return writePack(
    folder,
    { result: resultOf(request, output), asRead, reading: [], figures, library: bundledLibrary },
    { compute: inlineCompute, progress() {} },
  );
}
