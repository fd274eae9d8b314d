import type { Samples, Study } from '../study/dataset.ts';
import { designOf, type StudyDesign } from '../study/design.ts';
import { constraintsOf, type GroupDefinition } from '../study/groups/group.ts';

/** Every change of the workspace asks for the design again, once for each result. */
const known = new WeakMap<Samples, { scales: string; design: StudyDesign }>();

export function studyDesign({ samples, datasets }: Study): StudyDesign {
  const scales = datasets.map(({ scale }) => scale).join();
  let entry = known.get(samples);
  if (entry?.scales !== scales) known.set(samples, (entry = { scales, design: designOf(samples, datasets) }));
  return entry.design;
}

/** The study's design for one request: a column whose levels are what is compared is no nuisance there. */
export function designFor(study: Study, groups: readonly GroupDefinition[]): StudyDesign {
  const { subject, subjectWithin, batches, covariates } = studyDesign(study);
  const constraints = groups.flatMap(constraintsOf);
  const isCompared = (name: string): boolean =>
    groups.length > 1 &&
    constraints.length > 0 &&
    constraints.every((constraint) => 'attribute' in constraint && constraint.attribute === name);
  const comparesSubjects =
    subject !== undefined &&
    isCompared(subject) &&
    constraints.every((constraint) => constraint.kind === 'category' && constraint.levels.length === 1);
  return {
    ...(subject !== undefined && !comparesSubjects && { subject, ...(subjectWithin && { subjectWithin }) }),
    batches: batches.filter((name) => !isCompared(name)),
    covariates: covariates.filter((name) => !isCompared(name)),
  };
}
