/** The R files of src/, and how they are put together into one script. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';

/** The bundler fills this in, so that a built Stars carries the files in its code. */
declare const STARS_R_FILES: Record<string, string> | undefined;

/** By their paths from src/. */
export function readRFiles(): Record<string, string> {
  const root = resolve(import.meta.dirname, '../../..');
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.R'),
  );
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(root, path), 'utf8')]),
  );
}

let files = typeof STARS_R_FILES === 'undefined' ? undefined : STARS_R_FILES;

const SOURCE_LINE = /^( *)source\((?:"(.+)"|([A-Z_]+))\)$/;

/**
 * A file with its `source` lines replaced: `source("path")` by that file, and `source(NAME)` by `slots.NAME`.
 * A file is included once. An indented line is in a block, which has what the blocks around it have included.
 */
export function rCode(
  path: string,
  slots: Readonly<Record<string, string>> = {},
  included = new Set<string>(),
): string {
  files ??= readRFiles();
  if (!(path in files)) throw new Error(`There is no R file ${path}.`);
  included.add(path);
  const blocks = [{ depth: 0, included }];
  const lines = files[path].trimEnd().split(/\r?\n/);
  return lines
    .flatMap((line) => {
      const depth = line.search(/\S/);
      while (depth >= 0 && depth < blocks[0].depth) blocks.shift();
      const [, indent, file, slot] = SOURCE_LINE.exec(line) ?? [];
      if (!file && !slot) return line;
      if (slot && !(slot in slots)) throw new Error(`Nothing was given for ${slot} in ${path}.`);
      if (depth > blocks[0].depth) blocks.unshift({ depth, included: new Set(blocks[0].included) });
      if (blocks[0].included.has(file)) return [];
      const code = slot ? slots[slot] : rCode(file, {}, blocks[0].included);
      return code ? code.replace(/^(?=.)/gm, indent) : [];
    })
    .join('\n');
}
