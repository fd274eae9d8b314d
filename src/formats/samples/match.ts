import { chosenFor } from '../../study/lookup.ts';
import type { SampleMatch } from '../survey.ts';

interface Likeness {
  how: string;
  key(name: string): string;
  allows?(name: string, id: string): boolean;
}

const RAW_FILE_ENDING =
  /([._]?Aligned.*\.bam|(\.(sorted|sort|dedup|markdup))*\.[bs]am|(\.(raw|mzml|mzxml|wiff|dia|d|cel|fastq|fq|gz))+)$/i;
const isRName = (name: string): boolean => /^[\p{L}\p{N}._]+$/u.test(name);
const separated = (name: string): string => name.toLowerCase().replace(/[-–_. ]+(?=[\p{L}\p{N}])/gu, '_');

/** "D:\runs\a.raw" and "bam/a.sorted.bam" are the sample "a"; "BCR/ABL" is no path. */
export function withoutPath(name: string): string {
  return RAW_FILE_ENDING.test(name)
    ? name.replace(/^.*[\\/]/, '').replace(RAW_FILE_ENDING, '') || name
    : name;
}

/** From the safest to the boldest. */
const LIKENESSES: Likeness[] = [
  { how: 'letter case differs', key: (name) => name.toLowerCase() },
  {
    how: 'R changed the name',
    key: (name) =>
      name
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_]/gu, '.')
        .replace(/^x(?=[\d._])/, ''),
    // "CD4+" and "CD4-" would both become "CD4.", yet are not each other.
    allows: (name, id) => isRName(name) || isRName(id),
  },
  { how: 'punctuation differs', key: separated },
  { how: 'a spreadsheet took it for a number', key: (name) => name.replace(/^X?0*(\d+)(\.0)?$/, '$1') },
  { how: 'it is the name of a raw file', key: (name) => separated(withoutPath(name)) },
];

/** "MCL1-DG_BC2CTUACXX_L002" begins with "MCL1.DG". */
function matchBeginnings(names: readonly string[], ids: readonly string[]): { name: string; id: string }[] {
  const idsByKey = Map.groupBy(
    ids.filter((id) => /\p{L}/u.test(id)),
    separated,
  );
  const pairs = names.flatMap((name) => {
    const parts = separated(withoutPath(name)).split('_', 12);
    const owners = parts.flatMap((_, last) => idsByKey.get(parts.slice(0, last + 1).join('_')) ?? []);
    return owners.length === 1 ? [{ name, id: owners[0] }] : [];
  });
  return [...Map.groupBy(pairs, ({ id }) => id).values()].filter((rivals) => rivals.length === 1).flat();
}

/** Finds the id of each name. Names that are not identical match only one to one. */
export function matchSamples(
  names: readonly string[],
  ids: readonly string[],
  chosen?: Record<string, string>,
): SampleMatch[] {
  const found = new Map<string, SampleMatch>();
  const [openNames, openIds, known] = [new Set(names), new Set(ids), new Set(ids)];
  openNames.delete('');
  const settle = (name: string, id: string | null, how?: string): void => {
    found.set(name, how ? { name, id, how } : { name, id });
    openNames.delete(name);
    if (id !== null) openIds.delete(id);
  };
  for (const name of openNames) {
    const choice = chosenFor(chosen, name);
    if (choice !== undefined) settle(name, known.has(choice) ? choice : null, 'you chose so');
    else if (known.has(name)) settle(name, name);
  }
  for (const { how, key, allows } of LIKENESSES) {
    if (openIds.size === 0) break;
    const idsByKey = Map.groupBy(openIds, key);
    for (const [shared, [name, rival]] of Map.groupBy(openNames, key)) {
      const [id, otherId] = idsByKey.get(shared) ?? [];
      if (id !== undefined && rival === undefined && otherId === undefined && allows?.(name, id) !== false)
        settle(name, id, how);
    }
  }
  if ([...found.keys()].every((name) => chosenFor(chosen, name) !== undefined)) {
    for (const { name, id } of matchBeginnings([...openNames], ids))
      if (openIds.has(id)) settle(name, id, 'the name begins with the id');
  }
  return names.map((name) => found.get(name) ?? { name, id: null });
}
