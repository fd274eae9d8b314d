import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { refuse } from '../common/errors.ts';
import type { SymbolSet } from '../analysis/base/parameters.ts';
import { parseRanking, parseSymbolList } from '../analysis/base/symbol-lists.ts';
import { decodeText } from '../common/text.ts';

export function readTextFile(path: string, remedy: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return refuse(`${path} could not be read. ${remedy}`);
  }
}

/** A text file with one symbol a line, named after the file. */
export function readSymbolList(path: string): SymbolSet {
  return parseSymbolList(parse(path).name, readTextFile(path, 'Give a text file with one symbol a line.'));
}

export function readRanking(path: string): SymbolSet {
  return parseRanking(
    parse(path).name,
    readTextFile(path, 'Give a text file with a gene and its score on each line.'),
  );
}
