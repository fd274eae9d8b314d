/** Which way a table runs, where no metadata names its samples. */
import { mean, variance } from 'simple-statistics';
import { areNumbers, isNumber, numbersIn } from '../../study/cells/numbers.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { isReferenceGene } from '../../study/reference-genes.ts';
import { areReplicateNames } from '../samples/from-names.ts';
import type { Sheet } from '../text/sheet.ts';
import {
  ANNOTATION_NAME,
  ATTRIBUTE_NAME,
  isRunningNumber,
  SAMPLE_NAME,
  SYMBOL_NAME,
} from './column-names.ts';

/** Evidence of this weight settles the layout. */
export const SURE = 2;
const GLANCED = { columns: 40, labels: 12 };
const LEAST_SYMBOLS = 8;

const SYMBOL_ID =
  /^(ENS[A-Z]*[GTP]\d{6}.*|[NX][MRP]_\d+.*|.+_at|ILMN_\d+|cg\d{8}|FBgn\d+|AT\dG\d{5}|HMDB\d+|[OPQ]\d[A-Z\d]{3}\d|([a-z]{3}-)?(mir|let)-.+|(gene|prot(ein)?|met(abolite)?|pep(tide)?|lipid|compound|feature|probe|otu|asv)[-_ ]?\d+|(IL|CCL|CXCL|MMP|SLC|RP[LS]|ZNF|COL)-?\d.*|(TNF|IFN|TGF|VEGF).*|TP53|EGFR|MYC|CRP)$/i;
const SAMPLE_ID =
  /^((s|sample|patient|pt|subject|subj|donor|mouse|rat|animal)[-_ .]?\d+[a-z]?|(GSM|[SED]R[RSX])\d+|TCGA.+|.*[ACGT]{12}.*|.+\.(bam|raw|cel|mzml)|(.*[-_ .])?(ctr?l|control|wt|ko|treated|trt|untreated|vehicle|mock|rep)([-_ .\d].*)?)$/i;

/** 1 where names are those of symbols, −1 where they are samples', and 0 where they could be either. */
function kindOf(names: readonly string[]): number {
  const share = (fits: (name: string) => boolean): number => names.filter(fits).length / names.length;
  if (share((name) => SYMBOL_ID.test(name) || isReferenceGene(name)) >= 0.5) return 1;
  return share((name) => SAMPLE_ID.test(name)) >= 0.5 || areReplicateNames(names) ? -1 : 0;
}

/** Symbols differ in level far more than samples do. */
function leanOfValues(rows: readonly string[][], columns: readonly number[]): number {
  const numbers = rows.map((cells) => numbersIn(columns.map((column) => cells[column] ?? '')));
  const isLarge = numbers.some((values) => values.some((value) => value > 100));
  const levels = numbers.map((values) =>
    isLarge ? values.map((value) => Math.log1p(Math.abs(value))) : values,
  );
  const spreadOf = (lines: number[][]): number => {
    const filled = lines.map((line) => line.filter(Number.isFinite)).filter(({ length }) => length > 0);
    return filled.length > 1 ? variance(filled.map(mean)) : NaN;
  };
  const down = spreadOf(levels);
  const across = spreadOf(columns.map((_, place) => levels.map((values) => values[place])));
  if (rows.length >= LEAST_SYMBOLS && columns.length >= 4 && down > 10 * across) return 1;
  return columns.length >= 3 && rows.length >= 4 && across > 10 * down ? -1 : 0;
}

function leanOfShape(rows: number, columns: number): number {
  const [long, short] = [Math.max(rows, columns), Math.min(rows, columns)];
  const weight = long >= 500 && long >= 10 * short ? 2 : Number(long >= 30 && long >= 3 * short);
  return Math.sign(rows - columns) * weight;
}

function leanOfHeadings(keys: readonly string[], rows: readonly string[][]): number {
  const idColumn = keys.findIndex((key) => SAMPLE_NAME.test(key));
  if (keys.slice(0, 2).some((key) => SYMBOL_NAME.test(key))) return 4;
  // In the corner, a bare “Sample” may as well label the row that it begins.
  if (idColumn >= 0) return idColumn === 0 && /^samples?(names?)?$/.test(keys[0]) ? -2 : -3;
  const describes = (name: RegExp): boolean => keys.some((key) => key !== 'id' && name.test(key));
  if (describes(ATTRIBUTE_NAME)) return -2;
  if (describes(ANNOTATION_NAME)) return 2;
  return keys[0] !== '' && rows.length > 2 && isRunningNumber(rows.slice(0, 5).map(([id]) => id)) ? -1 : 0;
}

/** Above 0 where the rows look like symbols, and below where they look like samples. */
export function layoutLean(sheet: Sheet, headerRecord: number): number {
  const written = sheet.cells(headerRecord);
  const all = sheet.sample(sheet.range(headerRecord + 1));
  const header = (all[0]?.length ?? 0) > written.length && all[0].at(-1) ? ['', ...written] : written;
  const [label = '', ...classes] = all[0] ?? [];
  const hasClasses = ATTRIBUTE_NAME.test(nameKey(label)) && new Set(classes).size < classes.length;
  const rows = all.slice(Number(hasClasses));
  const columns = [...header.keys()].slice(1, GLANCED.columns).filter((column) => {
    const cells = rows.map((row) => row[column] ?? '');
    return cells.some(isNumber) && areNumbers(cells);
  });
  return (
    leanOfHeadings(header.slice(0, GLANCED.labels).map(nameKey), rows) +
    5 * Number(hasClasses) +
    2 * kindOf(rows.map(([name]) => name)) -
    2 * kindOf(columns.map((column) => header[column])) +
    2 * leanOfValues(rows, columns) +
    leanOfShape(sheet.count - headerRecord - 1, header.length - 1)
  );
}
