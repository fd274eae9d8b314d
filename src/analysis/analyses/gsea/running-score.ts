import { DOWN_COLOUR, UP_COLOUR } from '../../../common/colours.ts';
import { describeCollection } from '../../shared/enrichment/report.ts';
import { refuse } from '../../../common/errors.ts';
import type { RunningScoreFigure } from '../../results/figure.ts';
import { numbersOf, textsOf, type Table } from '../../results/result.ts';
import { runningSum } from '../../stats/enrichment-score.ts';
import { capitalised, formatCount, formatNumber, formatP, plural } from '../../../common/wording.ts';
import { placesOf, type Ranking } from './ranking.ts';

/** `all` is the table of all terms. */
export function runningScoreFigure(
  ranking: Ranking,
  all: Table,
  id: string,
  isAdjusted: boolean,
): RunningScoreFigure {
  const term = ranking.terms.find((one) => one.id === id) ?? refuse(`This result has no term “${id}”.`);
  const row = textsOf(all, 'id').indexOf(id);
  const [es, nes, p] = ['es', 'nes', 'p_adj'].map((key) => numbersOf(all, key)[row]);
  const places = placesOf(ranking, term);
  const { before, after } = runningSum(places, ranking.weights);
  const { name, scoreName, scores, universe, symbolOf, geneAt } = ranking;
  return {
    kind: 'running-score',
    id: 'running-score',
    name: 'Running score',
    title: term.name,
    subtitle: `${name}: NES ${formatNumber(nes, 3) || 'undefined'}, ${isAdjusted ? 'adjusted ' : ''}p = ${formatP(p)}`,
    legend: `Running enrichment score of “${term.name}” (${id}) from ${describeCollection(universe)}, along the ${formatCount(scores.length)} genes of “${name}” in order of their ${scoreName}. Ticks mark its ${plural(places.length, 'gene')}, and the dashed line its enrichment score (${formatNumber(es, 3)}). The lower panel shows the ${scoreName}. NES is the normalised enrichment score.`,
    line: { name: 'Running score', colour: es < 0 ? DOWN_COLOUR : UP_COLOUR },
    score: es,
    members: Array.from(places, (place, member) => ({
      symbol: symbolOf[geneAt[place]],
      rank: place + 1,
      before: before[member],
      after: after[member],
    })),
    metric: scores,
    metricLabel: capitalised(scoreName),
  };
}
