/** The series matrix of NCBI's Gene Expression Omnibus. */
import { levelsOf, type Annotation } from '../../study/dataset.ts';
import { listOf } from '../../common/wording.ts';
import { badFile } from '../problems.ts';
import { attributesFromNames } from '../samples/from-names.ts';
import type { Format } from '../tables/plan.ts';

const KEPT = {
  '!Sample_title': 'Title',
  '!Sample_source_name_ch1': 'Source',
  '!Sample_organism_ch1': 'Organism',
};

/** Each cell is "key: value". Samples need not have the same keys, nor in the same rows. */
function characteristics(lines: readonly string[][]): Annotation[] {
  const columns = new Map<string, string[]>();
  for (const cells of lines) {
    const channel = /^!Sample_characteristics_ch(\d)$/.exec(cells[0])?.[1];
    for (const [column, cell] of cells.entries()) {
      if (!channel || column === 0 || cell === '') continue;
      const colon = cell.indexOf(':');
      const name = `${colon > 0 ? cell.slice(0, colon).trim() : 'Characteristics'}${channel === '1' ? '' : ` (channel ${channel})`}`;
      const values = columns.get(name) ?? cells.map(() => '');
      columns.set(name, values);
      values[column] = [values[column], cell.slice(colon + 1).trim()].filter(Boolean).join('; ');
    }
  }
  return [...columns].map(([name, values]) => ({ name, values }));
}

/** Many series name their conditions only in the titles, as in "Control rep1". */
function groupsFromTitles(titles: readonly string[]): Annotation[] {
  const [{ values }] = attributesFromNames(titles);
  const levels = levelsOf(values);
  if (levels.length < 2 || levels.length * 2 > values.length) return [];
  const words = levels.map((level) => level.split(' '));
  const shared = words[0].findIndex((word, index) =>
    words.some((other) => other[index] !== word || index === other.length - 1),
  );
  return [
    { name: 'Group', values: ['', ...values.map((value) => value.split(' ').slice(shared).join(' '))] },
  ];
}

export const geoSeriesMatrix: Format = {
  name: 'GEO series matrix',
  describesSamples: true,
  recognises: (sheet) => sheet.text(0).replace('"', '').startsWith('!Series_'),
  plan({ sheet, reading }) {
    const file = sheet.name;
    const begin = sheet
      .range(0)
      .find((record) => sheet.text(record).startsWith('!series_matrix_table_begin'));
    if (begin === undefined || !sheet.text(sheet.count - 1).startsWith('!series_matrix_table_end'))
      return badFile(
        { file },
        'The series matrix is cut off before the end of its table. Download it again.',
      );
    // Submitters' prose has stray quotation marks, and never a tab.
    const lines = sheet.range(0, begin).map((record) =>
      sheet
        .text(record)
        .split('\t')
        .map((cell) => cell.trim().replace(/^"|"$/g, '').trim()),
    );
    const records = sheet.range(begin + 2, sheet.count - 1);
    if (records.length === 0) {
      const addresses = lines
        .filter(([key]) => key === '!Series_supplementary_file')
        .map(([, address]) => address);
      badFile(
        { file },
        `Its table is empty, as in most RNA-seq series. The counts are in the series' supplementary files${addresses.length > 0 ? `: ${listOf(addresses)}` : ', on its GEO page'}. Download the counts, and import that file.`,
      );
    }
    const kept = Object.entries(KEPT).flatMap(([key, name]) =>
      lines.filter(([first]) => first === key).map((values) => ({ name, values })),
    );
    const stated = characteristics(lines);
    const titles = kept.find(({ name }) => name === 'Title')?.values.slice(1) ?? [];
    const groups = stated.some(({ name }) => /^group$/i.test(name)) ? [] : groupsFromTitles(titles);
    if (groups.length > 0)
      reading.note(
        'coerced',
        file,
        'The column “Group” was made from the sample titles, less their replicate numbers.',
      );
    const header = sheet.cells(begin + 1);
    return {
      layout: 'symbols-in-rows',
      headerRecord: begin + 1,
      header,
      roles: header.map((name, column) => (column === 0 ? 'symbol' : name ? 'values' : 'skip')),
      records,
      sampleRows: [...stated, ...groups, ...kept],
    };
  },
};
