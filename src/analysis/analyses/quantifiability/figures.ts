import { colourAt } from '../../../common/colours.ts';
import { barPerSample, describeSamples } from '../../shared/explore/sample-colours.ts';
import type { BarsFigure } from '../../results/figure.ts';
import { capitalised, plural } from '../../../common/wording.ts';
import type { Pooled } from '../../shared/model/subject-values.ts';
import type { Usable } from './count.ts';
import type { QuantifiabilityInput } from './definition.ts';

const MOST_BARS = 40;
const MOST_SAMPLE_BARS = 200;
const BINS = ['None', 'Under 25%', '25–49%', '50–74%', '75–99%', 'All'];

function binOf(usable: number, size: number): number {
  if (usable === 0) return 0;
  return usable === size ? BINS.length - 1 : 1 + Math.floor((4 * usable) / size);
}

/** `rule` is the sentence that says what is usable. */
export function figuresOf(
  input: QuantifiabilityInput,
  { input: units, noun }: Pooled<QuantifiabilityInput>,
  symbols: string[],
  usable: Usable,
  rule: string,
): BarsFigure[] {
  const { groups, columns } = units;
  const counted =
    groups.length > 0
      ? groups.map(({ name, colour, members }, index) => ({
          name,
          colour,
          size: members.length,
          counts: usable.byGroup[index],
        }))
      : [{ name: 'All samples', colour: colourAt(0), size: columns.length, counts: usable.overall }];
  const isEach = symbols.length * counted.length <= MOST_BARS;
  const common = { kind: 'bars', title: 'Quantifiability', horizontal: false } as const;
  const ofSymbols: BarsFigure = {
    ...common,
    id: 'symbols',
    name: 'Symbols',
    legend: `${isEach ? `The share of ${noun}s in which each symbol is usable` : `How many of ${plural(symbols.length, 'symbol')} are usable in each share of the ${noun}s`}, for ${describeSamples(units, noun)}. ${rule}`,
    categoryLabel: isEach ? '' : `${capitalised(noun)}s with a usable value`,
    valueLabel: isEach ? `${capitalised(noun)}s with a usable value (%)` : 'Symbols',
    categories: isEach ? symbols : BINS,
    categoriesAre: isEach ? 'symbol' : undefined,
    series: counted.map(({ name, colour, size, counts }) => {
      if (isEach) return { name, colour, values: Array.from(counts, (count) => (100 * count) / size) };
      const values = BINS.map(() => 0);
      for (const count of counts) values[binOf(count, size)]++;
      return { name, colour, values };
    }),
  };
  if (input.columns.length > MOST_SAMPLE_BARS) return [ofSymbols];

  const ofSamples: BarsFigure = {
    ...common,
    id: 'samples',
    name: 'Samples',
    legend: `How many of ${plural(symbols.length, 'symbol')} are usable in each of ${describeSamples(input)}. ${rule}`,
    valueLabel: 'Symbols with a usable value',
    ...barPerSample(input, usable.bySample),
  };
  return [ofSymbols, ofSamples];
}
