/** Spectronaut's reports: the long one, with a row for each precursor or fragment and run, and the pivot. */
import { askOfFile, badFile, fileChoice } from '../problems.ts';
import { readTexts } from '../numbers/read-columns.ts';
import { byColumns, leaveOut, leaveOutUnsure, someCells, type ProgramTable } from './columns.ts';
import { chosenAs, hasQuantity, intensitiesOf, quantity, takeColumn, takeColumns } from './quantities.ts';

const GROUPS = ['PG.ProteinGroups', 'PG.ProteinAccessions', 'PG.UniProtIds', 'PG.Genes'];
const DESCRIPTIONS = ['PG.Genes', 'PG.ProteinNames', 'PG.ProteinDescriptions'];
const RUNS = ['R.FileName', 'R.Label', 'R.Raw File Name'];
/** In order of preference. */
const QUANTITIES = ['PG.Quantity', 'PG.MS2Quantity', 'PG.MS1Quantity', 'PG.IBAQ'];
/** "[1] a.raw.PG.Quantity", which R makes "X.1..a.raw.PG.Quantity". */
const PIVOTED = QUANTITIES.map((name) =>
  quantity(name, String.raw`(?:\[\d+\]\s*|X\.\d+\.\.)?(.+?)(?:\.htrms)? ${name.replace('.', ' ')}`),
);

/** As samples, the fractions of one would pass for replicates. */
async function askAboutFractions(table: ProgramTable, run: number): Promise<void> {
  const { sheet, header, records, reading } = table;
  const column = header.column('R.Fraction');
  if (column < 0 || chosenAs('sample-id', table, header.names).length > 0) return;
  const fractions = new Set(await readTexts(sheet, records, column, reading));
  if (fractions.size > 1)
    askOfFile(
      { file: sheet.name },
      'Its runs are fractions, which are no replicates. Export a report with one quantity for each sample, or say that each run is a sample of its own.',
      {
        code: 'fractions',
        examples: [...fractions].slice(0, 5),
        choices: [
          fileChoice('Each run is a sample', sheet.name, { roles: { [header.names[run]]: 'sample-id' } }),
        ],
      },
    );
}

export const spectronautReport = byColumns({
  name: 'Spectronaut report',
  recognises: (header) => header.hasAny(...RUNS) && header.hasAny(...GROUPS),
  async plan(table) {
    const { sheet, header, headerRecord } = table;
    const values = takeColumn(table, ...QUANTITIES);
    if (values < 0)
      badFile(
        sheet.place(headerRecord),
        'It has no protein quantities. Export the report again with PG.Quantity.',
      );
    const [run, symbol, condition] = [RUNS, GROUPS, ['R.Condition']].map((names) => header.column(...names));
    await askAboutFractions(table, run);
    await leaveOut(table, 'EG.IsDecoy', (flag) => /^true$/i.test(flag), 'of decoys');
    await leaveOutUnsure(table, ['EG.Qvalue', 'PG.Qvalue']);
    await leaveOut(table, symbol, (name) => name === '', 'with no protein group');
    const hasConditions = someCells(table, condition).some((cell) => !/^(not defined|)$/i.test(cell));
    return {
      layout: 'long',
      roles: header.roles({
        annotation: DESCRIPTIONS,
        attribute: hasConditions ? [condition] : [],
        'sample-id': [run],
        symbol: [symbol],
        values: [values],
      }),
      ...intensitiesOf('Spectronaut'),
    };
  },
});

export const spectronautPivot = byColumns({
  name: 'Spectronaut pivot report',
  recognises: (header) => header.hasAny(...GROUPS) && hasQuantity(header, PIVOTED),
  async plan(table) {
    const { header } = table;
    const { columns, sampleName } = takeColumns(table, PIVOTED);
    const symbol = header.column(...GROUPS);
    await leaveOutUnsure(table, ['PG.Qvalue']);
    if (header.names.some((name) => /^(PEP|EG|FG)[._]/i.test(name))) {
      const seen = new Set<string>();
      await leaveOut(
        table,
        symbol,
        (group) => seen.size === seen.add(group).size,
        'that repeat a protein group for another peptide',
      );
    }
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({ annotation: DESCRIPTIONS, symbol: [symbol], values: columns }),
      sampleName,
      ...intensitiesOf('Spectronaut'),
    };
  },
});
