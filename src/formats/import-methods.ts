/** What an import did to the numbers, in words for a methods text. */
import { listOf } from '../common/wording.ts';
import { dataFileChoices } from './reading.ts';
import type { Receipt } from './receipt.ts';

/** Starts each sentence. */
export const ON_IMPORT = 'On import of';

// Read from the receipt's own words, which is all that a stored project has of its import.
const ROWS_LEFT_OUT = /^(?:Left out|Skipped) (\d[\d,]* (?:row|feature)s? (?:of|with|that) .*)\.$/;
const QUANTITY = /^The values are (the “.*” columns?)\.$/;
const CHANGES: [entry: RegExp, clause: string][] = [
  [/^Read as missing: \S+ zeros?,.*/, 'zeros were treated as missing'],
  [/^Read as missing: \S+ cells? with (-?[\d.e+-]+)\.$/, 'values of $1 were treated as missing'],
  [/^Below the limit of detection.*/s, 'values below the limit of detection were treated as missing'],
  [
    /.* duplicates: .*\. The one with the highest mean was kept\.$/s,
    'of rows with the same symbol, the one with the highest mean was kept',
  ],
  [/.* duplicates: .*\. Their values were averaged\.$/s, 'rows with the same symbol were averaged'],
  [/.* duplicates: .*\. Their values were added up\.$/s, 'rows with the same symbol were added up'],
  [/.* duplicates: .*\. The first was kept\.$/s, 'of rows with the same symbol, the first was kept'],
];

function clausesOf(texts: readonly string[]): string {
  const found = (pattern: RegExp): string[] => texts.flatMap((text) => pattern.exec(text)?.[1] ?? []);
  const rows = found(ROWS_LEFT_OUT);
  const verb = rows.length === 1 && rows[0].startsWith('1 ') ? 'was' : 'were';
  const clauses = [
    ...found(QUANTITY).map((quantity) => `the values were taken from ${quantity}`),
    ...(rows.length > 0 ? [`${listOf(rows, Infinity)} ${verb} left out`] : []),
    ...CHANGES.flatMap(([entry, clause]) =>
      texts.filter((text) => entry.test(text)).map((text) => text.replace(entry, clause)),
    ),
  ];
  return [...new Set(clauses)].join('; ');
}

/** Empty where the values went in as written. With a `dataType`, files that were given another are passed over. */
export function importMethods({ files, entries, choices = {} }: Receipt, dataType?: string): string {
  const metadata = new Set(files.filter(({ role }) => role === 'metadata').map(({ name }) => name));
  const isUsed = (file: string): boolean =>
    file !== '' &&
    !metadata.has(file) &&
    (dataType === undefined || (dataFileChoices(choices, file).dataType || dataType) === dataType);
  const treated = [...Map.groupBy(entries, ({ file }) => file ?? '')]
    .filter(([file]) => isUsed(file))
    .map(([file, own]) => ({ file, clauses: clausesOf(own.map(({ text }) => text)) }))
    .filter(({ clauses }) => clauses !== '');
  return Array.from(
    Map.groupBy(treated, ({ clauses }) => clauses),
    ([clauses, alike]) => {
      const names = alike.map(({ file }) => file);
      return `${ON_IMPORT} ${listOf(names, 3)}, ${clauses}.`;
    },
  ).join(' ');
}
