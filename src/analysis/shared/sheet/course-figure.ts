/** One measurement against time or dose: every value, and each group's means with their SDs. */
import { colourAt } from '../../../common/colours.ts';
import { joinSentences } from '../../../common/wording.ts';
import { rowOf, type Attribute } from '../../../study/dataset.ts';
import { levelOrder } from '../../../study/levels.ts';
import { attributeNamed, symbolRow } from '../../../study/lookup.ts';
import { labelOf } from '../../../study/meaning.ts';
import type { Input } from '../../base/analysis.ts';
import type { Curve, CurvesFigure } from '../../results/figure.ts';
import { mean, standardDeviation } from '../../stats/descriptives.ts';

/** Where the widest gap is this many times the narrowest, as in a dilution series, the first levels would run together. */
const UNEVEN = 25;

function placesOf({ type }: Attribute, levels: string[]): number[] | undefined {
  const numbers = levels.map(Number);
  const gaps = numbers.slice(1).map((number, at) => number - numbers[at]);
  return type === 'numeric' && Math.max(...gaps) < UNEVEN * Math.min(...gaps) ? numbers : undefined;
}

export function isCourse({ type, role }: Attribute): boolean {
  return type === 'numeric' || type === 'ordered' || role === 'visit';
}

export function courseFigure(input: Input, symbol: string, along: Attribute, finding: string): CurvesFigure {
  const { dataset, samples, design, columns } = input;
  const values = rowOf(dataset.matrix, symbolRow(dataset, symbol));
  const subjects = design?.subject === undefined ? undefined : attributeNamed(samples, design.subject).values;
  const isPresent = (sample: number): boolean => !Number.isNaN(values[sample]);
  const used = new Set(columns.filter(isPresent).map((sample) => along.values[sample]));
  const levels = levelOrder(along).filter((level) => used.has(level));
  const places = placesOf(along, levels);
  const groups =
    input.groups.length > 0 ? input.groups : [{ name: symbol, colour: colourAt(0), members: columns }];
  const sizes: string[] = [];
  let isAveraged = false;
  const curves = groups.map(({ name, colour, members }): Curve => {
    const byLevel = Map.groupBy(members.filter(isPresent), (sample) => along.values[sample]);
    const cells = levels.flatMap((level, index) => {
      const units = [
        ...Map.groupBy(byLevel.get(level) ?? [], (sample) => subjects?.[sample] || sample).values(),
      ];
      isAveraged ||= units.some(({ length }) => length > 1);
      const own = units.map((unit) => mean(unit.map((sample) => values[sample])));
      return own.length > 0
        ? { x: places?.[index] ?? index, own, centre: mean(own), sd: standardDeviation(own) }
        : [];
    });
    const counts = cells.map(({ own }) => own.length);
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    sizes.push(`${groups.length > 1 ? `${name}, ` : ''}n = ${least}${most > least ? ` to ${most}` : ''}`);
    return {
      name,
      colour,
      points: cells.map(({ x, centre }) => [x, centre]),
      spreads: cells.map(({ sd }) => sd),
      dots: cells.flatMap(({ x, own }) => own.map((value): [number, number] => [x, value])),
    };
  });
  const yLabel = labelOf(attributeNamed(samples, symbol));
  return {
    kind: 'curves',
    id: 'course',
    name: 'Course',
    title: symbol,
    subtitle: finding,
    legend: joinSentences(
      `${symbol} against ${along.name} (${sizes.join('; ')} at each).`,
      `Points are ${isAveraged ? 'subjects, each the mean of its replicates' : 'individual values'}; lines join the means, and error bars show the SD.`,
      !places &&
        along.type === 'numeric' &&
        `The values of ${along.name} are evenly spaced, and not to scale.`,
      `${finding}.`,
    ),
    xLabel: labelOf(along),
    yLabel,
    curves,
    ...(!places && { categories: levels }),
  };
}
