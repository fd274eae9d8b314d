import { mean } from '../descriptives.ts';
import { averageRanks } from '../ranks.ts';
import { LinearModel, type Design } from './linear-model.ts';

/** The degrees of freedom that a design takes, beyond the mean's. */
export function dfTakenBy(design: Design): number {
  return design.blockOf.length - 1 - new LinearModel(design).df;
}

/** What the design leaves of each vector of values, or of their ranks, around its mean. Gaps stay gaps. */
export function termRemover(design: Design, byRanks = false): (values: Float64Array) => Float64Array {
  const [complete, partial] = [new LinearModel(design), new LinearModel(design)];
  return (given) => {
    const present = given.filter((value) => !Number.isNaN(value));
    if (present.length === 0) return given.slice();
    if (byRanks) averageRanks(present, present);
    let next = 0;
    const values = given.map((value) => (Number.isNaN(value) ? NaN : present[next++]));
    const model =
      present.length === given.length
        ? complete
        : partial.weigh(given.map((value) => Number(!Number.isNaN(value))));
    const varies = model.fit(values) > 0;
    const centre = mean(present);
    return values.map((value, at) =>
      Number.isNaN(value) ? NaN : centre + (varies ? model.residuals[at] : 0),
    );
  };
}
