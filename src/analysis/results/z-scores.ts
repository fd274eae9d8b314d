/** Z-scores are compared as logarithms are, by their difference. But that is no fold change, and must not be called one. */
import { capitalised, joinSentences } from '../../common/wording.ts';
import type { Figure } from './figure.ts';
import type { Output } from './result.ts';

const WORDS: readonly [RegExp, string][] = [
  [/log2 (?:fold change|FC)(s?)/gi, 'difference$1 in z-score'],
  [/fold change/gi, 'difference'],
  [/mean log2 values/g, 'mean z-scores'],
  [/^Value \(log2\)$/g, 'z-score'],
  [/^1 is twice as high.*/g, 'in standard deviations of the symbol over all samples.'],
];
/** The keys whose texts are Stars' own words about the values. */
const WORDED = /^(summary|methods|text|rule|help|legend|subtitle|label|\w+Label)$/;
/** Those that hold the user's names, or a text for each row. */
const LEFT = new Set(['values', 'names', 'all', 'up', 'down', 'tested', 'models', 'resolved']);

const WHY =
  'The values are z-scores: each symbol has a mean of 0 and an SD of 1. Changes are therefore differences in SDs, and not fold changes.';

function reworded(text: string): string {
  return WORDS.reduce(
    (own, [pattern, words]) =>
      own.replace(pattern, (found) => {
        const other = found.replace(pattern, words);
        return /^[a-z]/.test(found) ? other : capitalised(other);
      }),
    text,
  );
}

function throughout(value: unknown, key = ''): unknown {
  if (typeof value === 'string') return WORDED.test(key) ? reworded(value) : value;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || LEFT.has(key)) return value;
  if (Array.isArray(value)) return value.map((item) => throughout(item));
  return Object.fromEntries(Object.entries(value).map(([own, item]) => [own, throughout(item, own)]));
}

export function figureInZScores(figure: Figure): Figure {
  return throughout(figure) as Figure;
}

export function inZScores(output: Output): Output {
  const own = throughout(output) as Output;
  const remedy = 'For fold changes, import the values from before they were scaled.';
  return {
    ...own,
    notes: [{ level: 'info', text: `${WHY} ${remedy}` }, ...own.notes],
    methods: joinSentences(WHY, own.methods),
  };
}
