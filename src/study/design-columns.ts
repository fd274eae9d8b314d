/** How the columns of the sample table lie to each other. */
import { levelsOf, SUBJECT, type Attribute, type Samples } from './dataset.ts';
import * as NAMES from './design-names.ts';
import { oncePer } from './remembered.ts';

/** The design is worked out again after every edit, which leaves most columns as they were. */
export const distinctIn = oncePer((values: readonly string[]): readonly string[] => levelsOf(values));

export interface Subject {
  column: Attribute;
  /** The columns in each level of which its labels start afresh. */
  within: Attribute[];
}

/** Per sample; '' where it has none. */
export function subjectLabels({ column, within }: Subject): string[] {
  return column.values.map(
    (label, sample) => label && [...within.map(({ values }) => values[sample]), label].join(' / '),
  );
}

/** Per sample, one key for its values in all of these. */
export function cellKeys(columns: readonly (readonly string[])[], count: number): string[] {
  return Array.from({ length: count }, (_, sample) => columns.map((values) => values[sample]).join('\0'));
}

/** The samples of each label. Those with a blank are in none. */
export function samplesByLabel(labels: readonly string[]): number[][] {
  const sets = Map.groupBy(labels.keys(), (sample) => labels[sample]);
  sets.delete('');
  return [...sets.values()];
}

export function repeats(labels: readonly string[]): boolean {
  return distinctIn(labels).length < labels.filter(Boolean).length;
}

/** Whether a column can be the subject: one that is different for every sample pairs nothing. */
export function canBeSubject(values: readonly string[]): boolean {
  return distinctIn(values).length > 1 && repeats(values);
}

/** A sheet's reader gives the standard name to a column such as Mouse, which keeps its own as its label. */
export function headingOf({ name, label }: Attribute): string {
  return name === SUBJECT && label ? label : name;
}

/** The share of the repeated labels whose samples differ in `values`. */
export function shareVarying(labels: readonly string[], values: readonly string[]): number {
  const repeated = samplesByLabel(labels).filter(({ length }) => length > 1);
  const varying = repeated.filter((set) => levelsOf(set.map((sample) => values[sample])).length > 1);
  return repeated.length > 0 ? varying.length / repeated.length : 0;
}

/** Whether its values sort the samples into a few sets, as labels do and measurements do not. */
export function isGrouping({ type, values }: Attribute): boolean {
  const levels = distinctIn(values);
  const filled = values.filter(Boolean).length;
  const areLabels = type !== 'numeric' || levels.every((level) => Number.isInteger(Number(level)));
  return areLabels && levels.length >= 2 && levels.length <= (filled + 1) / 2;
}

const NO_CONDITION = [
  NAMES.ANIMAL,
  NAMES.PERSON,
  NAMES.SOURCE,
  NAMES.MATCHED_SET,
  NAMES.REPLICATE,
  NAMES.TECHNICAL_REPLICATE,
  NAMES.BATCH,
];

/** The columns that may say what was done to a sample, or what it is. */
export function conditionsOf({ attributes }: Samples): Attribute[] {
  return attributes.filter((column) => {
    const { role } = column;
    if (role === 'subject' || role === 'batch' || column.name === SUBJECT) return false;
    const words = NAMES.wordsOf(column.name);
    const levels = distinctIn(column.values).length;
    const isFew = levels >= 2 && 2 * levels <= column.values.length + 1;
    return isFew && !NO_CONDITION.some((pattern) => pattern.test(words));
  });
}
