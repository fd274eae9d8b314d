/** What an identifier's spelling tells of it. */

export const ID_KINDS = {
  symbol: 'gene symbols',
  entrez: 'Entrez gene ids',
  ensembl: 'Ensembl gene ids',
  transcript: 'Ensembl transcript ids',
  protein: 'Ensembl protein ids',
  refseq: 'RefSeq accessions',
  uniprot: 'UniProt accessions',
  probe: 'array probes',
} as const;
export type IdKind = keyof typeof ID_KINDS;

/** The first group of each is the id without its version, isoform or FASTA wrapping. */
const PATTERNS: [IdKind, RegExp][] = [
  ['ensembl', /^(ENS[A-Z]{0,3}G\d{11})(?:\.\d+)?(?:_PAR_Y)?$/i],
  ['entrez', /^(\d+)$/],
  ['transcript', /^(ENS[A-Z]{0,3}T\d{11})(?:\.\d+)?$/i],
  ['protein', /^(ENS[A-Z]{0,3}P\d{11})(?:\.\d+)?$/i],
  ['refseq', /^([NXY][MRP]_\d+)(?:\.\d+)?$/i],
  [
    'uniprot',
    /^(?:(?:sp|tr)\|)?([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?:[-.]\d+)?(?:\|\w+)?$/i,
  ],
  ['probe', /^(\S+_[as]t|ILMN_\d+|A_\d\d_P\d+|TC\w+\.(?:hg|mm|rn)\.\d)$/i],
];

export function parseId(id: string): { kind: IdKind; bare: string } {
  for (const [kind, pattern] of PATTERNS) {
    const match = pattern.exec(id);
    if (match) return { kind, bare: match[1] };
  }
  return { kind: 'symbol', bare: id };
}

/** The members of a protein group such as `P1;P2`, or of an array's `A /// B`. */
export function membersOfId(id: string): string[] {
  if (!/[;/]/.test(id)) return [id.trim()];
  return id
    .split(/;|\/\/\//)
    .map((member) => member.trim())
    .filter(Boolean);
}

const MOST_SAMPLED = 1000;

/** Spread evenly, since files are often sorted. */
export function sampleOf(ids: readonly string[]): string[] {
  const count = Math.min(ids.length, MOST_SAMPLED);
  return Array.from({ length: count }, (_, index) => ids[Math.floor((index * ids.length) / count)]);
}

/** Every analysis of a dataset asks again. */
const commonKinds = new WeakMap<readonly string[], IdKind>();

/** The kind that most of the ids are spelt as. */
export function commonKind(ids: readonly string[]): IdKind {
  const known = commonKinds.get(ids);
  if (known) return known;
  const firsts = sampleOf(ids).flatMap((id) => membersOfId(id).slice(0, 1).filter(Boolean));
  const byKind = [...Map.groupBy(firsts, (id) => parseId(id).kind)];
  const kind = byKind.sort((one, other) => other[1].length - one[1].length)[0]?.[0] ?? 'symbol';
  commonKinds.set(ids, kind);
  return kind;
}

const FEWEST_IN_RUN = 10;

/** Row numbers are valid Entrez ids too, but real ids never run on almost without gaps. */
export function areRowNumbers(ids: readonly string[]): boolean {
  const numbers = new Float64Array(ids.map(Number)).sort();
  let [steps, gaps] = [0, 0];
  for (let at = 1; at < numbers.length; at++) {
    const step = numbers[at] - numbers[at - 1];
    if (step === 1) steps++;
    else if (step > 1) gaps++;
  }
  return steps + 1 >= FEWEST_IN_RUN && steps > 9 * gaps;
}
