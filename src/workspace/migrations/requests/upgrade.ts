import type { AnalysisRequest } from '../../../analysis/base/request.ts';
import type { Dataset, Samples } from '../../../study/dataset.ts';

/** The study as read, without the values of its matrices. A sheet has no datasets. */
export interface StoredStudy {
  samples: Samples;
  datasets: Pick<Dataset, 'dataType' | 'symbols' | 'scale'>[];
}

export type Upgrade = (request: AnalysisRequest, study: StoredStudy) => AnalysisRequest;
