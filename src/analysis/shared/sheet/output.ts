/** A result on a sheet leads with its measurements' own plots, and one on a single measurement reads like one. */
import type { Compute } from '../../../common/compute.ts';
import { listOf, pEquals } from '../../../common/wording.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import type { AnyAnalysis, Definition, Input } from '../../base/analysis.ts';
import type { Figure } from '../../results/figure.ts';
import {
  isNumberColumn,
  rowCountOf,
  textsOf,
  type NumberColumn,
  type Output,
  type Table,
} from '../../results/result.ts';
import { courseFigure, isCourse } from './course-figure.ts';
import { figureOfSheet } from './figures.ts';

/** Undefined unless the result screens a sheet's measurements, and there is just one. */
export function soleMeasurement({ hits, tables }: Pick<Output, 'hits' | 'tables'>): string | undefined {
  const names = new Set(
    hits && (tables[0]?.columns.find(({ kind }) => kind === 'symbol')?.values as string[] | undefined),
  );
  return names.size === 1 ? [...names][0] : undefined;
}

const pColumns = ({ columns }: Table): NumberColumn[] =>
  columns.filter(isNumberColumn).filter(({ kind }) => kind === 'p');

/** Each p-value of the table by what it is of: a row's contrast, or a column's effect. One alone has no name. */
function findingsIn(table: Table, { parameters }: Input, row = 0): { of: string; text: string }[] {
  const all = pColumns(table);
  const contrasts = table.columns.find(({ key }) => key === 'contrast')?.values;
  if (contrasts && rowCountOf(table) > 1) {
    const adjusted = all.find(({ key }) => key === 'p_adj') ?? all[0];
    const name = parameters.correct === 'none' ? 'p' : 'adjusted p';
    return Array.from(adjusted.values, (p, row) => ({ of: String(contrasts[row]), text: pEquals(p, name) }));
  }
  const isAdjusted = rowCountOf(table) > 1 && parameters.correct !== 'none';
  const effects = {
    '': '',
    _group: 'group',
    _factor: String(parameters.factor),
    _interaction: 'interaction',
  };
  return Object.entries(effects).flatMap(([suffix, of]) => {
    const p = all.find(({ key }) => key === `${isAdjusted ? 'p_adj' : 'p'}${suffix}`)?.values[row] ?? NaN;
    return Number.isNaN(p) ? [] : { of, text: pEquals(p, isAdjusted ? 'adjusted p' : 'p') };
  });
}

function stated(findings: ReturnType<typeof findingsIn>): string {
  return findings.map(({ of, text }) => (of ? `${of}, ${text}` : text)).join('; ');
}

/** More than these are a screen, which the analysis's own figures suit. */
const MOST_COURSES = 6;

function coursesOf({ tables: [table] }: Output, { runsAlong }: Definition, input: Input): Figure[] {
  const along = runsAlong && attributeNamed(input.samples, String(input.parameters[runsAlong]));
  if (!along || !isCourse(along) || input.prepared || rowCountOf(table) > MOST_COURSES) return [];
  return textsOf(table, 'symbol').map((name, row) => {
    const finding = `${table.title}: ${stated(findingsIn(table, input, row)) || 'not tested'}`;
    return { ...courseFigure(input, name, along, finding), id: `course-${row + 1}`, name };
  });
}

function claimOf(name: string, { hits }: Output, { groups }: Input): string {
  const isHit = hits?.all.includes(name);
  const names = groups.map((group) => group.name);
  if (!isHit) return `${name} does not differ significantly between ${listOf(names)}`;
  if (!hits?.up || groups.length > 2) return `${name} differs between ${listOf(names)}`;
  return `${name} is ${hits.up.includes(name) ? 'higher' : 'lower'} in ${names[1]} than in ${names[0]}`;
}

async function ofOne(
  name: string,
  output: Output,
  analysis: AnyAnalysis,
  input: Input,
  compute: Compute,
): Promise<Output> {
  const { definition } = analysis;
  const [table] = output.tables;
  const findings = findingsIn(table, input);
  if (findings.length === 0 || pColumns(table).some(({ values }) => values.every(Number.isNaN)))
    return output;
  const comparesGroups = definition.groups.min > 1 && findings.length === 1;
  const summary = comparesGroups
    ? `${claimOf(name, output, input)}, ${findings[0].text}.`
    : `${name}: ${stated(findings)}${findings.length === 1 ? `, which is ${output.hits?.all.length ? '' : 'not '}significant` : ''}.`;

  // One test has nothing to be adjusted for.
  const isOneTest = rowCountOf(table) === 1;
  const unadjusted = isOneTest && output.tables.length === 1 && { correct: 'none' };
  const parameters = { ...input.parameters, ...output.resolved, ...unadjusted };
  const own = await analysis.plotSymbol?.({ ...input, parameters }, name, output, compute);
  const columns = table.columns.map((column) =>
    isOneTest && column.key.startsWith('p_adj') ? { ...column, hidden: true } : column,
  );
  const tables = output.tables.with(0, { ...table, columns });
  return { ...output, summary, tables, figures: own ? [{ ...own, id: 'top' }] : output.figures };
}

const showsSymbolsAsPoints = (figure: Figure): boolean =>
  figure.kind === 'scatter' && figure.pointsAre === 'symbol';

export async function outputOfSheet(
  output: Output,
  analysis: AnyAnalysis,
  input: Input,
  compute: Compute,
): Promise<Output> {
  if (!input.dataset.ofColumns || analysis.definition.needs === 'matrix') return output;
  const name = soleMeasurement(output);
  // A clinical summary names the event, which must stay beside its numbers.
  const told =
    name === undefined || analysis.definition.section === 'clinical'
      ? output
      : await ofOne(name, output, analysis, input, compute);
  const figures = told.figures.toSorted(
    (a, b) => Number(showsSymbolsAsPoints(a)) - Number(showsSymbolsAsPoints(b)),
  );
  const courses = coursesOf(output, analysis.definition, input);
  const others = courses.length > 0 && name !== undefined ? [] : figures;
  return { ...told, figures: [...courses, ...others.map((figure) => figureOfSheet(figure, input))] };
}
