/** What is correlated with what, given the study's design. */
import type { Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { analysedValues, type Preparation } from '../../prepare/analysed-values.ts';
import type { Side } from '../../shared/explore/correlation-tests.ts';
import { groupedUnits, hasDesignToModel, modelOfValues } from '../../shared/explore/in-design.ts';
import { readerOf, symbolReader, type SymbolReader } from '../../shared/explore/one-symbol.ts';
import { metadataSide } from '../../shared/explore/scatter-plot.ts';
import { questionOf } from '../../shared/explore/slope-question.ts';
import { resolveModel, type Model } from '../../shared/model/resolve.ts';
import { variancesFor } from '../../shared/model/spread.ts';
import { suitsModeration } from '../../shared/model/values.ts';
import type { CorrelateInput } from './definition.ts';

export interface Plan {
  /** Its samples are the units of the model. */
  input: CorrelateInput;
  reader: SymbolReader;
  /** What every symbol is correlated with. */
  target: Side;
  /** Absent where the design has nothing to say. */
  model?: Model;
}

function checkTarget({ parameters: { symbol, column, method, test } }: CorrelateInput): void {
  if (symbol === '' && column === '')
    refuse('Choose what to correlate with: a symbol or a metadata column of numbers.', ['symbol', 'column']);
  if (symbol !== '' && column !== '')
    refuse(`Both the symbol “${symbol}” and the metadata column “${column}” are chosen. Clear one of them.`);
  if (test === 'moderated' && (symbol !== '' || method !== 'pearson'))
    refuse('The moderated test is for Pearson’s correlation with a metadata column. Choose another test.', [
      'test',
    ]);
}

function targetOf(input: CorrelateInput, reader: SymbolReader): Side {
  const { symbol, column } = input.parameters;
  if (symbol === '') return metadataSide(input, column);
  const filtered = reader.filterReason(symbolRow(input.dataset, symbol));
  if (filtered) refuse(`${symbol} cannot be correlated (${filtered.toLowerCase()}). Choose another symbol.`);
  return { name: symbol, values: reader.read(symbol) };
}

/** Two symbols are equals, and so are compared as they are. */
function isModerated({ design, dataset, parameters: { test, symbol, method } }: CorrelateInput): boolean {
  if (test !== 'recommended') return test === 'moderated';
  return design !== undefined && symbol === '' && method === 'pearson' && suitsModeration(dataset);
}

function planOf(whole: CorrelateInput, name: string, model: Model, preparation: Preparation): Plan {
  const input = { ...whole, ...groupedUnits(model, whole) };
  const target = { name, values: model.predictor ?? new Float64Array() };
  return {
    input,
    target,
    reader: readerOf(input, { ...preparation, source: model.source }),
    model: { ...model, preparation },
  };
}

export async function planCorrelation(input: CorrelateInput, compute: Compute): Promise<Plan> {
  checkTarget(input);
  if (isModerated(input)) {
    const target = metadataSide(input, input.parameters.column);
    const model = await resolveModel(
      { ...input, groups: [] },
      questionOf(input, target),
      'moderated',
      compute,
    );
    const chosen = { ...model, isRecommended: input.parameters.test === 'recommended' };
    return planOf(input, target.name, { ...chosen, variances: variancesFor(chosen) }, model.preparation);
  }
  if (!hasDesignToModel(input)) {
    const reader = await symbolReader(input, compute);
    return { input, reader, target: targetOf(input, reader) };
  }
  const { dataset, ...preparation } = await analysedValues(input, compute);
  const target = targetOf(input, readerOf(input, { ...preparation, source: { matrix: dataset.matrix } }));
  const model = await modelOfValues({ ...input, dataset }, questionOf(input, target), compute);
  return planOf(input, target.name, model, preparation);
}
