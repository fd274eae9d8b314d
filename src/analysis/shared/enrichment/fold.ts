/**
 * Folds near-duplicate terms. `genes` are those behind each term, from the strongest term down. A term goes under
 * the first stronger one that stands for itself and whose Jaccard index with it reaches `similarity`.
 * Gives each term's leader, which may be itself.
 */
export function foldTerms(genes: readonly (readonly number[])[], similarity: number): number[] {
  const leadersWith = new Map<number, number[]>();
  const shared = new Int32Array(genes.length);
  return genes.map((own, term) => {
    shared.fill(0, 0, term);
    for (const gene of own) for (const leader of leadersWith.get(gene) ?? []) shared[leader]++;
    for (let leader = 0; leader < term; leader++)
      if (shared[leader] / (genes[leader].length + own.length - shared[leader]) >= similarity) return leader;
    for (const gene of own) {
      const leaders = leadersWith.get(gene);
      if (leaders) leaders.push(term);
      else leadersWith.set(gene, [term]);
    }
    return term;
  });
}
