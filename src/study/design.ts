import { SUBJECT, type Attribute, type Dataset, type Samples } from './dataset.ts';
import { findBatches } from './design-batches.ts';
import { subjectLabels } from './design-columns.ts';
import { findSubject } from './design-subject.ts';
import { attributeNamed } from './lookup.ts';

/** How the samples came about, by the names of their columns. */
export interface StudyDesign {
  /** Names the unit of replication. Absent where each sample is its own. */
  subject?: string;
  /** The columns in each level of which the subjects are numbered afresh. An analysis's input never has it. */
  subjectWithin?: string[];
  batches: string[];
  covariates: string[];
}

export const INDEPENDENT_SAMPLES: StudyDesign = { batches: [], covariates: [] };

/** From the columns' roles, names and structure. Where those leave a doubt, the values of `datasets` may settle it. */
export function designOf(samples: Samples, datasets: readonly Dataset[] = []): StudyDesign {
  // Cells are no replicates of anything: their analyses pool them by a subject of their own choosing.
  if (datasets.some(({ sparse }) => sparse)) return INDEPENDENT_SAMPLES;
  const { found } = findSubject(samples, datasets);
  const namesOf = (columns: Attribute[]): string[] => columns.map(({ name }) => name);
  return {
    ...(found && { subject: found.column.name }),
    ...(found && found.within.length > 0 && { subjectWithin: namesOf(found.within) }),
    batches: namesOf(findBatches(samples, found)),
    covariates: namesOf(samples.attributes.filter((column) => column.role === 'covariate')),
  };
}

/** The same design with a subject column that needs no other to be read, which the samples gain if they must. */
export function withPlainSubject(
  samples: Samples,
  { subjectWithin = [], ...design }: StudyDesign,
): { samples: Samples; design: StudyDesign } {
  for (const name of [...design.batches, ...design.covariates]) attributeNamed(samples, name);
  if (design.subject === undefined) return { samples, design };
  const column = attributeNamed(samples, design.subject);
  if (subjectWithin.length === 0) return { samples, design };
  const within = subjectWithin.map((name) => attributeNamed(samples, name));
  const name = `${column.name} within ${subjectWithin.join(' and ')}`;
  const plain: Attribute = { name, type: 'category', values: subjectLabels({ column, within }) };
  return {
    samples: { ...samples, attributes: [...samples.attributes, plain] },
    design: { ...design, subject: name },
  };
}

/** The column that pairs samples when the user asks for pairs, with or without a design. */
export function pairingColumn(design: StudyDesign | undefined): string {
  return design?.subject ?? SUBJECT;
}
