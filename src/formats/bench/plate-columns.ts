/** What each grid of a plate holds, and which plate it belongs to. */
import { absenceOf, isNumber, type Decimal } from '../../study/cells/numbers.ts';
import { ARM, namesIndividuals, REPLICATE, SPECIMEN, wordsOf } from '../../study/design-names.ts';
import { namesX } from '../typed/headings.ts';
import { distinctNames } from '../typed/reading.ts';
import type { Grid } from './plate-grids.ts';

export interface FoundGrid extends Grid {
  /** The name of its file or sheet. */
  file: string;
  /** It is a column of a table that lists the wells. */
  isListed: boolean;
  /** The mark to take where its numbers do not show theirs. */
  decimal?: Decimal;
}

export interface PlateColumn {
  name: string;
  /** The first two are the layout: what is in a well, and how much of it. */
  holds: 'labels' | 'doses' | 'readings';
  /** By plate. A layout under '' is that of all plates. */
  grids: Map<string, FoundGrid>;
}

const PLATE = /(?<![a-z])plate[ _#-]*(\d+|(?<![a-z])[a-z](?![a-z]))/i;
const LAYOUT = /^(plate ?)?(layout|map|design|setup|template|key)$/;
const SAYS_NOTHING = /^((raw )?data|plate|results?|readings?|values?|sheet|table|)$/;
const DOSE = /(^| )(dose|conc|concentration|dilution|moi|[mnuµμ]m)( |$)/;

const stemOf = (file: string): string => file.replace(/^.*#|\.\w+(\.gz)?$/g, '');

function holdingOf({ cells, isListed }: FoundGrid, title: string): PlateColumn['holds'] {
  const filled = [...cells.values()].filter((cell) => !absenceOf(cell));
  const numbers = filled.filter(isNumber);
  const words = wordsOf(title);
  if (numbers.length * 2 <= filled.length) return 'labels';
  // A concentration may be the result too, and then hardly any two wells share one.
  const areFew = new Set(numbers).size * 2 <= numbers.length;
  if (areFew && (namesX(title) || DOSE.test(words))) return 'doses';
  const isNamed =
    [LAYOUT, ARM, SPECIMEN, REPLICATE].some((name) => name.test(words)) || namesIndividuals(title);
  if (isNamed && numbers.every((cell) => /^\d+$/.test(cell)) && areFew) return 'labels';
  return areFew && (isListed || LAYOUT.test(words)) ? 'doses' : 'readings';
}

export function plateColumns(grids: readonly FoundGrid[]): PlateColumn[] {
  const hasSeveralFiles = grids.some(({ file }) => file !== grids[0].file);
  const described = grids
    .filter(({ cells }) => [...cells.values()].some(Boolean))
    .map((grid) => {
      const isOnlyOne = grids.filter(({ file }) => file === grid.file).length === 1;
      const written = grid.title || (hasSeveralFiles && isOnlyOne ? stemOf(grid.file) : '');
      const title = written.replace(PLATE, '').replace(/^[\s_:,-]+|[\s_:,-]+$/g, '');
      const holds = holdingOf(grid, title);
      const isPlain = [LAYOUT, SAYS_NOTHING].some((name) => name.test(wordsOf(title)));
      const usual = { labels: 'Group', doses: 'Dose', readings: 'Value' }[holds];
      // A wavelength alone is a name too.
      const name = /^\d+$/.test(title) ? `${usual} ${title}` : isPlain ? usual : title;
      const plate = (PLATE.exec(written) ?? PLATE.exec(stemOf(grid.file)))?.[1].toUpperCase() ?? '';
      return { grid, name, holds, plate, isTitled: written !== '' };
    });
  const namesakes = [
    ...Map.groupBy(described, ({ name, holds }) => `${holds} ${name.toLowerCase()}`).values(),
  ];
  const arePlatesNamed = new Set(described.map(({ plate }) => plate).filter(Boolean)).size > 1;
  // Readings under one name may be one plate read twice, and untitled layouts in a row may be two factors.
  const layouts = namesakes.filter(
    ([first, second]) =>
      second &&
      first.holds !== 'readings' &&
      (first.isTitled ||
        described
          .slice(described.indexOf(first), described.indexOf(second))
          .some(({ holds }) => holds === 'readings')),
  );
  const most = Math.max(1, ...layouts.map(({ length }) => length));
  const areAllRead = namesakes.every((same) => same[0].holds !== 'readings' || same.length % most === 0);
  const plates = areAllRead ? most : 1;
  const distinct = distinctNames();
  return namesakes.flatMap((same) => {
    const columns: PlateColumn[] = [];
    for (const [index, { grid, name, holds, plate }] of same.entries()) {
      const isCounted = plates > 1 && same.length % plates === 0;
      const counted = isCounted ? String(Math.floor((index * plates) / same.length) + 1) : '';
      const key = arePlatesNamed ? plate : counted;
      const column = columns.find((other) => !other.grids.has(key));
      if (column) column.grids.set(key, grid);
      else columns.push({ name: distinct(name), holds, grids: new Map([[key, grid]]) });
    }
    return columns;
  });
}
