import { refuse } from '../../common/errors.ts';
import { plural, quoted } from '../../common/wording.ts';
import type { RawAttribute } from './attributes.ts';

const FILE = 'Sample names';
const REPLICATE = /(?:[-_. ]*(?:(?<![a-z])(?:replicate|rep|r))?[-_. ]*\d+|[-_. ]+[a-z])$/i;

/** Split at underscores where the names have them, so that "B-cell" stays whole. */
function partsOf(ids: readonly string[]): string[][] {
  const separator = ids.every((id) => id.includes('_')) ? /_+/ : /[-_. ]+/;
  return ids.map((id) => id.split(separator));
}

/** With no columns, "WT_rep1" and "WT2" are in the group WT. Otherwise each part fills a column; '' skips one. */
export function attributesFromNames(ids: readonly string[], columns: readonly string[] = []): RawAttribute[] {
  if (columns.length === 0)
    return [{ file: FILE, name: 'Group', values: ids.map((id) => id.replace(REPLICATE, '') || id) }];
  const parts = partsOf(ids);
  const short = parts.findIndex(({ length }) => length <= columns.findLastIndex(Boolean));
  if (short >= 0)
    refuse(
      `The sample name ${quoted(ids[short])} has ${plural(parts[short].length, 'part')}, too few for ${plural(columns.length, 'column')}. Name fewer columns, or type the metadata.`,
    );
  return columns.flatMap((name, index) =>
    name ? [{ file: FILE, name, values: parts.map((part) => part[index]) }] : [],
  );
}
