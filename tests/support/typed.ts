/** Rows between semicolons, and cells between bars. */
export function blockOf(text: string): string[][] {
  return text.split(';').map((row) => row.split('|'));
}
