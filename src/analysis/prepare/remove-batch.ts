import { defineKernel } from '../../common/compute.ts';
import { rowOf } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { attributeNamed } from '../../study/lookup.ts';
import { mean, sum } from '../stats/descriptives.ts';
import { indicatorColumns, LinearModel } from '../stats/model/linear-model.ts';
import { plural } from '../../common/wording.ts';
import { cellsOf, overRows, refuseSamples, type Cells, type Work } from './work.ts';
import type { Report } from '../base/prepared.ts';

/** Per sample, from 0. */
interface Layout {
  batchOf: Int32Array;
  levelOf: Int32Array;
}

/**
 * Splits fitted values, each a batch's effect plus a level's, by walking from batch to batch through the
 * levels that they share. There is no answer if some batches share none with the rest.
 */
function batchEffects({ batchOf, levelOf }: Layout, fitted: Float64Array): Map<number, number> | undefined {
  let waiting = [...fitted.keys()].filter((sample) => !Number.isNaN(fitted[sample]));
  const batches = new Map(waiting.slice(0, 1).map((sample) => [batchOf[sample], 0]));
  const levels = new Map<number, number>();
  while (waiting.length > 0) {
    const unreached = waiting.filter((sample) => {
      const batch = batches.get(batchOf[sample]);
      const level = levels.get(levelOf[sample]);
      if (batch !== undefined && level === undefined) levels.set(levelOf[sample], fitted[sample] - batch);
      if (batch === undefined && level !== undefined) batches.set(batchOf[sample], fitted[sample] - level);
      return batch === undefined && level === undefined;
    });
    if (unreached.length === waiting.length) return undefined;
    waiting = unreached;
  }
  return batches;
}

/** Returns how many symbols were left as they were. */
export const removeBatchKernel = defineKernel(
  'remove-batch',
  ({ matrix, columns, ...layout }: Cells & Layout, checkpoint) => {
    const model = new LinearModel({ blockOf: layout.batchOf, columns: indicatorColumns(layout.levelOf) });
    const values = new Float64Array(columns.length);
    const weights = new Float64Array(columns.length);
    return (start, end) => {
      let unchanged = 0;
      for (let row = start; row < end; row++) {
        checkpoint();
        const cells = rowOf(matrix, row);
        for (let index = 0; index < columns.length; index++) {
          values[index] = cells[columns[index]];
          weights[index] = Number.isNaN(values[index]) ? 0 : 1;
        }
        model.weigh(weights).fit(values);
        for (let index = 0; index < columns.length; index++) values[index] -= model.residuals[index];
        const effects = batchEffects(layout, values);
        if (!effects) {
          unchanged++;
          continue;
        }
        const centre = mean([...effects.values()]);
        for (let index = 0; index < columns.length; index++)
          cells[columns[index]] -= (effects.get(layout.batchOf[index]) ?? NaN) - centre;
      }
      return unchanged;
    };
  },
);

function indexesOf(work: Work, name: string): Int32Array {
  const { values } = attributeNamed(work.samples, name);
  const texts = Array.from(work.columns, (column) => values[column]);
  refuseSamples(
    work,
    (index) => texts[index] === '',
    (names) =>
      `“${name}” is blank for ${names}, so the batch effect cannot be removed. Fill it in, or exclude such samples.`,
  );
  const levels = new Map([...new Set(texts)].map((level, index) => [level, index]));
  return Int32Array.from(texts, (text) => levels.get(text) ?? 0);
}

export async function removeBatch(work: Work): Promise<Report> {
  const { removeBatch: batch, keepEffectOf: kept } = work.steps;
  const layout = {
    batchOf: indexesOf(work, batch),
    levelOf: kept ? indexesOf(work, kept) : new Int32Array(work.columns.length),
  };
  const batches = new Set(layout.batchOf).size;
  if (batches === 1 || batches === work.columns.length)
    refuse(
      `“${batch}” is ${batches === 1 ? 'the same' : 'different'} in every sample, so it names no batches to remove. Choose another column.`,
    );
  if (!batchEffects(layout, new Float64Array(work.columns.length)))
    refuse(
      `“${batch}” is confounded with “${kept}”: the one cannot be removed while the other is kept. Turn batch removal off, and report the confounding.`,
    );
  const unchanged = sum(
    await work.compute.run(
      removeBatchKernel,
      { ...cellsOf(work), ...layout },
      overRows(work, 'Removing batch effects'),
    ),
  );
  return {
    outcome: `Removed ${batches} batches’ effects, for display`,
    methods: `For display only, the effects of the ${batches} levels of ${batch} were estimated by least squares${kept && `, together with those of ${kept},`} and subtracted.`,
    warning:
      unchanged > 0
        ? `In ${plural(unchanged, 'symbol')}, missing values leave “${batch}” confounded with “${kept}”, so its effect was not removed there.`
        : undefined,
  };
}
