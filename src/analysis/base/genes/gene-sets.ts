import { oncePerPack } from './pack.ts';

export interface GeneSets {
  /** Every gene of any set, as the source names it. */
  genes: string[];
  /** `category` is BP, MF or CC in the Gene Ontology, and otherwise empty. `members` are indexes into `genes`. */
  sets: { id: string; name: string; category: string; members: Int32Array }[];
}

const [LINE_FEED, SPACE, ZERO] = [10, 32, 48];

/** Each line holds the gaps between a set's ascending members, and a space follows each. */
function parseMembers(text: string): Int32Array[] {
  const all = new Int32Array(text.length >> 1);
  const sets: Int32Array[] = [];
  let [start, count, member, gap] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE) {
      all[count++] = member += gap;
      gap = 0;
    } else if (code === LINE_FEED) {
      sets.push(all.subarray(start, count));
      start = count;
      member = 0;
    } else gap = 10 * gap + code - ZERO;
  }
  return sets;
}

export const geneSetsOf = oncePerPack((pack): GeneSets => {
  const members = parseMembers(pack.section('members'));
  return {
    genes: pack.section('genes').split('\n'),
    sets: pack
      .section('sets')
      .split('\n')
      .map((line, index) => {
        const [id, name, category] = line.split('\t');
        return { id, name, category, members: members[index] };
      }),
  };
});
