/** REDCap's data dictionary, which says what the codes of its export mean. */
import { StarsError } from '../../common/errors.ts';
import { plural } from '../../common/wording.ts';
import { describedColumn, type Code } from '../../containers/labelled.ts';
import { isNumber } from '../../study/cells/numbers.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import type { Entry, Folder } from '../folder.ts';
import type { Reading } from '../reading.ts';
import type { RawAttribute } from '../samples/attributes.ts';
import { readEntry } from '../source-files.ts';
import { readRange } from '../text/bytes.ts';
import type { Sheet } from '../text/sheet.ts';

interface Field {
  label: string;
  /** By code. */
  choices?: Map<Code, string>;
  isAmount?: boolean;
}

export interface Codebook {
  entry: Entry;
  /** By the name of the export's column. */
  fields: Map<string, Field>;
}

/** As the website writes them, and as the API does. */
const HEADINGS = {
  name: /^(variable)?fieldname$/,
  form: /^formname$/,
  type: /^fieldtype$/,
  label: /^fieldlabel$/,
  choices: /^(select)?choices/,
  validation: /^textvalidationtype/,
};
const FIXED_CHOICES: Record<string, string> = { yesno: '0, No | 1, Yes', truefalse: '0, False | 1, True' };
const FORM_STATUS = '0, Incomplete | 1, Unverified | 2, Complete';
const LIKELY_NAME = /dictionary|codebook/i;
const LIKELY_START = /field.name/i;
const START_BYTES = 40;

const codeOf = (text: string): Code => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text);

/** Labels may be written in REDCap's editor of rich text. */
const plain = (html: string): string =>
  html
    .replace(/<\/?[a-z][^<>]*>|&nbsp;/gi, ' ')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')
    .replace(/\s+/g, ' ')
    .trim();

/** Such as "1, Female | 2, Male". */
function choicesIn(text: string): [code: string, label: string][] {
  return text.split('|').flatMap((choice) => {
    const comma = choice.indexOf(',');
    return comma < 0 ? [] : [[choice.slice(0, comma).trim(), plain(choice.slice(comma + 1))]];
  });
}

const choosing = (label: string, choices: string): Field => ({
  label,
  choices: new Map(choicesIn(choices).map(([code, text]) => [codeOf(code), text])),
});

function fieldsOf(sheet: Sheet): Codebook['fields'] | undefined {
  const keys = sheet.cells(0).map(nameKey);
  const places = Object.values(HEADINGS).map((heading) => keys.findIndex((key) => heading.test(key)));
  if (places.slice(0, -1).includes(-1)) return undefined;
  const fields: Codebook['fields'] = new Map();
  for (const record of sheet.range(1)) {
    const [name, form, type, html, choices, validation] = places.map((at) => sheet.cells(record)[at] ?? '');
    const label = plain(html);
    fields.set(`${form}_complete`, choosing('', FORM_STATUS));
    if (type === 'checkbox')
      for (const [code, text] of choicesIn(choices))
        fields.set(
          `${name}___${code.toLowerCase().replace(/\W/g, '_')}`,
          choosing(`${label}: ${text}`, FIXED_CHOICES.yesno),
        );
    else if (/^(radio|dropdown|select|yesno|truefalse)$/.test(type))
      fields.set(name, choosing(label, FIXED_CHOICES[type] ?? choices));
    else fields.set(name, { label, isAmount: type === 'slider' || /^(integer|number)/.test(validation) });
  }
  return fields;
}

/** Spares the other tables being opened. */
function mayBeDictionary({ name, path }: Entry): boolean {
  if (LIKELY_NAME.test(name)) return true;
  try {
    return LIKELY_START.test(readRange({ name, path, size: START_BYTES }, 0, START_BYTES).toString());
  } catch {
    return false;
  }
}

async function findCodebook(
  tables: readonly Entry[],
  open: (entry: Entry) => Promise<Sheet>,
): Promise<Codebook | undefined> {
  const likely = tables.filter(mayBeDictionary);
  // REDCap puts the date in its name, so the last is the latest.
  for (const entry of tables.length > 1 ? likely.reverse() : []) {
    const fields = await open(entry)
      .then(fieldsOf)
      .catch((error: unknown) => {
        if (!(error instanceof StarsError) || error.code === 'cancelled') throw error;
      });
    if (fields) return { entry, fields };
  }
  return undefined;
}

/** The folder without its dictionary, if it has one, which the reading gets instead. */
export async function takeCodebook(
  folder: Folder,
  open: (entry: Entry) => Promise<Sheet>,
  reading: Reading,
): Promise<Folder> {
  const codebook = await findCodebook(folder.tables, open);
  if (!codebook || codebook.entry.name === folder.picked) return folder;
  reading.codebook = codebook;
  await readEntry(codebook.entry, 'metadata', reading, async ({ count }) => ({
    layout: `REDCap data dictionary; ${plural(count - 1, 'field')}`,
  }));
  return { ...folder, tables: folder.tables.filter((entry) => entry !== codebook.entry) };
}

/** An export of labels has them for headings, and in its cells. */
function fieldFor({ fields }: Codebook, name: string): Field | undefined {
  if (fields.has(name)) return fields.get(name);
  const labelled = [...fields.values()].filter(({ label }) => label === name);
  return labelled.length === 1 ? labelled[0] : undefined;
}

export function describes(codebook: Codebook | undefined, names: readonly string[]): boolean {
  const own = names.slice(0, 200).filter((name) => !name.startsWith('redcap_'));
  return codebook !== undefined && 2 * own.filter((name) => fieldFor(codebook, name)).length > own.length;
}

export function withCodebook(columns: RawAttribute[], codebook: Codebook | undefined): RawAttribute[] {
  if (
    !codebook ||
    !describes(
      codebook,
      columns.map(({ name }) => name),
    )
  )
    return columns;
  return columns.map((column, index) => {
    const field = fieldFor(codebook, column.name);
    if (!field) return column;
    const label = field.label && field.label !== column.name ? field.label : column.label;
    // The first field is the record's id.
    if (!field.choices)
      return { ...column, label, holds: field.isAmount && index > 0 ? 'amounts' : undefined };
    const codes = new Map([...field.choices].map(([code, text]) => [text, code]));
    const holdsLabels = column.values.some(
      (cell) => codes.has(cell) && !isNumber(cell) && !field.choices?.has(cell),
    );
    const { cells, variable } = describedColumn({
      name: column.name,
      label: '',
      values: column.values.map((cell) => (holdsLabels ? (codes.get(cell) ?? cell) : codeOf(cell))),
      valueLabels: field.choices,
      // A code that is no choice is one of the project's codes for a missing value, such as UNK.
      isMissing: (code) => !field.choices?.has(code) && /^([A-Z]{2,4}|-\d+|9{2,})$/.test(String(code)),
    });
    const { missingAt, type, levels } = variable;
    const values = cells.map((cell, row) => missingAt.get(row + 2) ?? cell);
    return { ...column, label, type, levels, values, missing: [...new Set(missingAt.values())] };
  });
}
