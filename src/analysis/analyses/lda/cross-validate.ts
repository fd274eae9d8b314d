import type { Compute } from '../../../common/compute.ts';
import type { LdaInput } from './definition.ts';
import type { Dealing } from './folds.ts';
import { classify, fitModel, type Problem } from './model.ts';

/** What was predicted for one sample by the model that had not seen it. Groups are indexes. */
export interface Prediction {
  group: number;
  fold: number;
  predicted: number;
  probability: number;
}

export interface Validation {
  folds: number;
  bySubject: boolean;
  /** Per sample in play. */
  predictions: Prediction[];
  /** Per candidate symbol, how many folds chose it. */
  timesChosen: Int32Array;
  /** Per true group and predicted group, a count. */
  confusion: number[][];
  correct: number;
  /** The mean of the groups' own accuracies. */
  balanced: number;
}

export async function crossValidate(
  input: LdaInput,
  { folds, dealt, bySubject }: Dealing,
  problem: Problem,
  compute: Compute,
): Promise<Validation> {
  const { groups, columns } = input;
  const predictions = dealt.map((sample): Prediction => ({ ...sample, predicted: -1, probability: NaN }));
  const timesChosen = new Int32Array(problem.candidates.length);
  const confusion = groups.map(() => groups.map(() => 0));
  for (let fold = 0; fold < folds; fold++) {
    const held = columns.filter((_, sample) => predictions[sample].fold === fold);
    const isHeld = new Set(held);
    const training = groups.map(({ members }) =>
      Int32Array.from(members.filter((column) => !isHeld.has(column))),
    );
    const model = await fitModel(problem, training, `Fold ${fold + 1} of ${folds}`, compute);
    for (const index of model.chosen) timesChosen[index]++;
    const probabilities = await classify(model, problem.priors, held);
    for (const [index, prediction] of predictions.filter((each) => each.fold === fold).entries()) {
      prediction.probability = Math.max(...probabilities[index]);
      prediction.predicted = probabilities[index].indexOf(prediction.probability);
      confusion[prediction.group][prediction.predicted]++;
    }
  }
  const correct = confusion.reduce((sum, counts, group) => sum + counts[group], 0);
  const balanced =
    confusion.reduce((sum, counts, group) => sum + counts[group] / groups[group].members.length, 0) /
    groups.length;
  return { folds, bySubject, predictions, timesChosen, confusion, correct, balanced };
}
