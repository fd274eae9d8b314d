import type { OverlapFigure } from '../../../analysis/results/figure.ts';
import { listOf, plural } from '../../../common/wording.ts';
import type { Target } from '../../marks.ts';

export type Region = OverlapFigure['regions'][number];

export function setSizes({ sets, regions }: OverlapFigure): number[] {
  return sets.map((_, set) =>
    regions.reduce((sum, region) => sum + (region.sets.includes(set) ? region.symbols.length : 0), 0),
  );
}

export function regionTarget(figure: OverlapFigure, { sets, symbols }: Region): Target {
  const names = listOf(
    sets.map((set) => figure.sets[set].name),
    Infinity,
  );
  return {
    title: `${plural(symbols.length, 'symbol')} in ${names}${sets.length < figure.sets.length ? ' only' : ''}`,
    lines: symbols.length > 0 ? [listOf(symbols)] : [],
    selects: { kind: 'symbol', names: symbols },
    isRegion: true,
  };
}
