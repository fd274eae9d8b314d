/** The values that are correlated, given the study's design. */
import type { Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf } from '../../../study/dataset.ts';
import { analysedValues, type Preparation } from '../../prepare/analysed-values.ts';
import type { ChosenSymbols } from '../../shared/explore/choose-symbols.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { bySubject, type BySubject } from '../../shared/explore/in-design.ts';
import { momentsOf } from '../../stats/linalg/moments.ts';
import { countOf, lengthOf, readVector, rowVectors } from '../../stats/linalg/vectors.ts';
import type { Design } from '../../stats/model/linear-model.ts';
import { termRemover } from '../../stats/model/remove-terms.ts';
import type { MatrixInput } from './definition.ts';

export async function valuesBySubject(
  whole: MatrixInput,
  compute: Compute,
): Promise<BySubject & { input: MatrixInput; preparation: Preparation }> {
  const { dataset, ...preparation } = await analysedValues(whole, compute);
  const found = await bySubject({ ...whole, dataset }, CORRELATIONS[whole.parameters.method].name, compute);
  return { ...found, preparation, input: { ...whole, ...found.units } };
}

export async function withoutTerms(
  chosen: ChosenSymbols,
  design: Design,
  byRanks: boolean,
  compute: Compute,
): Promise<ChosenSymbols> {
  const matrix = createMatrix(countOf(chosen.view), lengthOf(chosen.view));
  const remove = termRemover(design, byRanks);
  for (let row = 0; row < matrix.rows; row++) {
    const values = rowOf(matrix, row);
    values.set(remove(readVector(chosen.view, row, values)));
  }
  const view = rowVectors(matrix);
  return { ...chosen, view, moments: await momentsOf(view, compute) };
}
