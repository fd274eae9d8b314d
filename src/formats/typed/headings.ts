/** What the headings of a typed sheet say. */
import { nameKey } from '../../study/cells/spellings.ts';
import * as NAMES from '../../study/design-names.ts';
import { ATTRIBUTE_NAME } from '../tables/column-names.ts';

const PLAIN_UNIT =
  '(?:[kcdmµμunpf]?(?:g|l|m|mol|s|v|a|hz|pa|u|iu|eq|cal|j|n)[²³23]?|%|°c|°|h|hrs?|hours?|min|minutes|sec|d|days?|wk|weeks?|months?|y|years?|mmhg|bpm|cells|cfu|a\\.?u\\.?|r[lf]u|od|mfi|cpm|ppm|fold)';
const UNIT = new RegExp(`^${PLAIN_UNIT}(?: ?[/·] ?${PLAIN_UNIT})*(?: of \\p{L}+| protein)?$`, 'iu');

export function isUnit(text: string): boolean {
  return UNIT.test(text);
}

/** "Weight (g)" is a name and a unit; "Drug (high)" is all name. */
export function withoutUnit(heading: string): { name: string; unit: string } {
  const [, name, unit] = /^(.*\S) ?[([]([^()[\]]+)[)\]]$/.exec(heading) ?? [];
  return unit && isUnit(unit.trim()) ? { name, unit: unit.trim() } : { name: heading, unit: '' };
}

const SUBJECT_NOUNS = [NAMES.ANIMAL, NAMES.PERSON, NAMES.SOURCE];

/** "Mouse" and "Patient ID", but not "WT mice" or "Patients", which head groups. */
export function namesSubjects(heading: string): boolean {
  const words = NAMES.wordsOf(heading);
  const isOne = /^(ear tag|\S+)$/.test(words) && !/(s|mice)$/.test(words) && !/\d/.test(heading);
  return isOne && SUBJECT_NOUNS.some((noun) => noun.test(words));
}

const ROW_NAME =
  /^(|id|no|nr|n|number|name|row|index|(bio|biological )?rep(licate)?|repeat|exp|expt|experiment|sample|pair|litter|well|trial)$/;

export function namesRows(heading: string): boolean {
  return namesSubjects(heading) || (!/^$|\d/.test(heading) && ROW_NAME.test(NAMES.wordsOf(heading)));
}

const TIME =
  /^(t|time ?(point)?|(second|minute|hour|day|week|month|year)s?|min|h|hrs?|dpi|hpi|visit|passage)( (after|post|since|of|on) .*)?$/i;
const AMOUNT =
  /^(x|(log(10|2)? ?)?(\[.+\].*|(\S+ )?(dose|conc\.?|concentration))|dilution|ph|temperature|moi)$/i;

export function namesTime(heading: string): boolean {
  return TIME.test(withoutUnit(heading).name.replace(/ ?\(.*\)$/, ''));
}

export function namesX(heading: string): boolean {
  return namesTime(heading) || AMOUNT.test(withoutUnit(heading).name.replace(/ ?\(.*\)$/, ''));
}

/** Such as Before and After, or Day 0 and Day 7. */
export function areOccasions(names: readonly string[]): boolean {
  const isOccasion = (name: string): boolean =>
    NAMES.OCCASION_LEVEL.test(name) || /\b(before|after|pre|post|baseline)\b/i.test(name);
  return names.some(isOccasion) && names.filter(isOccasion).length * 2 >= names.length;
}

const MEASUREMENT =
  /weight|mass|height|length|width|volume|diameter|area|glucose|insulin|cholesterol|pressure|heart ?rate|temperature|score|count|intake|latency|distance|absorbance|viability/i;

export function namesMeasurement(heading: string): boolean {
  return MEASUREMENT.test(heading) || withoutUnit(heading).unit !== '';
}

/** Whether the columns hold different things, and not one thing in several groups. */
export function nameVariables(headings: readonly string[]): boolean {
  const kinds = (kindOf: (heading: string) => string | undefined): number =>
    new Set(headings.map((heading) => kindOf(heading)?.toLowerCase()).filter(Boolean)).size;
  return (
    kinds((heading) => withoutUnit(heading).unit) > 1 ||
    kinds((heading) => MEASUREMENT.exec(heading)?.[0]) > 1 ||
    headings.some((heading) => {
      const key = nameKey(withoutUnit(heading).name);
      return ATTRIBUTE_NAME.test(key) && key !== 'treatment' && !namesRows(heading);
    })
  );
}

const REPLICATE =
  /(?:^|[\s:_,-]+)(?:rep|replicate|repeat|mouse|rat|animal|subject|patient|donor|well|exp|expt|experiment|sample|trial|run|[ymrns#])[\s._#-]*\d+$|: Subject .*$/i;
const NUMBERED = /^(.*?)[\s._#-]*(\d+)$/;
const NO_REPLICATE = /(^|[\s_-])(group|dose|day|week|month|hour|time|visit|stage|grade|[dwt])$/i;

export function isReplicateName(heading: string): boolean {
  return heading !== '' && heading.replace(REPLICATE, '') === '';
}

/** "WT 1, WT 2, KO 1, KO 2", but not "Control, Drug 1, Drug 2" or "WT 10, WT 20, KO 10, KO 20". */
function numberedStems(headings: readonly string[], mayBeOne: boolean): string[] | undefined {
  const parts = headings.map((heading) => NUMBERED.exec(heading));
  if (!parts.every((part) => part !== null)) return undefined;
  const runs = [...Map.groupBy(parts, ([, stem]) => stem)];
  const areRuns = runs.every(
    ([stem, run]) =>
      run.length > 1 &&
      !NO_REPLICATE.test(stem) &&
      run.every(([, , number], index) => Number(number) === Number(run[0][2]) + index),
  );
  const isEnough = runs.length > 1 || (mayBeOne && !NAMES.CONDITION.test(headings.join().toLowerCase()));
  return areRuns && isEnough ? parts.map(([, stem]) => stem) : undefined;
}

/**
 * The group of each column; '' where nothing names one. Beside an X, a blank heading continues the one to its
 * left, as under a merged cell, and "Rep 1, Rep 2" is one group.
 */
export function groupsOfHeadings(headings: readonly string[], isBesideX: boolean): string[] {
  const stems = headings.map((heading) => heading.replace(REPLICATE, ''));
  const isShared = (stem: string): boolean => stems.indexOf(stem) !== stems.lastIndexOf(stem);
  const plain = stems.map((stem, index) =>
    isShared(stem) && (stem !== '' || isBesideX) ? stem : headings[index],
  );
  const names = numberedStems(plain, isBesideX) ?? plain;
  if (!isBesideX) return names;
  let left = '';
  return names.map((name, index) => (left = headings[index] === '' ? left : name));
}
