import { ANALYSES } from '../../src/analysis/analyses/index.ts';
import { formatCount } from '../../src/common/wording.ts';
import { markdownTable } from '../markdown.ts';

/** One line of the log that tests/support/agreement.ts writes. */
export type Entry = Agreement | Digits | Scored;

interface Agreement {
  topic: string;
  kind: 'value' | 'p' | 'tukey-p' | 'tukey-limit';
  compared: number;
  worst: number;
}

interface Digits {
  set: string;
  statistic: string;
  inStars: number;
  inR: number;
}

interface Score {
  hits: number;
  falsePercent: number;
  /** Null where nothing changes. */
  power: number | null;
}

/** One scenario with one seed. */
interface Scored {
  scenario: string;
  stars: Score;
  reference: Score;
}

const SCRIPT = 'Exported R script';
const KINDS = { value: 'Values', p: 'p-values', 'tukey-p': 'Range p', 'tukey-limit': 'Range limits' };

function agreementsOf(entries: Entry[]): Map<string, Agreement[]> {
  return Map.groupBy(
    entries.filter((entry) => 'topic' in entry),
    ({ topic }) => topic,
  );
}

/** How many numbers were compared, and the largest difference in each kind of column. */
function cellsOf(agreements: Agreement[]): string[] {
  const largest = Object.keys(KINDS).map((kind) => {
    const ofKind = agreements.filter((entry) => entry.kind === kind && entry.compared > 0);
    if (ofKind.length === 0) return '';
    const worst = ofKind.reduce((most, entry) => Math.max(most, entry.worst), 0);
    return worst === 0 ? '0' : worst.toExponential(1);
  });
  return [formatCount(agreements.reduce((sum, { compared }) => sum + compared, 0)), ...largest];
}

export function analysesTable(entries: Entry[]): string {
  const byTopic = agreementsOf(entries);
  const rows = ANALYSES.flatMap(({ definition: { id } }) => {
    const found = ['real', 'awkward'].flatMap((data) => {
      const agreements = byTopic.get(`${SCRIPT} | ${id} | ${data}`);
      return agreements ? [[`\`${id}\``, data, ...cellsOf(agreements)]] : [];
    });
    if (found.length === 0)
      throw new Error(`${id} was not compared with R. Add tests/cross-check/cases/${id}.ts.`);
    return found;
  });
  return markdownTable(['Analysis', 'Data', 'Numbers', ...Object.values(KINDS)], rows);
}

export function statisticsTable(entries: Entry[]): string {
  const rows = [...agreementsOf(entries)]
    .filter(([topic]) => !topic.startsWith(SCRIPT))
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([topic, agreements]) => {
      const [statistic, reference = ''] = topic.split(' | ');
      return [statistic, reference, ...cellsOf(agreements)];
    });
  return markdownTable(['Statistic', 'Reference', 'Numbers', ...Object.values(KINDS)], rows);
}

/** One table for each family of sets, which is told by the statistics that it certifies. */
export function nistTable(entries: Entry[]): string {
  const bySet = Map.groupBy(
    entries.filter((entry) => 'set' in entry),
    ({ set }) => set,
  );
  if (bySet.size === 0) throw new Error('The NIST sets were not found; see tests/support/public-data.ts.');
  const families = Map.groupBy(bySet.values(), (digits) => digits.map(({ statistic }) => statistic).join());
  return [...families.values()]
    .map((sets) =>
      markdownTable(
        ['Set', ...sets[0].map(({ statistic }) => statistic)],
        sets.map((digits) => [
          digits[0].set,
          ...digits.map(({ inStars, inR }) => `${inStars.toFixed(1)} (${inR.toFixed(1)})`),
        ]),
      ),
    )
    .join('\n\n');
}

function describeScores(scores: Score[]): string[] {
  const total = (of: (score: Score) => number): number => scores.reduce((sum, score) => sum + of(score), 0);
  const hits = total((score) => score.hits);
  if (scores[0].power === null) return [`${hits} in all`, ''];
  const share = total((score) => score.hits * score.falsePercent) / Math.max(1, hits);
  return [share, total(({ power }) => power ?? 0) / scores.length].map((percent) => `${percent.toFixed(0)}%`);
}

export function truthTable(entries: Entry[]): string {
  const scenarios = Map.groupBy(
    entries.filter((entry) => 'scenario' in entry),
    ({ scenario }) => scenario,
  );
  return markdownTable(
    ['Scenario', 'False hits', 'Power', 'limma: false hits', 'limma: power'],
    Array.from(scenarios, ([name, runs]) => [
      name.replaceAll('-', ' '),
      ...describeScores(runs.map(({ stars }) => stars)),
      ...describeScores(runs.map(({ reference }) => reference)),
    ]),
  );
}
