/** DIA-NN's main report, with a row for each precursor and run, and its matrix of protein groups. */
import { badFile } from '../problems.ts';
import { byColumns, leaveOut, leaveOutUnsure, someCells } from './columns.ts';
import { intensitiesOf, takeColumn } from './quantities.ts';

/** In order of preference. Older versions have MaxLFQ for genes only. */
const QUANTITIES = ['PG.MaxLFQ', 'Genes.MaxLFQ', 'PG.Normalised', 'PG.Quantity'];
const DESCRIPTIONS = ['Genes', 'Protein.Names', 'First.Protein.Description'];

export const diaNnReport = byColumns({
  name: 'DIA-NN report',
  recognises: (header) => header.hasAll('Protein.Group', 'Precursor.Id', 'Q.Value'),
  async plan(table) {
    const { sheet, header, headerRecord } = table;
    const values = takeColumn(table, ...QUANTITIES);
    if (values < 0)
      badFile(
        sheet.place(headerRecord),
        'It has no protein quantities, such as PG.MaxLFQ. Import the report as DIA-NN wrote it.',
      );
    const [symbol, qValue] = header.keys[values].startsWith('genes')
      ? ['Genes', 'GG.Q.Value']
      : ['Protein.Group', 'PG.Q.Value'];
    await leaveOut(table, 'Decoy', (flag) => flag === '1', 'of decoys');
    await leaveOutUnsure(table, ['Q.Value', qValue, 'Global.PG.Q.Value']);
    await leaveOut(table, symbol, (name) => name === '', `with nothing in ${symbol}`);
    // The channels of a multiplexed run are samples of their own.
    const hasChannels = new Set(someCells(table, header.column('Channel'))).size > 1;
    return {
      layout: 'long',
      roles: header.roles({
        annotation: DESCRIPTIONS,
        attribute: hasChannels ? ['Channel'] : [],
        'sample-id': [header.column('Run', 'File.Name')],
        symbol: [symbol],
        values: [values],
      }),
      ...intensitiesOf('DIA-NN'),
    };
  },
});

export const diaNnMatrix = byColumns({
  name: 'DIA-NN matrix',
  recognises: (header) =>
    header.hasAll('Protein.Group', 'First.Protein.Description') && !header.hasAny('Precursor.Id'),
  plan({ header }) {
    const symbol = header.column('Protein.Group');
    const skip = [...Array(symbol).keys(), 'Protein.Ids', 'N.Sequences', 'N.Proteotypic.Sequences'];
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({ skip, annotation: DESCRIPTIONS, symbol: [symbol] }, 'values'),
      ...intensitiesOf('DIA-NN'),
    };
  },
});
