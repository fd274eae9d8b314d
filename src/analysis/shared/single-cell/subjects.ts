import { SUBJECT, type Attribute, type Samples } from '../../../study/dataset.ts';

/** The columns that may say whose each cell is, the surest first. A table's import makes each cell its own subject, which says nothing. */
export function subjectColumns({ attributes }: Samples): Attribute[] {
  return [SUBJECT, 'Sample']
    .flatMap((wanted) => attributes.find(({ name }) => name === wanted) ?? [])
    .filter(({ values }) => new Set(values).size < values.length);
}
