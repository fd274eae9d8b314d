import { readFileSync } from 'node:fs';

/** A file of tests/reference, which the script beside it wrote. */
export function readRecorded<Content>(name: string): Content {
  return JSON.parse(readFileSync(new URL(`../reference/${name}`, import.meta.url), 'utf8')) as Content;
}
