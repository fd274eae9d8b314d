import type { Analysis, Definition, Input } from '../../base/analysis.ts';
import { checkTableLength } from '../../results/table.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { describeTop } from '../plot-symbol.ts';
import { ANALYSED_VALUES_KERNELS, analysedRows } from '../../prepare/analysed-values.ts';
import { numbersOf, type Note } from '../../results/result.ts';
import { correctionReferences, countTested } from '../../results/significance.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import { pairsAmong } from '../../stats/pairs.ts';
import { capitalised, joinSentences, listOf, pEquals } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { explainRow, oneWaySteps } from './explain.ts';
import { boxPlots, overviewFigures, pHistograms, topRows, topSubtitle } from './figures.ts';
import { oneWayKernel } from './kernel.ts';
import type { OneWayTest } from './one-way-test.ts';
import { untestedNotes, withFilterReasons } from './reasons.ts';
import { correctionMethods, hitsOf, listGroups, summariseHits } from './report.ts';
import { omnibusTable, pairsTable } from './tables.ts';

type OneWayInput<Key extends string> = Input<{ correct: Correction } & Record<Key, boolean>>;

/** Everything but the definition and the R script. `pairsKey` is the parameter that asks for the pairs. */
export function oneWayAnalysis<Key extends string>(
  test: OneWayTest,
  pairsKey: Key,
): Required<Pick<Analysis<Definition, OneWayInput<Key>>, 'kernels' | 'run' | 'explain' | 'plotSymbol'>> {
  const kernel = oneWayKernel(test);
  const { postHoc } = test;
  const heading = capitalised(test.name.replace(/^the /, ''));
  const offer: Note = {
    level: 'info',
    text: 'This test says whether any groups differ, but not which.',
    choices: [parameterChoice('Compare each pair', { [pairsKey]: true })],
  };
  return {
    kernels: [...ANALYSED_VALUES_KERNELS, kernel],

    async run(input, compute) {
      const { dataset, groups, parameters } = input;
      const { correct } = parameters;
      const withPairs: boolean = parameters[pairsKey];
      const count = dataset.symbols.length;
      const remedy = 'Choose fewer groups, or turn off the comparison of pairs.';
      checkTableLength(count * (withPairs ? pairsAmong(groups.length) : 1), () => remedy);

      const prepared = await analysedRows(input, compute);
      const members = groups.map((group) => Int32Array.from(group.members));
      const job = { source: prepared.source, members, withPairs };
      const ranges = await compute.run(kernel, job, { count, label: 'Testing symbols' });
      const reasons = withFilterReasons(
        ranges.flatMap((range) => range.reasons),
        prepared,
      );
      const table = omnibusTable(test, input, ranges, reasons, correct);
      const p = numbersOf(table, 'p');
      const hits = hitsOf(dataset.symbols, numbersOf(table, 'p_adj'), correct);
      const names = listOf(
        groups.map(({ name }) => name),
        4,
      );
      const title = `${heading} of ${names}`;
      const top = topRows(p, groups.length);
      const caption = {
        id: 'top',
        name: 'Top symbols',
        title,
        subtitle: topSubtitle(describeTop(top), p, hits),
        legend: `${describeTop(top)} by ${test.name} of ${listGroups(groups)}.`,
      };
      return {
        title,
        summary: summariseHits(hits, countTested(p)),
        tables: withPairs ? [pairsTable(test, input, ranges, reasons), table] : [table],
        figures: [
          ...overviewFigures(test, input, table, title, hits.rule),
          ...(top.length > 0 ? [boxPlots(input, prepared, top, caption, withPairs ? test : undefined)] : []),
          ...pHistograms(title, [{ name: 'Symbols', p }]),
        ],
        notes: [
          ...(!withPairs && groups.length > 2 && hits.all.length > 0 ? [offer] : []),
          ...prepared.notes,
          ...untestedNotes(reasons, prepared),
        ],
        hits,
        methods: joinSentences(
          prepared.methods,
          `We compared ${listGroups(groups)} by ${test.name}.`,
          test.methods,
          correctionMethods(correct, p),
          withPairs && postHoc.methods,
        ),
        references: [
          ...prepared.references,
          ...test.references,
          ...correctionReferences(correct),
          ...(withPairs ? postHoc.references : []),
        ],
      };
    },

    async explain(input, cell, _output, compute) {
      const steps = oneWaySteps(test, input, cell, input.parameters.correct);
      return explainRow(input, await analysedRows(input, compute), cell, steps);
    },

    async plotSymbol(input, symbol, output, compute) {
      const row = symbolRow(input.dataset, symbol);
      const name = input.dataset.symbols[row];
      const table = output.tables.find(({ id }) => id === test.id) ?? output.tables[0];
      const [p, adjusted] = [numbersOf(table, 'p')[row], numbersOf(table, 'p_adj')[row]];
      const stated = [
        pEquals(p),
        ...(input.parameters.correct === 'none' ? [] : [pEquals(adjusted, 'adjusted p')]),
      ];
      const subtitle = Number.isNaN(p) ? 'Not tested' : `${heading}: ${stated.join(', ')}`;
      const legend = `${name} in ${listGroups(input.groups)}. ${subtitle}.`;
      const caption = { id: 'symbol', name, title: name, subtitle, legend };
      const prepared = await analysedRows(input, compute);
      return boxPlots(input, prepared, [row], caption, input.parameters[pairsKey] ? test : undefined);
    },
  };
}
