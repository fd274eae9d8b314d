/** The true order of worded answers. */
import { levelsOf } from '../dataset.ts';
import { capitalised } from '../../common/wording.ts';
import { numbersIn } from './numbers.ts';
import { withoutFullStop } from './spellings.ts';

const OFF_SCALE =
  /\bn\/a\b|^(not applicable|(i )?(don['’]t|do not) know|unsure|not sure|no opinion|prefer not|unknown|no basis)/i;
const NEUTRAL = /^(neutral|neither\b.*|undecided)$/i;
const OPPOSITES = [
  ['disagree', 'agree'],
  ['dissatisfied', 'satisfied'],
  ['unsatisfied', 'satisfied'],
  ['unlikely', 'likely'],
  ['unfavorably', 'favorably'],
  ['unfavorable', 'favorable'],
  ['unfavourable', 'favourable'],
  ['unimportant', 'important'],
  ['difficult', 'easy'],
  ['unhappy', 'happy'],
  ['uncomfortable', 'comfortable'],
  ['worse', 'better'],
  ['oppose', 'support'],
];
/** From the weakest to the strongest. */
const DEGREES = [
  'slightly',
  'a little',
  'mildly',
  'somewhat',
  'moderately',
  '',
  'much',
  'very',
  'strongly',
  'extremely',
  'completely',
];
/** The first that holds every answer is taken. */
const LADDERS = [
  'Never, Rarely, Sometimes, Often, Always',
  'Never, Almost never, Sometimes, Fairly often, Very often',
  'Poor, Fair, Good, Very good, Excellent',
  'Very poor, Poor, Fair, Good, Very good',
  'Not at all, Several days, More than half the days, Nearly every day',
  'Not at all, A little, Quite a bit, Very much',
  'Not at all, Slightly, Moderately, Very, Extremely',
  'Not at all important, Slightly important, Moderately important, Very important, Extremely important',
  'Mild, Moderate, Severe',
  'None, Mild, Moderate, Severe',
  'Low, Medium, High',
].map((ladder) => ladder.split(', '));
const RANGE =
  /^([<>≤≥]|under |over )? ?[$€£]?(\d[\d,]*(?:\.\d+)?) ?(\+|(?:-|–|to) ?[$€£]?\d[\d,.]*)?(?: ([a-z ]+))?$/i;

/** An answer that nobody chose is there if its opposite was chosen. */
function twoSided(answers: readonly string[]): string[] | undefined {
  const neutral = answers.filter((answer) => NEUTRAL.test(answer));
  const sided = answers.filter((answer) => !NEUTRAL.test(answer)).map((answer) => answer.toLowerCase());
  if (neutral.length > 1 || sided.length === 0) return undefined;
  for (const [against, towards] of OPPOSITES) {
    const phrases = DEGREES.map((degree) => [against, towards].map((word) => `${degree} ${word}`.trim()));
    if (!sided.every((answer) => phrases.flat().includes(answer))) continue;
    const used = phrases.filter((pair) => pair.some((phrase) => sided.includes(phrase)));
    return [...used.map(([phrase]) => phrase).reverse(), ...neutral, ...used.map(([, phrase]) => phrase)].map(
      capitalised,
    );
  }
  return undefined;
}

/** Such as age bands. Where their units differ, as months and years do, the numbers do not give the order. */
function ranges(answers: readonly string[]): string[] | undefined {
  const bands = answers.flatMap((answer) => {
    const [, side = '', start, end, words = ''] = RANGE.exec(answer) ?? [];
    const lean = side === '' ? 0 : /[<≤]|under/i.test(side) ? -1 : 1;
    const unit = words.toLowerCase().replace(/s\b| old$| ?\b(or|and) .*/g, '');
    return start && (side || end) ? { answer, start, lean, unit } : [];
  });
  const starts = numbersIn(bands.map(({ start }) => start));
  const units = new Set(bands.map(({ unit }) => unit).filter(Boolean));
  // "€1.000" may come after "€500".
  const isUnclear = starts.some(Number.isNaN) || bands.some(({ start }) => /^[1-9]\d*\.\d{3}$/.test(start));
  if (bands.length < answers.length || units.size > 1 || isUnclear) return undefined;
  return [...bands.keys()]
    .sort((a, b) => starts[a] - starts[b] || bands[a].lean - bands[b].lean)
    .map((index) => bands[index].answer);
}

/** The scale that these distinct answers come from, lowest first, if it is a known one. */
export function answerScale(seen: readonly string[]): string[] | undefined {
  const answers = levelsOf(seen.filter((answer) => !OFF_SCALE.test(answer)).map(withoutFullStop));
  const folded = answers.map((answer) => answer.toLowerCase());
  if (answers.length < 2) return undefined;
  return (
    twoSided(answers) ??
    LADDERS.find((ladder) =>
      folded.every((answer) => ladder.some((step) => step.toLowerCase() === answer)),
    ) ??
    ranges(answers)
  );
}
