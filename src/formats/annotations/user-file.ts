/** The annotation files that users bring: gene sets as GMT, and GEO's platform tables. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { StarsError } from '../../common/errors.ts';
import { parsePlatform } from '../../analysis/base/genes/platform.ts';
import { decodeText } from '../../common/text.ts';
import { setsContent, type PackDraft } from './encode.ts';
import { parseGmt } from './gmt.ts';

async function readLines(path: string): Promise<{ lines: string[]; checksum: string }> {
  try {
    const bytes = await readFile(path);
    const text = decodeText(bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes);
    return { lines: text.split(/\r\n?|\n/), checksum: createHash('sha256').update(bytes).digest('hex') };
  } catch {
    throw new StarsError(
      'bad-file',
      `${path} could not be read. Give a text file, plain or gzipped, of under 500 MB.`,
    );
  }
}

export async function readUserPack(path: string, source: 'gmt' | 'platform'): Promise<PackDraft> {
  const file = basename(path);
  const { lines, checksum } = await readLines(path);
  const about = {
    source,
    title: file.replace(/(\.(gmt|txt|tsv|annot|soft))?(\.gz)?$/i, ''),
    release: `${file}, SHA-256 ${checksum.slice(0, 12)}`,
    date: new Date().toISOString(),
    credit: 'Your own file',
  };
  if (source === 'gmt') return { ...about, ...setsContent(parseGmt(file, lines)) };
  const { probes, count } = parsePlatform(file, lines);
  return { ...about, count, sections: { probes } };
}
