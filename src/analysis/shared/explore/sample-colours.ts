import type { Design } from '../../base/analysis.ts';
import { colourAt, NEUTRAL_COLOUR } from '../../../common/colours.ts';
import type { BarsFigure, Series, Track } from '../../results/figure.ts';
import { plural } from '../../../common/wording.ts';

/** A figure's series are indexed by a byte. */
const MOST_SERIES = 256;

export function sampleIds({ samples, columns }: Design): string[] {
  return columns.map((column) => samples.ids[column]);
}

/** Per sample in play: its group, "A + B" if it is in two, or '' with no groups. */
export function groupNames({ groups, columns }: Design): string[] {
  const names = new Map<number, string>();
  for (const { name, members } of groups)
    for (const member of members)
      names.set(member, names.has(member) ? `${names.get(member)} + ${name}` : name);
  return columns.map((column) => names.get(column) ?? '');
}

/** A series per group, and per sample in play its index among them. */
export function sampleSeries(design: Design): { series: Series[]; seriesOf: Uint8Array } {
  const names = groupNames(design);
  const colours = new Map(design.groups.map(({ name, colour }) => [name, colour]));
  const levels = [...new Set([...colours.keys(), ...names])];
  if (design.groups.length === 0 || levels.length > MOST_SERIES)
    return { series: [{ name: 'Samples', colour: colourAt(0) }], seriesOf: new Uint8Array(names.length) };
  return {
    series: levels.map((name) => ({ name, colour: colours.get(name) ?? NEUTRAL_COLOUR })),
    seriesOf: Uint8Array.from(names, (name) => levels.indexOf(name)),
  };
}

/** The places of the samples in play, group by group. */
export function orderByGroup(design: Design): number[] {
  const { seriesOf } = sampleSeries(design);
  return [...seriesOf.keys()].sort((a, b) => seriesOf[a] - seriesOf[b]);
}

/** A bar for each sample in play, group by group. */
export function barPerSample(
  design: Design,
  heights: ArrayLike<number>,
): Pick<BarsFigure, 'categoryLabel' | 'categories' | 'categoriesAre' | 'series'> {
  const { series, seriesOf } = sampleSeries(design);
  const [ids, order] = [sampleIds(design), orderByGroup(design)];
  return {
    categoryLabel: 'Sample',
    categories: order.map((place) => ids[place]),
    categoriesAre: 'sample',
    series: series.map((group, index) => ({
      ...group,
      values: order.map((place) => (seriesOf[place] === index ? heights[place] : NaN)),
    })),
  };
}

export function groupTracks(design: Design): Track[] {
  const { series, seriesOf } = sampleSeries(design);
  return series.length < 2 ? [] : [{ name: 'Group', levels: series, levelOf: [...seriesOf] }];
}

/** "12 samples", or "12 samples (A, n = 5; B, n = 7)". */
export function describeSamples({ groups, columns }: Design, noun = 'sample'): string {
  const samples = plural(columns.length, noun);
  if (groups.length === 0) return samples;
  if (groups.length > 12) return `${samples} in ${plural(groups.length, 'group')}`;
  return `${samples} (${groups.map(({ name, members }) => `${name}, n = ${members.length}`).join('; ')})`;
}
