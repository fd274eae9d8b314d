/** The table of samples that sums of cells make, and its design. */
import { refuse } from '../../../common/errors.ts';
import { quoted } from '../../../common/wording.ts';
import { SUBJECT, type Attribute, type Samples } from '../../../study/dataset.ts';
import { designOf, type StudyDesign } from '../../../study/design.ts';
import { namesIn } from '../../base/variable-names.ts';
import type { PseudobulkInput } from './definition.ts';

export interface Pool {
  id: string;
  subject: string;
  cells: number[];
}

/** It has the columns on which the cells of each pool agree. */
export function pooledSamples(
  { samples, design, parameters }: PseudobulkInput,
  subjects: Attribute,
  pools: readonly Pool[],
): { samples: Samples; design?: StudyDesign } {
  const others = samples.attributes
    .filter((column) => column !== subjects && column.name !== SUBJECT)
    .filter(({ values }) =>
      pools.every(({ cells }) => cells.every((cell) => values[cell] === values[cells[0]])),
    )
    .map((column) => ({
      ...column,
      written: undefined,
      values: pools.map(({ cells }) => column.values[cells[0]]),
    }));
  const uneven = namesIn(parameters.adjust).find((name) => !others.some((column) => column.name === name));
  if (uneven !== undefined)
    refuse(
      `${quoted(uneven)} is the subject, or differs between one subject’s cells, so their sum cannot be adjusted for it. Remove it.`,
      ['adjust'],
    );
  const subject: Attribute = {
    name: SUBJECT,
    type: 'category',
    role: 'subject',
    values: pools.map((pool) => pool.subject),
  };
  const pooled = { ids: pools.map(({ id }) => id), attributes: [subject, ...others] };
  if (!design) return { samples: pooled };
  const { batches, covariates } = designOf(pooled);
  return { samples: pooled, design: { subject: SUBJECT, batches, covariates } };
}
