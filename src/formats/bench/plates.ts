/** Plate grids → a sheet with a row for each well, and a column for each grid. */
import { mean } from '../../analysis/stats/descriptives.ts';
import { formatNumber, listOf, plural, quoted, quotedList } from '../../common/wording.ts';
import { absenceOf } from '../../study/cells/numbers.ts';
import { levelsOf, type Samples } from '../../study/dataset.ts';
import { badFile, importChoice } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { assembleSamples } from '../samples/assemble.ts';
import { typedAttribute, type RawAttribute } from '../samples/attributes.ts';
import { areReplicateNames, attributesFromNames } from '../samples/from-names.ts';
import { SAMPLE_ID } from '../samples/metadata.ts';
import { plateColumns, type FoundGrid, type PlateColumn } from './plate-columns.ts';
import { byPlace } from './plate-grids.ts';

interface Well {
  id: string;
  plate: string;
  place: string;
}

const BLANK = /^(blanks?|blk|background|(medium|media|buffer) (only|alone)|no cells)[ _-]?\d*$/i;
const EMPTY = /^(empty|unused|not used|[-–—.]|)$/i;
const OUT_OF_RANGE = /^(ovrflw|over(flow)?|#?sat(urated)?|range\?|\*+|\?+)$/i;

function cellOf({ grids, holds }: PlateColumn, { plate, place }: Well): string {
  const shared = holds === 'readings' ? undefined : grids.get('');
  return (grids.get(plate) ?? shared)?.cells.get(place) ?? '';
}

function wellsOf(columns: readonly PlateColumn[]): Well[] {
  const plates = new Set(columns.flatMap(({ grids }) => [...grids.keys()]));
  const places = levelsOf(
    columns.flatMap(({ grids }) => [...grids.values()].flatMap(({ cells }) => [...cells.keys()])),
  ).sort(byPlace);
  return [...plates].flatMap((plate) =>
    places.map((place) => ({ id: plate ? `Plate ${plate} ${place}` : place, plate, place })),
  );
}

/** As they were read or, if the user chose so, less the mean of their plate's blanks. */
function readingsOf(
  column: PlateColumn,
  wells: Well[],
  blanks: Well[],
  file: string,
  reading: Reading,
): string[] {
  const cells = wells.map((well) => cellOf(column, well));
  const beyond = wells.filter((_, index) => OUT_OF_RANGE.test(cells[index])).map(({ id }) => id);
  if (beyond.length > 0)
    reading.note(
      'warning',
      file,
      `${quoted(column.name)} is beyond the reader’s range, and so missing, in ${listOf(beyond)}. Their groups’ means are too low without them: dilute those samples, and read them again.`,
    );
  const texts = cells.map((cell) => (OUT_OF_RANGE.test(cell) ? '' : cell));
  if (!reading.choices.subtractBlanks) return texts;
  const [{ decimal }] = column.grids.values();
  const all = [...texts, ...blanks.map((well) => cellOf(column, well))];
  const numbers = typedAttribute(
    { file, name: column.name, values: all, decimal, holds: 'amounts' },
    { ...reading, note() {} },
  ).values.map((value) => (value === '' ? NaN : Number(value)));
  const backgrounds = new Map<string, number>();
  for (const plate of new Set(wells.map((well) => well.plate))) {
    const own = numbers
      .slice(wells.length)
      .filter((value, at) => blanks[at].plate === plate && !isNaN(value));
    if (own.length === 0)
      badFile(
        { file },
        `${plate ? `Plate ${plate}` : 'The plate'} has no blank with a number for ${quoted(column.name)}. Write “Blank” in those wells of the layout, or do not subtract the blanks.`,
        { settings: ['subtractBlanks'] },
      );
    backgrounds.set(plate, mean(own));
  }
  reading.note(
    'coerced',
    file,
    `The mean of the plate’s blanks was subtracted from ${quoted(column.name)}: ${listOf([...backgrounds.values()].map((value) => formatNumber(value)))}.`,
    { effect: { clause: 'the mean of each plate’s blanks was subtracted' } },
  );
  return wells.map(({ plate }, at) =>
    isNaN(numbers[at])
      ? texts[at]
      : String(Number((numbers[at] - (backgrounds.get(plate) ?? 0)).toPrecision(12))),
  );
}

export function readPlates(grids: readonly FoundGrid[], reading: Reading): Samples {
  const columns = plateColumns(grids);
  const layout = columns.filter(({ holds }) => holds !== 'readings');
  const readings = columns.filter(({ holds }) => holds === 'readings');
  const { file } = [...(readings.at(0)?.grids.values() ?? grids)][0];
  const kindOf = (well: Well): 'unread' | 'blank' | 'empty' | 'sample' => {
    const labels = layout.map((column) => cellOf(column, well));
    if (readings.every((column) => absenceOf(cellOf(column, well)) === 'missing')) return 'unread';
    if (labels.some((label) => BLANK.test(label))) return 'blank';
    return layout.length > 0 && labels.every((label) => EMPTY.test(label)) ? 'empty' : 'sample';
  };
  const { sample: wells, blank: blanks = [], empty = [] } = Object.groupBy(wellsOf(readings), kindOf);
  if (!wells)
    badFile(
      { file },
      'No well has both a reading and a place in the layout. Put the plate reader’s grid of numbers and a grid that names each well’s group in one file, or in one folder.',
    );
  for (const [left, why] of [
    [empty, 'that the layout leaves empty'],
    [blanks, 'of blanks'],
  ] as const) {
    if (left.length === 0) continue;
    const leftOut = `${plural(left.length, 'well')} ${why}`;
    const maySubtract = left === blanks && !reading.choices.subtractBlanks;
    reading.note(
      maySubtract ? 'warning' : 'skipped',
      file,
      `Left out ${leftOut}: ${listOf(left.map(({ id }) => id))}.${maySubtract ? ' They were not subtracted from the readings, which matters for ratios and not for differences.' : ''}`,
      {
        effect: { leftOut, count: left.length },
        ...(maySubtract && { choices: [importChoice('Subtract the blanks', { subtractBlanks: true })] }),
      },
    );
  }

  const category = (name: string, values: string[]): RawAttribute => ({
    file,
    name,
    values,
    holds: 'categories',
  });
  const attributes = [...layout, ...readings].map((column): RawAttribute => {
    const { name, holds } = column;
    const values =
      holds === 'readings'
        ? readingsOf(column, wells, blanks, file, reading)
        : wells.map((well) => cellOf(column, well));
    const [{ decimal }] = column.grids.values();
    const isRewritten = holds === 'readings' && reading.choices.subtractBlanks;
    return {
      file,
      name,
      values,
      decimal: isRewritten ? 'point' : decimal,
      holds: holds === 'labels' ? 'categories' : 'amounts',
    };
  });
  const [{ name: first, values: labels }] = attributes;
  // Wells that share a name such as "WT_1" are one sample, measured again.
  if (layout.length === 1 && /^(group|samples?)$/i.test(first) && areReplicateNames(levelsOf(labels)))
    attributes.splice(
      0,
      1,
      category('Group', attributesFromNames(labels)[0].values),
      category('Sample', labels),
    );
  if (wells.some(({ plate }) => plate) && !attributes.some(({ name }) => name === 'Plate'))
    attributes.push(
      category(
        'Plate',
        wells.map(({ plate }) => plate && `Plate ${plate}`),
      ),
    );
  if (layout.length === 0) {
    attributes.unshift(
      category(
        'Plate row',
        wells.map(({ place }) => place[0]),
      ),
      category(
        'Plate column',
        wells.map(({ place }) => place.slice(1)),
      ),
    );
    reading.note(
      'warning',
      file,
      'No layout says what is in the wells, so they can be grouped only by row or column. Add a grid of the same shape that names each well’s group, below the readings or in another file of the folder, and open the folder.',
    );
  } else
    reading.note(
      'matched',
      file,
      `Each well is a row. The layout is ${quotedList(layout.map(({ name }) => name))}, and the readings are ${quotedList(readings.map(({ name }) => name))}. If wells repeat one animal or culture, a grid titled Sample that names it makes tests count it once.`,
    );
  const ids = wells.map(({ id }) => id);
  reading.survey.metadataColumns = attributes.map(({ name }) => name);
  return assembleSamples({ file, ids, idColumn: SAMPLE_ID, columns: attributes }, [], reading);
}
