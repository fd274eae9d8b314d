/** Finds the columns that say how samples were processed together. */
import { levelsOf, type Attribute, type Samples } from './dataset.ts';
import {
  cellKeys,
  conditionsOf,
  distinctIn,
  isGrouping,
  samplesByLabel,
  shareVarying,
  subjectLabels,
  type Subject,
} from './design-columns.ts';
import { BATCH, CONDITION, PERHAPS_BATCH, wordsOf } from './design-names.ts';

const BATCH_LEVEL = /^(batch|run|plate|plex|tmt|flow ?cell)[ _-]?(\d+|[a-z])$/i;
const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?$/i;
/** A doubtful column with more levels than this would cost a model more than it could give. */
const MOST_DOUBTFUL_LEVELS = 12;
const ANSWER = /^(yes|no|true|false|never|sometimes|often|always)$/i;
/** A model leaves out the samples whose batch is blank, which only a stated batch is worth. */
const LEAST_FILLED = 0.9;

function isRecognised(column: Attribute, conditions: Attribute[]): boolean {
  const { name, values } = column;
  const levels = distinctIn(values);
  if (!isGrouping(column) || levels.some((level) => ANSWER.test(level))) return false;
  if (values.filter(Boolean).length < LEAST_FILLED * values.length) return false;
  const words = wordsOf(name);
  if (BATCH.test(words) || levels.every((level) => BATCH_LEVEL.test(level))) return true;
  // An "Experiment" that holds one condition is another name for the condition.
  const compared = conditions.filter((other) => other !== column && CONDITION.test(wordsOf(other.name)));
  return (
    (PERHAPS_BATCH.test(words) || levels.every((level) => WEEKDAY.test(level))) &&
    levels.length <= MOST_DOUBTFUL_LEVELS &&
    compared.length > 0 &&
    compared.every((other) => shareVarying(values, other.values) > 0)
  );
}

/** Lanes over which every library was spread alike cancel when its rows are put together. */
function onlySplitsReplicates({ values }: Attribute, units: number[][]): boolean {
  const spreads = units.map((unit) => levelsOf(unit.map((sample) => values[sample])).length);
  return spreads.filter((spread) => spread > 1).length > units.length / 2;
}

export function findBatches(samples: Samples, subject: Subject | undefined): Attribute[] {
  const conditions = conditionsOf(samples);
  const recognised = samples.attributes.filter(
    (column) => column.role === undefined && column !== subject?.column && isRecognised(column, conditions),
  );
  const labels = subject && subjectLabels(subject);
  const cells = conditions.filter((column) => !recognised.includes(column)).map(({ values }) => values);
  const units = labels ? samplesByLabel(cellKeys([labels, ...cells], labels.length)) : [];
  const batches = samples.attributes.filter((column) => column.role === 'batch');
  const finestFirst = recognised.toSorted(
    (a, b) => distinctIn(b.values).length - distinctIn(a.values).length,
  );
  for (const column of finestFirst) {
    const isImplied = batches.some(({ values }) => shareVarying(values, column.values) === 0);
    if (!isImplied && !onlySplitsReplicates(column, units)) batches.push(column);
  }
  return samples.attributes.filter((column) => batches.includes(column));
}
