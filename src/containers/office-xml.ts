/** The little of Office Open XML (ECMA-376) that a table of values needs. Programs differ in their namespace prefixes. */
import { unzipSync } from 'fflate';
import { formatBytes, LIMITS, tooLarge } from './limits.ts';

export interface Element {
  attributes: string;
  content: string;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** '' where the workbook has no such part. */
export function readPart(file: string, zip: Uint8Array, path: string): string {
  const [part] = Object.values(
    unzipSync(zip, {
      filter({ name, originalSize }) {
        if (name.toLowerCase() !== path.toLowerCase()) return false;
        if (originalSize > LIMITS.workbookPartBytes)
          tooLarge(
            file,
            `has a sheet that unpacks to over ${formatBytes(LIMITS.workbookPartBytes)}`,
            'Save it as “CSV UTF-8”.',
          );
        return true;
      },
    }),
  );
  return part ? new TextDecoder().decode(part) : '';
}

/** Elements of one name, which do not nest. */
export function* elements(xml: string, name: string): Generator<Element> {
  const opening = new RegExp(`<((?:\\w+:)?${name})((?:\\s[^<>]*?)?)(/?)>`, 'g');
  for (let found = opening.exec(xml); found; found = opening.exec(xml)) {
    const start = opening.lastIndex;
    const end = found[3] ? start : xml.indexOf(`</${found[1]}>`, start);
    if (end < 0) return;
    opening.lastIndex = end;
    yield { attributes: found[2], content: xml.slice(start, end) };
  }
}

export function unescaped(text: string): string {
  return text.replace(
    /&(\w+);|&#(\d{1,6});|&#x([\da-f]{1,5});|_x([\da-f]{4})_/gi,
    (whole, name?: string, decimal?: string, hex?: string, unit?: string) =>
      name
        ? (ENTITIES[name] ?? whole)
        : String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex ?? unit ?? '', 16)),
  );
}

const patterns = new Map<string, RegExp>();

export function attribute({ attributes }: Element, name: string): string | undefined {
  let pattern = patterns.get(name);
  if (!pattern) patterns.set(name, (pattern = new RegExp(`[\\s:]${name}=(?:"([^"]*)"|'([^']*)')`)));
  const found = pattern.exec(attributes);
  return found ? (found[1] ?? found[2]) : undefined;
}
