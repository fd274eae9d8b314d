/** Olink's NPX files: the long one, and the wide workbook with a row for each sample. */
import { quotedList } from '../../common/wording.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import type { Role } from '../choices.ts';
import type { DetectedScale } from '../datasets/scale.ts';
import { readTexts } from '../numbers/read-columns.ts';
import { withoutRecords, type DataFile, type Format } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';
import { byColumns, leaveOut } from './columns.ts';
import { noteTaken, takeColumn } from './quantities.ts';

const NPX: DetectedScale = { scale: 'log2', reason: 'Olink’s NPX is on the log2 scale' };
const CONTROL_SAMPLE = /^(control[_ ]sample|(sample|plate|neg(ative)?)[_ ](control|ctrl)|ipc(?![a-z]))/i;
const CONTROL_ASSAY = /^(inc(ubation)?|det(ection)?|ext(ension)?|amp(lification)?)[_ ](control|ctrl)/i;
/** Any other column was added by the user, and may describe the samples. */
const TECHNICAL =
  /^(x|index|wellid|block|count|assaytype|missingfreq|normalization|dataanalysisrefid|unit|quantifiedvalue)$|npx|lod|loq|lql|qc|warning|version|lotnr|(intra|inter)cv|adjfactor/;
const OF_CONTROLS = 'of Olink’s control samples';

/** A sample that the metadata lists is the study's own, whatever it is called. */
const isControl = ({ metadata }: DataFile, id: string): boolean =>
  CONTROL_SAMPLE.test(id) && !metadata?.ids.includes(id);

async function noteWarnings(
  file: DataFile,
  records: number[],
  id: number,
  flags: readonly number[],
): Promise<void> {
  const { sheet, reading } = file;
  const warned = new Set<number>();
  for (const column of flags)
    for (const [index, flag] of (await readTexts(sheet, records, column, reading)).entries())
      if (/^warn/i.test(flag)) warned.add(records[index]);
  if (warned.size === 0) return;
  const ids = new Set(
    await readTexts(
      sheet,
      [...warned].sort((a, b) => a - b),
      id,
      reading,
    ),
  );
  reading.note(
    'warning',
    sheet.name,
    `Kept, though Olink’s quality control warns of them: ${quotedList([...ids], 8)}.`,
  );
}

export const olinkLong = byColumns({
  name: 'Olink NPX',
  recognises: (header) => header.hasAll('SampleID', 'NPX') && header.hasAny('OlinkID', 'Assay'),
  async plan(table) {
    const { sheet, header, reading } = table;
    const values = takeColumn(table, 'NPX');
    const [id, type, symbol] = [
      header.column('SampleID'),
      header.column('SampleType'),
      header.column('Assay', 'OlinkID'),
    ];
    // A user's own column of that name may hold Case and Control.
    const hasTypes =
      type >= 0 &&
      (await readTexts(sheet, table.records, type, reading)).some((cell) => /^sample$/i.test(cell));
    if (hasTypes) await leaveOut(table, type, (cell) => /control|ctrl/i.test(cell), OF_CONTROLS);
    else await leaveOut(table, id, (cell) => isControl(table, cell), OF_CONTROLS);
    await leaveOut(
      table,
      header.column('AssayType', 'Assay'),
      (cell) => CONTROL_ASSAY.test(cell),
      'of control assays',
    );
    await leaveOut(table, 'SampleQC', (cell) => /^fail/i.test(cell), 'that failed Olink’s quality control');
    await noteWarnings(
      table,
      table.records,
      id,
      [header.column('SampleQC', 'QC_Warning')].filter((column) => column >= 0),
    );
    const skip = [...header.keys.keys()].filter((column) => TECHNICAL.test(header.keys[column]));
    return {
      layout: 'long',
      roles: header.roles(
        {
          skip: hasTypes ? [...skip, type] : skip,
          annotation: ['OlinkID', 'UniProt', 'Panel'],
          'sample-id': [id],
          symbol: [symbol],
          values: [values],
        },
        'attribute',
      ),
      scale: header.keys[values].includes('npx') ? NPX : undefined,
    };
  },
});

const HEAD_ROWS = 12;
const HEAD = /^(panel|assay|uniprotid|olinkid|unit)$/;
const FOOT =
  /^(|(max|plate|lowestquantifiable|highestquantifiable)?(lod|level)|[lu]loq|missingdatafreq|normalization|assaywarning)$/;

const rowLabelled = (sheet: Sheet, key: string): number =>
  sheet.range(0, HEAD_ROWS).find((record) => nameKey(sheet.cells(record)[0]) === key) ?? -1;

export const olinkWide: Format = {
  name: 'Olink NPX, wide',
  recognises: (sheet) =>
    rowLabelled(sheet, 'assay') >= 0 &&
    sheet.cells(rowLabelled(sheet, 'olinkid')).some((cell) => /^OID\d/.test(cell)),
  async plan(file) {
    const { sheet, reading } = file;
    const headerRecord = rowLabelled(sheet, 'assay');
    const [names, panels, assayIds] = ['assay', 'panel', 'olinkid'].map((key) =>
      sheet.cells(rowLabelled(sheet, key)),
    );
    const keys = names.map(nameKey);
    const roles = keys.map((key, column): Role => {
      if (column === 0) return 'sample-id';
      if (key === '' || key.startsWith('qc') || CONTROL_ASSAY.test(names[column])) return 'skip';
      return /^OID\d/.test(assayIds[column] ?? '') ? 'values' : 'attribute';
    });
    // Each panel has its own plates, and some share an assay.
    const header = names.map((name, column) =>
      name && panels[column] && names.indexOf(name) !== names.lastIndexOf(name)
        ? `${name} (${panels[column]})`
        : name,
    );
    const samples = sheet.range(headerRecord + 1).filter((record) => {
      const key = nameKey(sheet.cells(record)[0]);
      return !HEAD.test(key) && !FOOT.test(key);
    });
    reading.note('skipped', sheet.name, 'Skipped the rows about the assays, above and below the samples.');
    const records = await withoutRecords(file, samples, 0, (id) => isControl(file, id), OF_CONTROLS);
    await noteWarnings(
      file,
      records,
      0,
      [...keys.keys()].filter((column) => keys[column] === 'qcwarning'),
    );
    // The same layout holds concentrations or Ct values, and says so in its second row.
    const isNpx =
      !sheet.range(0, headerRecord).some((record) => /^(quant\w*|ct) data$/i.test(sheet.cells(record)[0])) &&
      rowLabelled(sheet, 'unit') < 0;
    if (isNpx) noteTaken(file, 'Olink’s NPX');
    return {
      layout: 'samples-in-rows',
      headerRecord,
      header,
      roles,
      records,
      scale: isNpx ? NPX : undefined,
    };
  },
};
