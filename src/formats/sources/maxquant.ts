/** MaxQuant's proteinGroups.txt. */
import type { Role } from '../choices.ts';
import { badFile } from '../problems.ts';
import { withoutRecords, type Format } from '../tables/plan.ts';

/** In order of preference. */
const QUANTITIES = ['LFQ intensity ', 'Reporter intensity corrected ', 'Intensity '];
const ANY_QUANTITY = /^(LFQ intensity|Reporter intensity(?: corrected)?|Intensity|iBAQ) /;
const FLAGS = {
  Reverse: 'of decoys (Reverse)',
  'Potential contaminant': 'of potential contaminants',
  Contaminant: 'of contaminants',
  'Only identified by site': 'of proteins only identified by a modification site',
};
const IDS = 'Majority protein IDs';
const GENES = 'Gene names';

export const maxQuant: Format = {
  name: 'MaxQuant proteinGroups',
  recognises: (sheet, record = 0) => ['Protein IDs', IDS].every((name) => sheet.cells(record).includes(name)),
  async plan(file) {
    const { sheet, choices, reading } = file;
    const header = sheet.cells(0);
    // Giving one column the role of values chooses its whole kind, such as iBAQ.
    const chosen = Object.entries(choices.roles ?? {}).find(
      ([name, role]) => role === 'values' && ANY_QUANTITY.test(name),
    )?.[0];
    const quantity =
      ANY_QUANTITY.exec(chosen ?? '')?.[0] ??
      QUANTITIES.find((prefix) => header.some((name) => name.startsWith(prefix))) ??
      badFile(
        sheet.place(0),
        'It has no intensities for single samples. Name the experiments in MaxQuant, and run it again.',
      );
    const takenFrom = `the “${quantity.trim()}” columns`;
    reading.note('matched', sheet.name, `The values are ${takenFrom}.`, { effect: { takenFrom } });
    let records = sheet.range(1);
    for (const [name, why] of Object.entries(FLAGS))
      records = await withoutRecords(file, records, header.indexOf(name), (flag) => flag === '+', why);
    const symbol = header.includes(GENES) ? GENES : IDS;
    const roleOf = (name: string): Role => {
      if (name === symbol) return 'symbol';
      if (
        ANY_QUANTITY.exec(name)?.[0] === quantity &&
        !/^(iBAQ peptides|Reporter intensity count )/.test(name)
      )
        return 'values';
      return name === IDS || name === 'Protein names' ? 'annotation' : 'skip';
    };
    return {
      layout: 'symbols-in-rows',
      headerRecord: 0,
      header,
      roles: header.map(roleOf),
      records,
      sampleName: (name) => name.replace(ANY_QUANTITY, ''),
      symbolName: (names) => names.split(';')[0],
      zerosAreMissing: true,
      scale: { scale: 'linear', reason: 'MaxQuant writes intensities that are not logged' },
    };
  },
};
