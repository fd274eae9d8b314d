/** Spreadsheets run a cell that begins with one of these as a formula; a leading apostrophe keeps it text. */
const FORMULA_START = /^'*(\s*[=+\-@]|[\t\r])/;

/** Text that already looks guarded gets another apostrophe, so that one can always be taken off. */
export function guarded(text: string): string {
  return FORMULA_START.test(text) ? `'${text}` : text;
}

export function unguarded(text: string): string {
  return text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
}
