/** Formats 1 and 2 kept some facts only in the wording of receipts, notes and methods texts. */
import type { Database } from 'better-sqlite3';
import type { Note, Output } from '../../analysis/results/result.ts';
import type { Effect, Receipt, ReceiptEntry } from '../../formats/receipt.ts';
import { DUPLICATE_CLAUSES } from '../../formats/import-methods.ts';
import { parameterChoice, type Action } from '../../study/questions.ts';

type StoredNote = Note & { offer?: { label: string; parameters: NonNullable<Action['parameters']> } };

const ROWS_LEFT_OUT = /^(?:Left out|Skipped) ((\d[\d,]*) (?:row|feature)s? (?:of|with|that) .*)\.$/;
const QUANTITY = /^The values are (the “.*” columns?)\.$/;
const CHANGES: [entry: RegExp, clause: string][] = [
  [/^Read as missing: \S+ zeros?,.*/, 'zeros were treated as missing'],
  [/^Read as missing: \S+ cells? with (-?[\d.e+-]+)\.$/, 'values of $1 were treated as missing'],
  [/^Below the limit of detection.*/s, 'values below the limit of detection were treated as missing'],
  [/^.* duplicates: .*\. The one with the highest mean was kept\.$/s, DUPLICATE_CLAUSES.highest],
  [/^.* duplicates: .*\. Their values were averaged\.$/s, DUPLICATE_CLAUSES.mean],
  [/^.* duplicates: .*\. Their values were added up\.$/s, DUPLICATE_CLAUSES.sum],
  [/^.* duplicates: .*\. The first was kept\.$/s, DUPLICATE_CLAUSES.first],
];

function effectOf(text: string): Effect | undefined {
  const rows = ROWS_LEFT_OUT.exec(text);
  if (rows) return { leftOut: rows[1], count: Number(rows[2].replaceAll(',', '')) };
  const quantity = QUANTITY.exec(text);
  if (quantity) return { takenFrom: quantity[1] };
  const change = CHANGES.find(([entry]) => entry.test(text));
  return change && { clause: text.replace(...change) };
}

/** They named the command's options in brackets. Quoted text is the user's. */
function withoutOptions(text: string): string {
  return text.replace(/(“[^”]*”)| \(--[a-z][^)]*\)/g, '$1');
}

function upgradeEntry(entry: ReceiptEntry): ReceiptEntry {
  return { ...entry, text: withoutOptions(entry.text), effect: effectOf(entry.text) };
}

function upgradeNote({ offer, ...note }: StoredNote): Note {
  const choices = offer && [parameterChoice(offer.label, offer.parameters)];
  return { ...note, text: withoutOptions(note.text), choices };
}

function upgradePayload(payload: { receipt: Receipt } | Output): object {
  if ('receipt' in payload)
    return {
      ...payload,
      receipt: { ...payload.receipt, entries: payload.receipt.entries.map(upgradeEntry) },
    };
  const describesImport = payload.methods.startsWith('On import of');
  return { ...payload, notes: payload.notes.map(upgradeNote), describesImport };
}

export function factsAsData(database: Database): void {
  const read = database.prepare<[string], string>('SELECT header FROM payloads WHERE id = ?').pluck();
  const write = database.prepare('UPDATE payloads SET header = ? WHERE id = ?');
  const isWhole = `json_valid(header) AND coalesce(header -> '$.receipt.entries', header -> '$.notes') IS NOT NULL`;
  // A damaged one stays as it is, and is reported when it is opened.
  for (const id of database.prepare<[], string>(`SELECT id FROM payloads WHERE ${isWhole}`).pluck().all())
    write.run(JSON.stringify(upgradePayload(JSON.parse(read.get(id) ?? '') as Output)), id);
}
