/** Columns of samples that are headed by their group: in a row above their names, or in place of names. */
import { quoted } from '../../common/wording.ts';
import { isNumber } from '../../study/cells/numbers.ts';
import { levelsOf } from '../../study/dataset.ts';
import { askOfFile, importChoice } from '../problems.ts';
import { columnsWith, type DataFile, type Plan } from './plan.ts';

const GROUP = 'Group';

/** The row above the header, if it has no label and each of its words spans columns. A merged cell fills only its first. */
export function groupsAbove(
  { sheet, metadata }: DataFile,
  { layout, headerRecord, header }: Plan,
): string[] | undefined {
  const cells = sheet.cells(headerRecord - 1);
  if (metadata || layout !== 'symbols-in-rows' || cells[0] !== '' || cells.some(isNumber)) return undefined;
  let group = '';
  const groups = header.map((_, column) => (group = cells[column] || group));
  const levels = levelsOf(groups);
  return levels.length > 1 && levels.every((level) => groups.indexOf(level) < groups.lastIndexOf(level))
    ? groups
    : undefined;
}

/** Gives a name of its own to each of the columns that share one. */
export function nameGroupedColumns(file: DataFile, plan: Plan, above: string[] | undefined): void {
  const { sheet, metadata, reading } = file;
  const { header } = plan;
  if (above) (plan.sampleRows ??= []).push({ name: GROUP, values: above });
  const sets = [...Map.groupBy(columnsWith(plan, 'values'), (column) => header[column]).values()];
  if (metadata || plan.typeRow || sets.length === 0 || sets.some(({ length }) => length < 2)) return;
  if (above) {
    plan.header = header.map((name, column) =>
      plan.roles[column] === 'values' ? `${above[column]} ${name}` : name,
    );
    return;
  }
  if (reading.choices.repeats !== 'samples')
    askOfFile(
      sheet.place(plan.headerRecord),
      `${sets[0].length} columns are named ${quoted(header[sets[0][0]])}. Are they separate samples of that group? If they are one sample measured again, give each column its own name, and the same subject in the metadata.`,
      {
        code: 'repeated-columns',
        choices: [importChoice('They are separate samples', { repeats: 'samples' }, true)],
      },
    );
  plan.header = [...header];
  for (const columns of sets) columns.forEach((column, index) => (plan.header[column] += ` ${index + 1}`));
  (plan.sampleRows ??= []).push({ name: GROUP, values: header });
}
