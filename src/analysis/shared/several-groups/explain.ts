import type { Cell, Input } from '../../base/analysis.ts';
import { rowOf } from '../../../study/dataset.ts';
import { symbolRow } from '../../../study/lookup.ts';
import type { Preparation } from '../../prepare/analysed-values.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { numbersOf, textsOf, type Explanation, type Step } from '../../results/result.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import { capitalised } from '../../../common/wording.ts';
import type { OneWayTest } from './one-way-test.ts';
import { correctionStep, valuesBehind } from './report.ts';

/**
 * The explanation of a cell in a table with `symbol` and `reason` columns. `describe` gives the steps of
 * a symbol that was tested, from its value in each matrix column and its values by group.
 */
export function explainRow(
  design: Pick<Input, 'dataset' | 'samples' | 'groups' | 'columns'>,
  { source, methods, filterReason }: Preparation & { source: RowSource },
  { table, row }: Cell,
  describe: (values: Float64Array, byGroup: Explanation['values']) => Step[],
): Explanation {
  const symbol = textsOf(table, 'symbol')[row];
  const reason = textsOf(table, 'reason')[row];
  const index = symbolRow(design.dataset, symbol);
  const values = rowReader(source)(index);
  const behind = valuesBehind(design, values);
  if (filterReason(index)) {
    const counts = rowOf(source.matrix, index);
    behind.leftOut = design.columns.map((column) => ({
      sample: design.samples.ids[column],
      reason: Number.isNaN(counts[column]) ? 'no value' : 'the symbol was filtered out',
    }));
  }
  return {
    title: `${symbol}: ${table.title}`,
    ...behind,
    steps: [
      ...(methods ? [{ title: 'Preparation', text: methods }] : []),
      ...(reason ? [{ title: 'No test', text: `${reason}.` }] : describe(values, behind.values)),
    ],
  };
}

/** The step that follows the test in a cell of the table of symbols or of pairs. */
export function oneWaySteps(
  test: OneWayTest,
  { groups }: Pick<Input, 'groups'>,
  { table, row }: Cell,
  correction: Correction,
): Parameters<typeof explainRow>[3] {
  return (values, byGroup) => {
    const result = test.test(
      values,
      groups.map((group) => group.members),
    );
    const steps = test.describe(result, byGroup);
    if (table.id === test.id)
      return [
        ...steps,
        correctionStep(correction, numbersOf(table, 'p'), numbersOf(table, 'p_adj')[row], row),
      ];
    const [a, b] = [textsOf(table, 'a')[row], textsOf(table, 'b')[row]];
    const pairs = test.postHoc
      .compare(result)
      .filter((pair) => groups[pair.a].name === a && groups[pair.b].name === b);
    return [
      ...steps,
      ...pairs.map((pair) => ({
        title: capitalised(test.postHoc.name),
        text: test.postHoc.describe(pair, a, b),
      })),
      {
        title: 'Correction for many tests',
        text: 'This p allows for all the pairs of this symbol, but not for the number of symbols. For that, read the symbol’s adjusted p in the other table.',
      },
    ];
  };
}
