/** DIA-NN's main report, with a row for each precursor and run, and its matrix of protein groups. */
import type { Role } from '../choices.ts';
import { badFile } from '../problems.ts';
import { withoutRecords, type Format, type Plan } from '../tables/plan.ts';

/** In order of preference. Older versions have MaxLFQ for genes only. */
const QUANTITIES = [
  { values: 'PG.MaxLFQ', symbol: 'Protein.Group', qValue: 'PG.Q.Value' },
  { values: 'Genes.MaxLFQ', symbol: 'Genes', qValue: 'GG.Q.Value' },
  { values: 'PG.Normalised', symbol: 'Protein.Group', qValue: 'PG.Q.Value' },
  { values: 'PG.Quantity', symbol: 'Protein.Group', qValue: 'PG.Q.Value' },
];
const DESCRIPTIONS = ['Genes', 'Protein.Names', 'First.Protein.Description'];
const HIGHEST_Q = 0.01;
const INTENSITIES: Pick<Plan, 'zerosAreMissing' | 'scale'> = {
  zerosAreMissing: true,
  scale: { scale: 'linear', reason: 'DIA-NN writes intensities that are not logged' },
};

export const diaNnReport: Format = {
  name: 'DIA-NN report',
  recognises: (sheet, record = 0) =>
    ['Protein.Group', 'Precursor.Id', 'Q.Value'].every((name) => sheet.cells(record).includes(name)),
  async plan(file) {
    const { sheet, choices, reading } = file;
    const header = sheet.cells(0);
    const offered = QUANTITIES.filter(({ values }) => header.includes(values));
    const { values, symbol, qValue } =
      offered.find((quantity) => choices.roles?.[quantity.values] === 'values') ??
      offered[0] ??
      badFile(
        sheet.place(0),
        'It has no protein quantities, such as PG.MaxLFQ. Import the report as DIA-NN wrote it.',
      );
    const chosen = Object.entries(choices.roles ?? {}).find(([, role]) => role === 'values')?.[0];
    const takenFrom = `the “${chosen ?? values}” column`;
    reading.note('matched', sheet.name, `The values are ${takenFrom}.`, { effect: { takenFrom } });
    let records = sheet.range(1);
    for (const name of ['Q.Value', qValue])
      records = await withoutRecords(
        file,
        records,
        header.indexOf(name),
        (q) => Number(q.replace(',', '.')) > HIGHEST_Q,
        `with ${name} above ${HIGHEST_Q}`,
      );
    records = await withoutRecords(
      file,
      records,
      header.indexOf(symbol),
      (name) => name === '',
      `with nothing in ${symbol}`,
    );
    const run = header.includes('Run') ? 'Run' : 'File.Name';
    const roles = new Map<string, Role>([
      ...DESCRIPTIONS.map((name): [string, Role] => [name, 'annotation']),
      [run, 'sample-id'],
      [symbol, 'symbol'],
      [values, 'values'],
    ]);
    return {
      layout: 'long',
      headerRecord: 0,
      header,
      roles: header.map((name) => roles.get(name) ?? 'skip'),
      records,
      ...INTENSITIES,
    };
  },
};

export const diaNnMatrix: Format = {
  name: 'DIA-NN matrix',
  recognises: (sheet, record = 0) =>
    sheet.cells(record)[0] === 'Protein.Group' &&
    sheet.cells(record).includes('First.Protein.Description') &&
    !sheet.cells(record).includes('Precursor.Id'),
  plan({ sheet }) {
    const header = sheet.cells(0);
    const roleOf = (name: string, column: number): Role => {
      if (column === 0) return 'symbol';
      if (DESCRIPTIONS.includes(name)) return 'annotation';
      return /^(Protein\.Ids|N\.(Proteotypic\.)?Sequences|)$/.test(name) ? 'skip' : 'values';
    };
    return {
      layout: 'symbols-in-rows',
      headerRecord: 0,
      header,
      roles: header.map(roleOf),
      records: sheet.range(1),
      ...INTENSITIES,
    };
  },
};
