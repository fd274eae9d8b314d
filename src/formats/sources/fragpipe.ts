/** FragPipe's combined_protein.tsv, the reports of its TMT-Integrator, and its experiment_annotation.tsv. */
import { plural } from '../../common/wording.ts';
import { byColumns, Header, leaveOut } from './columns.ts';
import { hasQuantity, intensitiesOf, quantity, takeColumns } from './quantities.ts';
import type { SampleTableFormat } from './sample-table.ts';

/** In order of preference. Older versions call the plain intensity Razor. */
const QUANTITIES = [
  quantity('MaxLFQ Intensity', '(.+) MaxLFQ Intensity'),
  quantity('Razor Intensity', '(.+) Razor Intensity'),
  quantity('Intensity', '(.+)(?<! MaxLFQ| Unique| Total| Razor) Intensity'),
  quantity('Spectral Count', '(?!Combined )(.+)(?<! Unique| Total) Spectral Count'),
];
const CONTAMINANT = /^contam_/i;

export const fragPipe = byColumns({
  name: 'FragPipe combined_protein',
  recognises: (header) =>
    header.hasAll('Protein ID') &&
    header.hasAny('Protein Probability', 'Entry Name') &&
    !header.hasAny('Peptide Sequence', 'Peptide') &&
    hasQuantity(header, QUANTITIES),
  async plan(table) {
    const { sheet, header } = table;
    // A step that was switched off still leaves its columns, full of zeros.
    const rows = sheet.sample(table.records);
    const filled = QUANTITIES.filter(({ pattern }) =>
      header.names.some(
        (name, column) => pattern.test(name) && rows.some((cells) => /[1-9]/.test(cells[column] ?? '')),
      ),
    );
    const { name, columns, sampleName } = takeColumns(table, filled.length > 0 ? filled : QUANTITIES);
    const protein = header.column('Protein', 'Protein ID');
    await leaveOut(table, protein, (id) => CONTAMINANT.test(id), 'of contaminants');
    await leaveOut(table, protein, (id) => /^rev_/i.test(id), 'of decoys');
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({
        annotation: ['Protein ID', 'Description'],
        symbol: [header.column('Gene', 'Gene Names', 'Protein ID')],
        values: columns,
      }),
      sampleName,
      ...(name === 'Spectral Count'
        ? { scale: { scale: 'counts', reason: 'FragPipe counted spectra' } }
        : intensitiesOf('FragPipe')),
    };
  },
});

/** Versions differ in whether they log the values, so the scale is left to be detected. */
export const tmtIntegrator = byColumns({
  name: 'FragPipe TMT report',
  recognises: (header) =>
    header.hasAll('Index', 'ReferenceIntensity') && header.hasAny('NumberPSM', 'MaxPepProb'),
  async plan(table) {
    const { header } = table;
    await leaveOut(table, header.column('Protein', 'Index'), (id) => CONTAMINANT.test(id), 'of contaminants');
    const skip = [...Array(header.column('ReferenceIntensity') + 1).keys()];
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({ skip, annotation: ['Gene', 'ProteinID'], symbol: ['Index'] }, 'values'),
    };
  },
});

/** It has a row for each raw file, and FragPipe has already combined the fractions of a sample. */
export const fragPipeAnnotation: SampleTableFormat = (sheet, reading) => {
  const header = new Header(sheet.cells(0));
  if (!header.hasAll('sample', 'sample_name', 'condition')) return undefined;
  const [id, file] = [header.column('sample'), header.column('file')];
  const rows = sheet.range(1);
  // Rows of one sample that disagree stay, and are refused as duplicates.
  const alike = Map.groupBy(rows, (record) =>
    JSON.stringify(sheet.cells(record).filter((_, column) => column !== file)),
  );
  const records = Array.from(alike.values(), ([first]) => first);
  if (records.length < rows.length)
    reading.note(
      'matched',
      sheet.name,
      `Its ${plural(rows.length, 'raw file')} are fractions of ${plural(records.length, 'sample')}.`,
    );
  const name = header.column('sample_name');
  const isRenamed = records.some((record) => sheet.cells(record)[name] !== sheet.cells(record)[id]);
  // DIA-NN, run within FragPipe, names the samples after their raw files.
  const mayNeedFiles =
    records.length === rows.length &&
    records.some((record) => !sheet.cells(record)[file]?.includes(sheet.cells(record)[id]));
  const unwanted = [...(isRenamed ? [] : [header.names[name]]), header.names[file]];
  return {
    headerRecord: 0,
    records,
    columns: (columns) => [
      ...columns.filter((column) => !unwanted.includes(column.name)),
      ...columns.filter((column) => mayNeedFiles && column.name === header.names[file]),
    ],
  };
};
