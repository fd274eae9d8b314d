/** How survey tools and clinical sheets name their columns. */
import { SYMBOL_NAME } from '../tables/column-names.ts';
import { nameKey } from '../../study/cells/spellings.ts';

export interface Header {
  /** The program that wrote it, or 'Plain sheet'. */
  format: string;
  /** How many rows it takes. */
  rows: number;
  columns: { name: string; label?: string }[];
}

export const QUALTRICS = 'Qualtrics export';
const FOLLOW_UP_NAME =
  /^(visit|status|event|death|died|outcome|(os|pfs|surv(ival)?|followup|fu)(time|days|months|years|status|event)?)$/;
const BASELINE_NAME = /^(age|sex|gender|bmi|arm|stage|smok(er|ing))$/;
/** A wider table with a few such columns is a table of measurements that also describes its samples. */
const MOST_CLINICAL_COLUMNS = 60;

function qualtrics([names, labels = [], third = []]: string[][]): Header | undefined {
  const hasIds = third.some((cell) => /^\{\s*['"]ImportId['"]/.test(cell));
  const at = labels.findIndex((cell) => nameKey(cell) === 'responseid');
  if (!hasIds && !/^(responseid|v1)$/.test(nameKey(names[at] ?? ''))) return undefined;
  const columns = names.map((name, index) =>
    /^V\d+$/.test(name) && labels[index] ? { name: labels[index] } : { name, label: labels[index] },
  );
  return { format: QUALTRICS, rows: hasIds ? 3 : 2, columns };
}

/** A question stands above the first of its columns only, and the second row names their parts. */
function surveyMonkey([questions, parts]: string[][]): Header | undefined {
  if (nameKey(questions[0]) !== 'respondentid' || parts?.[0] !== '') return undefined;
  let [question, number] = ['', 0];
  const columns = questions.map((heading, index) => {
    const part = parts[index] ?? '';
    question = heading || question;
    if (heading && part) number++;
    return /^((Open-Ended )?Response)?$/.test(part)
      ? { name: heading }
      : { name: `Q${number}: ${part}`, label: `${question}: ${part}` };
  });
  return { format: 'SurveyMonkey export', rows: 2, columns };
}

function redcap([names]: string[][]): Header | undefined {
  const isExport =
    names.some((name) => /^redcap_|\(choice=.*\)$|^Complete\?$/.test(name)) ||
    (names[0] === 'record_id' && names.some((name) => name.endsWith('_complete')));
  const columns = names.map((name) => ({ name, label: name.replace(/ \(choice=(.*)\)$/, ': $1') }));
  return isExport ? { format: 'REDCap export', rows: 1, columns } : undefined;
}

export function plainHeader(names: string[], format = 'Plain sheet'): Header {
  return { format, rows: 1, columns: names.map((name) => ({ name })) };
}

/** From a sheet's first three rows. Undefined where nothing marks it as a survey or a clinical sheet. */
export function recogniseHeader(rows: string[][]): Header | undefined {
  const [names] = rows;
  const keys = names.map(nameKey);
  const known = qualtrics(rows) ?? surveyMonkey(rows) ?? redcap(rows);
  if (known || keys.some((key) => SYMBOL_NAME.test(key))) return known;
  if (keys[0] === 'timestamp') return plainHeader(names, 'Google Forms export');
  const [followUp, baseline] = [FOLLOW_UP_NAME, BASELINE_NAME].map(
    (name) => keys.filter((key) => name.test(key)).length,
  );
  const isClinical = keys.length <= MOST_CLINICAL_COLUMNS && followUp > 0 && followUp + baseline > 1;
  return isClinical ? plainHeader(names) : undefined;
}
