import { sampleIds } from '../../shared/explore/sample-colours.ts';
import type { Column, Table } from '../../results/result.ts';
import type { LdaInput } from './definition.ts';
import { fillColumns, tableOf } from '../../results/table.ts';
import type { Fit } from './fit.ts';

const SAMPLE_COLUMNS = [
  { key: 'sample', label: 'Sample', kind: 'sample' },
  { key: 'group', label: 'Group', kind: 'text' },
  { key: 'fold', label: 'Fold', kind: 'integer', hidden: true },
  { key: 'predicted', label: 'Predicted', kind: 'text', help: 'By the model that had not seen this sample.' },
  {
    key: 'probability',
    label: 'Probability',
    kind: 'number',
    help: 'Of the predicted group, under the model. With many symbols it is overconfident.',
  },
] as const;

const ACCURACY_COLUMNS = [
  { key: 'group', label: 'Group', kind: 'text' },
  { key: 'n', label: 'n', kind: 'integer' },
  { key: 'correct', label: 'Predicted correctly', kind: 'integer' },
  { key: 'accuracy', label: 'Cross-validated accuracy', kind: 'number' },
] as const;

const SYMBOL_COLUMNS = [
  { key: 'symbol', label: 'Symbol', kind: 'symbol' },
  { key: 'f', label: 'F', kind: 'number', help: 'The one-way ANOVA statistic by which symbols are chosen.' },
  {
    key: 'folds',
    label: 'Folds that chose it',
    kind: 'integer',
    help: 'A symbol that every fold chose does not depend on a few samples.',
  },
] as const;

function samplesTable(input: LdaInput, { validation: { predictions }, discriminants }: Fit): Table {
  const columns = fillColumns(SAMPLE_COLUMNS, {
    sample: sampleIds(input),
    group: predictions.map(({ group }) => input.groups[group].name),
    fold: Float64Array.from(predictions, ({ fold }) => fold + 1),
    predicted: predictions.map(({ predicted }) => input.groups[predicted].name),
    probability: Float64Array.from(predictions, ({ probability }) => probability),
  });
  const scores = discriminants.map(({ name, scores: values }): Column => ({
    key: name,
    label: `${name}, fitted`,
    kind: 'number',
    help: 'By the model of all samples. These part the groups even in pure noise.',
    hidden: true,
    values,
  }));
  const heldOut = discriminants.map(({ name, heldOut: values }): Column => ({
    key: `held_out_${name}`,
    label: `${name}, held out`,
    kind: 'number',
    help: 'By the model that had not seen this sample, as in the plot.',
    values,
  }));
  return tableOf('samples', 'Predictions and scores', [...columns, ...scores, ...heldOut]);
}

function accuracyTable({ groups, columns }: LdaInput, { validation }: Fit): Table {
  const n = Float64Array.of(...groups.map(({ members }) => members.length), columns.length);
  const correct = Float64Array.of(
    ...validation.confusion.map((counts, group) => counts[group]),
    validation.correct,
  );
  const group = [...groups.map(({ name }) => name), 'All samples'];
  const accuracy = correct.map((count, row) => count / n[row]);
  return tableOf('accuracy', 'Accuracy', ACCURACY_COLUMNS, { group, n, correct, accuracy });
}

function symbolsTable({ values, rows, candidates, model, discriminants, validation }: Fit): Table {
  const blank = (): Float64Array => new Float64Array(rows.length).fill(NaN);
  const [f, folds, weights] = [blank(), blank(), discriminants.map(blank)];
  let [candidate, chosen] = [-1, -1];
  const reasons = rows.map((row, index) => {
    if (candidates[candidate + 1] !== row) return values.filterReason(row) || 'Has missing values';
    f[index] = model.f[++candidate];
    folds[index] = validation.timesChosen[candidate];
    if (Number.isNaN(f[index])) return 'Does not vary within the groups';
    if (model.chosen[chosen + 1] !== candidate) return 'Not among those that differ most';
    chosen++;
    for (const [axis, column] of weights.entries()) column[index] = discriminants[axis].weights[chosen];
    return '';
  });
  const help = 'Its weight, on values in within-group SDs.';
  const columns: Column[] = [
    ...fillColumns(SYMBOL_COLUMNS, { symbol: rows.map((row) => values.dataset.symbols[row]), f, folds }),
    ...discriminants.map(({ name }, axis): Column => ({
      key: name,
      label: name,
      kind: 'number',
      help,
      values: weights[axis],
    })),
    { key: 'reason', label: 'Why left out', kind: 'text', values: reasons },
  ];
  return { ...tableOf('symbols', 'Symbols and weights', columns), sorting: { key: 'f', descending: true } };
}

export function tablesOf(input: LdaInput, fit: Fit): Table[] {
  return [samplesTable(input, fit), accuracyTable(input, fit), symbolsTable(fit)];
}
