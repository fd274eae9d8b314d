/** Skyline's reports, with a row for each transition and replicate, or pivoted by replicate. */
import type { Annotation } from '../../study/dataset.ts';
import { quoted } from '../../common/wording.ts';
import { subsetOf, summedRows, type Part } from '../datasets/part.ts';
import { badFile } from '../problems.ts';
import { allocateMatrix } from '../limits.ts';
import { soleColumn } from '../tables/identify.ts';
import { constantPer, crossed, numbered, oncePer, type Numbering } from '../tables/numbering.ts';
import type { DataFile, Plan } from '../tables/plan.ts';
import { readSampleRows } from '../tables/samples-in-rows.ts';
import { readSymbolsInRows } from '../tables/symbols-in-rows.ts';
import { byColumns, Header } from './columns.ts';
import { hasQuantity, intensitiesOf, quantity, takeColumn, takeColumns } from './quantities.ts';

const MOLECULES = [
  'Peptide Modified Sequence',
  'Modified Sequence',
  'Peptide',
  'Peptide Sequence',
  'Molecule Name',
  'Molecule',
];
const LISTS = ['Protein Name', 'Protein', 'Molecule List Name', 'Molecule List'];
/** A heavy standard has its peptide's name, and must never be added to it. */
const PRECURSORS = ['Isotope Label Type', 'Precursor Mz', 'Precursor Charge', 'Precursor Adduct'];
const OWN_COLUMNS = [
  ...PRECURSORS,
  'Product Mz',
  'Fragment Ion',
  'Replicate Name',
  'Peptide Modified Sequence',
  'Molecule List Name',
];
const REPLICATES = ['Replicate Name', 'Replicate', 'File Name'];
const ABOUT_SAMPLES = ['Condition', 'BioReplicate', 'Sample Type', 'Batch Name'];
/** In order of preference. Only Area is a transition's own: the others repeat in each of a precursor's rows. */
const QUANTITIES = ['Total Area', 'Area', 'Total Area Fragment', 'Total Area MS1', 'Normalized Area'];
const PIVOTED = QUANTITIES.map((name) =>
  quantity(name, `(?!(?:Total|Normalized) Area$)(.+)(?<! Total| Normalized) ${name}`),
);

/** A symbol is a precursor. Where a molecule has several, their names say which. */
function precursorsOf(
  molecules: readonly string[],
  about: readonly Annotation[],
): { rows: Numbering; names: string[] } {
  const byMolecule = numbered(molecules);
  const telling = about.filter(({ values }) => !constantPer(byMolecule, values));
  const rows = telling.reduce((finer, { values }) => crossed(finer, numbered(values)), byMolecule);
  const siblings = Map.groupBy(rows.firsts, (row) => molecules[row]);
  const names = rows.firsts.map((row) => {
    const others = siblings.get(molecules[row]) ?? [];
    const differing = telling.filter(({ values }) => others.some((other) => values[other] !== values[row]));
    return differing.length > 0
      ? `${molecules[row]} (${differing.map(({ values }) => values[row]).join(', ')})`
      : molecules[row];
  });
  return { rows, names };
}

function noteSummed({ sheet, reading }: DataFile): void {
  reading.note('coerced', sheet.name, 'The areas of each precursor’s transitions were added up.', {
    effect: { clause: 'the areas of each precursor’s transitions were added up' },
  });
}

async function readLong(file: DataFile, plan: Plan): Promise<Part> {
  const { sheet } = file;
  const valueColumn = soleColumn(file, plan, 'values');
  const read = await readSampleRows(file, plan, [valueColumn]);
  const isAnnotation = ({ name }: Annotation): boolean =>
    plan.roles[plan.header.indexOf(name)] === 'annotation';
  const about = read.attributes.filter(isAnnotation);
  const { rows, names } = precursorsOf(read.texts.get(soleColumn(file, plan, 'symbol')) ?? [], about);
  const bySample = numbered(read.samples);
  const matrix = allocateMatrix(sheet.name, names.length, bySample.firsts.length);
  matrix.values.fill(NaN);
  const adds = new Header(plan.header).column('Area') === valueColumn;
  let wasAdded = false;
  read.matrix.values.forEach((value, index) => {
    if (Number.isNaN(value)) return;
    const cell = rows.numbers[index] * matrix.columns + bySample.numbers[index];
    const earlier = matrix.values[cell];
    const isFurther = !Number.isNaN(earlier) && (adds || earlier !== value);
    if (isFurther && !adds)
      badFile(
        sheet.place(read.records[index]),
        `${quoted(names[rows.numbers[index]])} has a second value in ${quoted(read.samples[index])}. Export the report again with Precursor Mz and Isotope Label Type, and one file for each replicate.`,
      );
    wasAdded ||= isFurther;
    matrix.values[cell] = isFurther ? earlier + value : value;
  });
  if (wasAdded) noteSummed(file);
  return {
    file: sheet.name,
    symbols: names,
    symbolPlace: (index) => `row ${sheet.records.rows[read.records[rows.firsts[index]]]}`,
    annotations: about.map(({ name, values }) => ({ name, values: oncePer(rows, values) })),
    samples: oncePer(bySample, read.samples),
    attributes: read.attributes
      .filter((one) => !isAnnotation(one) && constantPer(bySample, one.values))
      .map((one) => ({ ...one, values: oncePer(bySample, one.values) })),
    matrix,
  };
}

async function readPivoted(file: DataFile, plan: Plan, adds: boolean): Promise<Part> {
  const part = await readSymbolsInRows(file, plan);
  const { rows, names } = precursorsOf(part.symbols, part.annotations);
  if (adds && names.length < part.symbols.length) noteSummed(file);
  return { ...(adds ? summedRows(part, rows) : subsetOf(part, rows.firsts)), symbols: names };
}

const isLong = (header: Header): boolean => header.hasAny(...REPLICATES) && header.hasAny(...QUANTITIES);

export const skyline = byColumns({
  name: 'Skyline report',
  recognises: (header) =>
    header.hasAny(...MOLECULES) &&
    header.hasAny(...OWN_COLUMNS) &&
    (isLong(header) || hasQuantity(header, PIVOTED)),
  plan(table) {
    const { header } = table;
    const described = {
      annotation: [header.column(...LISTS), ...PRECURSORS],
      symbol: [header.column(...MOLECULES)],
    };
    if (isLong(header))
      return {
        layout: 'long',
        roles: header.roles({
          ...described,
          attribute: ABOUT_SAMPLES,
          'sample-id': [header.column(...REPLICATES)],
          values: [takeColumn(table, ...QUANTITIES)],
        }),
        read: readLong,
        ...intensitiesOf('Skyline'),
      };
    const { name, columns, sampleName } = takeColumns(table, PIVOTED);
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({ ...described, values: columns }),
      sampleName,
      read: (file, plan) => readPivoted(file, plan, name === 'Area'),
      ...intensitiesOf('Skyline'),
    };
  },
});
