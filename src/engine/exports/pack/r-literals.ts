/** Values as R source. Users' text is only ever written inside a string, and in ASCII, so any locale reads it. */

const LINE_WIDTH = 100;

export function rString(text: string): string {
  const escaped = text.toWellFormed().replace(/["\\]|[^ -~]/gu, (character) => {
    if (character === '"' || character === '\\') return `\\${character}`;
    // R's strings cannot hold a NUL.
    return `\\U{${(character.codePointAt(0) || 0xfffd).toString(16)}}`;
  });
  return `"${escaped}"`;
}

/** On one line, so that no part of the text is code. */
export function rComment(text: string): string {
  return `# ${text.replace(/\s+/g, ' ').replace(/[^ -~]/gu, '?')}`;
}

export function rScalar(value: string | number | boolean | null): string {
  if (value === null) return 'NULL';
  return typeof value === 'string' ? rString(value) : String(value).toUpperCase();
}

function indented(text: string): string {
  return text.replace(/^/gm, '  ');
}

/** A call of `c`, on as few lines as fit. */
export function rVector(items: readonly string[]): string {
  const lines = [''];
  for (const item of items) {
    if (lines[lines.length - 1].length + item.length > LINE_WIDTH) lines.push('');
    lines[lines.length - 1] += `${item}, `;
  }
  const body = lines
    .filter(Boolean)
    .map((line) => line.trimEnd())
    .join('\n')
    .slice(0, -1);
  return lines.length === 1 ? `c(${body})` : `c(\n${indented(body)}\n)`;
}

export function rStrings(texts: readonly string[]): string {
  return texts.length === 0 ? 'character(0)' : rVector(texts.map(rString));
}

/** Entries are a name and R source. A name that is not plain is set apart, where no locale can mangle it. */
export function rList(entries: readonly (readonly [string, string])[]): string {
  if (entries.length === 0) return 'list()';
  const arePlain = entries.every(([name]) => /^[ -~]+$/.test(name));
  const items = entries.map(([name, value]) => (arePlain ? `${rString(name)} = ${value}` : value));
  const list = `list(\n${indented(items.join(',\n'))}\n)`;
  return arePlain ? list : `setNames(${list}, ${rStrings(entries.map(([name]) => name))})`;
}

/** Gives each name its value, which is R source. */
export function rAssignments(values: Readonly<Record<string, string>>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} <- ${value}`)
    .join('\n');
}
