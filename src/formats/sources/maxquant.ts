/** MaxQuant's proteinGroups.txt. */
import { badFile } from '../problems.ts';
import { byColumns, leaveOut } from './columns.ts';
import { hasQuantity, intensitiesOf, quantity, takeColumns } from './quantities.ts';

/** In order of preference. */
const QUANTITIES = [
  quantity('LFQ intensity', 'LFQ intensity (.+)'),
  quantity('Reporter intensity corrected', 'Reporter intensity corrected (.+)'),
  quantity('Intensity', 'Intensity (.+)'),
  quantity('Reporter intensity', 'Reporter intensity (?!corrected |count )(.+)'),
  quantity('iBAQ', 'iBAQ (?!peptides$)(.+)'),
];
const FLAGS = {
  Reverse: 'of decoys (Reverse)',
  Decoy: 'of decoys',
  'Potential contaminant': 'of potential contaminants',
  Contaminant: 'of contaminants',
  'Only identified by site': 'of proteins only identified by a modification site',
};
const IDS = 'Majority protein IDs';

export const maxQuant = byColumns({
  name: 'MaxQuant proteinGroups',
  // With its samples' columns renamed, it is a plain table.
  recognises: (header) =>
    header.hasAll('Protein IDs', IDS) && (header.hasAny('Intensity') || hasQuantity(header, QUANTITIES)),
  async plan(table) {
    const { sheet, header, headerRecord } = table;
    const { columns, sampleName } = takeColumns(table, QUANTITIES);
    if (columns.length === 0)
      badFile(
        sheet.place(headerRecord),
        'It has no intensities for single samples. Name the experiments in MaxQuant, and run it again.',
      );
    for (const [name, why] of Object.entries(FLAGS)) await leaveOut(table, name, (flag) => flag === '+', why);
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({
        annotation: [IDS, 'Protein names'],
        symbol: [header.column('Gene names', IDS)],
        values: columns,
      }),
      sampleName,
      symbolName: (names) => names.split(';')[0],
      ...intensitiesOf('MaxQuant'),
    };
  },
});
