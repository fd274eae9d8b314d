/** What the words around a table say about its values. */
import type { Scale } from '../../study/dataset.ts';
import { plainWords } from '../../study/design-names.ts';

export interface ScaleClues {
  /** The name of the column of values, in a long table. */
  heading?: string;
  /** The file's name, and the titles above its header. */
  titles: string[];
  /** A cell says “Undetermined” or “No Ct”, as qPCR instruments do. */
  hasUndetermined: boolean;
}

export interface NamedScale {
  scale: Scale;
  /** The text that says so. */
  source: string;
  /** A heading speaks of these very numbers. A file often keeps its name when they are transformed. */
  isHeading: boolean;
}

/** The first that fits: "log2 TPM" is a logarithm, and "2^-ddCt" no Ct. */
const NAMES: [Scale, RegExp][] = [
  [
    'log2',
    /\b(r?log(ged|arithms?)?|log(fc|cpm|tpm|ratios?)|lcpm|npx|vst|rma|(neg|minus) (d+|delta )?c[tq])\b/,
  ],
  [
    'linear',
    /\b(fold|rq|relative|ratios?|percent(ages?)?|pct|tpm|[fr]pkm|cpm|conc(entrations?)?|od|absorbance|[pnuμm]g ml)\b/,
  ],
  ['ct', /\b((d+|δ+)?c[tq]s?|c t|crt)\b/],
  ['counts', /\b((raw|read|gene)?counts?|reads)\b/],
];

function scaleIn(text: string): Scale | undefined {
  if (/2\s*\^|%/.test(text)) return /log/i.test(text) ? 'log2' : 'linear';
  if (/^[-−](Δ|d)*C[tq]$/i.test(text)) return 'log2';
  const words = plainWords(text);
  return NAMES.find(([, name]) => name.test(words))?.[0];
}

export function namedScale({ heading = '', titles }: ScaleClues): NamedScale | undefined {
  for (const [index, source] of [heading, ...titles].entries()) {
    const scale = scaleIn(source);
    if (scale) return { scale, source, isHeading: index === 0 };
  }
  return undefined;
}
