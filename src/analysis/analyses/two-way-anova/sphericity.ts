/** Subjects that are followed over time drift apart, and then the plain F tests of time and of the interaction are too small a hurdle. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import type { Model } from '../../shared/model/resolve.ts';
import { huynhFeldt } from '../../stats/repeated-measures.ts';

export interface SplitPlot {
  /** The effect that varies within the subjects. */
  within: 'group' | 'factor';
  /** For each level of the other effect, the columns of each subject that has every level of this one. */
  strata: number[][][];
}

/** Further terms would pass for unequal variances, and a moderated variance is not the symbol's own. */
export function splitPlotOf({
  method,
  subjects,
  terms,
  units,
  subjectOf,
  groupOf,
  crossed,
}: Model): SplitPlot | undefined {
  if (method !== 'ordinary' || subjects !== 'random' || terms.length > 0 || !crossed) return undefined;
  const bySubject = [...Map.groupBy(units.columns.keys(), (unit) => subjectOf[unit]).values()];
  const isFixed = (levelOf: ArrayLike<number>): boolean =>
    bySubject.every((own) => own.every((unit) => levelOf[unit] === levelOf[own[0]]));
  const within = isFixed(groupOf) ? 'factor' : 'group';
  const [between, along, count] =
    within === 'factor'
      ? [groupOf, crossed.values, crossed.levels.length]
      : [crossed.values, groupOf, units.groups.length];
  if (count < 3 || !isFixed(between)) return undefined;
  const complete = bySubject.filter(
    (own) => own.length === count && new Set(own.map((unit) => along[unit])).size === count,
  );
  const strata = Array.from(Map.groupBy(complete, ([unit]) => between[unit]).values(), (stratum) =>
    stratum.map((own) => own.toSorted((a, b) => along[a] - along[b]).map((unit) => units.columns[unit])),
  );
  return { within, strata };
}

export const sphericityKernel = defineKernel(
  'split-plot-sphericity',
  ({
    source,
    strata,
    epsilons,
  }: {
    source: RowSource;
    strata: SplitPlot['strata'];
    epsilons: Float64Array;
  }) => {
    const read = rowReader(source);
    return (start, end) => {
      for (let row = start; row < end; row++) {
        const values = read(row);
        const courses = strata.map((stratum) =>
          stratum
            .map((columns) => Float64Array.from(columns, (column) => values[column]))
            .filter((course) => !course.includes(NaN)),
        );
        epsilons[row] = huynhFeldt(...courses);
      }
    };
  },
);

/** Per symbol. */
export async function epsilonsOf(
  { source }: Model,
  { strata }: SplitPlot,
  compute: Compute,
): Promise<Float64Array> {
  const epsilons = sharedFloat64(source.matrix.rows);
  await compute.run(
    sphericityKernel,
    { source, strata, epsilons },
    { count: epsilons.length, label: 'Checking sphericity' },
  );
  return epsilons;
}
