import type { Dataset } from '../../study/dataset.ts';
import type { StepId, Steps } from './steps.ts';

/** What one step did. */
export interface Report {
  /** A few words for the window. */
  outcome: string;
  methods: string;
  references?: string[];
  warning?: string;
  /** The parameters that bear on the warning. */
  settings?: string[];
}

/** Ct values are negated whatever the steps. */
export type Stage = StepId | 'negateCt';

export interface Prepared {
  /** As read. */
  raw: Dataset;
  dataset: Dataset;
  /** Where a batch was removed from `dataset` for display: the values that a test may see. */
  beforeBatchRemoval?: Dataset;
  steps: Steps;
  /** The samples that were prepared together: all that are measured and not excluded, whatever the groups. */
  columns: number[];
  /** In the order that the steps ran. */
  reports: (Report & { id: Stage })[];
}
