import type { Attribute } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { indicatorColumns, LinearModel, type Design } from '../../stats/model/linear-model.ts';
import { Contrasts } from '../../stats/model/contrasts.ts';
import { plural } from '../../../common/wording.ts';
import type { ComparisonInput } from './parameters.ts';

export interface Covariate {
  name: string;
  as: 'category' | 'slope';
  /** Whether every value is a number, so that it could be either. */
  numeric: boolean;
  levels: number;
  columns: Float64Array[];
}

const MOST_NUMBERED_CATEGORIES = 6;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const WHOLE_NUMBER = /^[+-]?\d+$/;

/** In sorted order, as in R: where missing values make a design redundant, the last levels are dropped. */
function levelIndexes<Value extends string | number>(values: readonly Value[]): Int32Array {
  const levels = [...new Set(values)].sort((first, second) => (first < second ? -1 : 1));
  const indexOf = new Map(levels.map((level, index) => [level, index]));
  return Int32Array.from(values, (value) => indexOf.get(value) ?? 0);
}

/** Batches numbered 1, 2, 3 are categories; ages are a slope. */
export function covariateOf(
  { name, values }: Attribute,
  samples: readonly number[],
  wanted: ComparisonInput['parameters']['adjustAs'],
): Covariate {
  const texts = samples.map((sample) => values[sample]);
  const notNumber = texts.find((text) => !NUMBER.test(text));
  const numeric = notNumber === undefined;
  const levelOf = numeric ? levelIndexes(texts.map(Number)) : levelIndexes(texts);
  const levels = new Set(levelOf).size;
  if (levels < 2)
    refuse(
      `The covariate “${name}” is “${texts[0]}” in every sample, so there is nothing to adjust for. Remove it, or choose another column.`,
    );
  if (wanted === 'slope' && !numeric)
    refuse(
      `The covariate “${name}” cannot be a slope, because “${notNumber}” is not a number. Treat it as categories, or correct the value.`,
    );
  const measured =
    numeric && (levels > MOST_NUMBERED_CATEGORIES || !texts.every((text) => WHOLE_NUMBER.test(text)));
  const as = wanted === 'auto' ? (measured ? 'slope' : 'category') : wanted;
  const columns = as === 'slope' ? [Float64Array.from(texts, Number)] : indicatorColumns(levelOf);
  return { name, as, numeric, levels, columns };
}

function checkCovariate(design: Design, { name, as, numeric, levels }: Covariate, paired: boolean): void {
  const model = new LinearModel(design);
  const { rank, df } = model;
  const confounded = !new Contrasts(model, [[1]]).estimable[0];
  const remedy = `${numeric && as === 'category' && levels > 2 ? 'Treat it as a slope, remove' : 'Remove'} it, or choose another column.`;
  if (confounded)
    refuse(
      `The covariate “${name}” is confounded with the groups: the two change together, so no test can tell their effects apart. ${remedy}`,
    );
  if (rank < design.columns.length)
    refuse(
      paired
        ? `The covariate “${name}” is confounded with the subjects: pairing already accounts for what is the same in both samples of a subject. ${remedy}`
        : `The covariate “${name}” varies too little for its size to be told from a constant. Subtract its smallest value, or choose another column.`,
    );
  if (df < 1)
    refuse(
      `With the covariate “${name}”, ${plural(design.blockOf.length, 'sample')} are too few: the design is confounded, and nothing is left to measure the noise by. ${remedy}`,
    );
}

/** The samples are A's and then B's. `subjects` names each one's subject, if they are paired. */
export function designOf(
  sizeA: number,
  sizeB: number,
  subjects?: readonly string[],
  covariate?: Covariate,
): Design {
  const group = new Float64Array(sizeA + sizeB).fill(1, sizeA);
  const design = {
    blockOf: subjects ? levelIndexes(subjects) : new Int32Array(group.length),
    columns: [group, ...(covariate?.columns ?? [])],
  };
  if (covariate) checkCovariate(design, covariate, subjects !== undefined);
  return design;
}
