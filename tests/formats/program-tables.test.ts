import { describe, expect, test } from 'vitest';
import { importMethods } from '../../src/formats/import-methods.ts';
import { questionOf } from '../../src/study/questions.ts';
import { attributesOf, read, refusalOf, tabs, valuesOf } from './folders.ts';
import { PROGRAM_TABLES } from './program-tables.ts';

const rowsOf = (text: string) =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split('\t'));
const written = (rows: string[][], separator: string) =>
  rows.map((cells) => `${cells.join(separator)}\n`).join('');
/** As R's make.names. */
const rName = (name: string) => `"${name.replace(/^(?![a-z])/i, 'X').replace(/\W/g, '.')}"`;
const numberedRows = (rows: string[][]) => rows.map((cells, row) => [`"${row + 1}"`, ...cells]);

const SAVED: Record<string, (rows: string[][]) => string> = {
  'under a title': (rows) => `Table S1\n\n${written(rows, '\t')}`,
  'with semicolons and decimal commas': (rows) =>
    written(
      rows.map((cells) => cells.map((cell) => cell.replace(/^(-?\d+)\.(\d+)$/, '$1,$2'))),
      ';',
    ),
};
const RENAMED: typeof SAVED = {
  'from write.csv': ([header, ...rows]) =>
    written([['""', ...header.map(rName)], ...numberedRows(rows)], ','),
  'from write.table': ([header, ...rows]) => written([header.map(rName), ...numberedRows(rows)], '\t'),
  'in capitals': ([header, ...rows]) => written([header.map((name) => name.toUpperCase()), ...rows], '\t'),
};

describe.each(Object.entries(PROGRAM_TABLES))(
  '%s',
  (format, { text, values, scale, methods = '', hasOwnFrame }) => {
    const forms = { 'as written': () => text, ...SAVED, ...(!hasOwnFrame && RENAMED) };
    test.each(Object.entries(forms))('%s', async (_, save) => {
      const imported = await read({ 'S1.txt': save(rowsOf(text)) });
      expect(imported.survey.tables[0].format).toBe(format);
      expect(valuesOf(imported)).toEqual(values);
      expect(imported.study.samples.ids).toEqual(['S1', 'S2'].slice(0, Object.values(values)[0].length));
      expect(imported.study.datasets[0].scale).toBe(scale);
      expect(importMethods(imported.receipt)).toContain(methods);
    });
  },
);

describe('FragPipe', () => {
  const { text } = PROGRAM_TABLES['FragPipe combined_protein'];

  test('takes its groups from the annotation file, whose rows are fractions', async () => {
    const annotation = tabs(
      'file|sample|sample_name|condition|replicate',
      'a1.raw|S1|S1|wt|1',
      'a2.raw|S1|S1|wt|1',
      'b.raw|S2|S2|ko|1',
    );
    const imported = await read({ 'combined_protein.tsv': text, 'experiment_annotation.tsv': annotation });
    expect(attributesOf(imported)).toEqual({
      Subject_title: ['S1', 'S2'],
      condition: ['wt', 'ko'],
      replicate: ['1', '1'],
    });
  });

  test('falls back on Intensity where MaxLFQ was not run', async () =>
    expect(valuesOf(await read({ 'p.tsv': text.replace(/[\d.]+\t\d+$/gm, '0.0\t0.0') })).A).toEqual([
      900, 800,
    ]));

  test('TMT reports are read from the reference on', async () => {
    const report = tabs(
      'Index|NumberPSM|ProteinID|MaxPepProb|ReferenceIntensity|S1|S2',
      'A|4|P1|1|20.5|21.5|19.5',
    );
    expect(valuesOf(await read({ 'abundance_gene_MD.tsv': report }))).toEqual({ A: [21.5, 19.5] });
  });
});

test('Spectronaut’s fractions are not taken for replicates unasked', async () => {
  const files = {
    'r.tsv': tabs('R.FileName|R.Fraction|PG.ProteinGroups|PG.Quantity', 'a|1|A|500', 'b|2|A|600'),
  };
  const question = questionOf(await refusalOf(read(files)));
  expect(question?.code).toBe('fractions');
  expect(valuesOf(await read(files, question?.choices[0].action.importChoices))).toEqual({ A: [500, 600] });
});

test('Skyline’s pivoted report adds up areas, and never totals', async () => {
  const report = (quantity: string) => ({
    'r.csv': `Peptide,Precursor Mz,Fragment Ion,S1 ${quantity},S2 ${quantity}\nAAK,400,y3,100,200\nAAK,400,y2,100,200\n`,
  });
  expect(valuesOf(await read(report('Area')))).toEqual({ AAK: [200, 400] });
  expect(valuesOf(await read(report('Total Area')))).toEqual({ AAK: [100, 200] });
});

test('a user’s own controls stay in an Olink table', async () => {
  const table = tabs('SampleID|Sample type|Assay|NPX', 'Control_1|Control|IL6|1.5', 'Case_1|Case|IL6|2.5');
  expect(attributesOf(await read({ 'npx.tsv': table }))['Sample type']).toEqual(['Control', 'Case']);
});

test('MZmine’s modular export', async () => {
  const table =
    'id,area,mz,rt,datafile:S1.mzML:area,datafile:S1.mzML:rt,datafile:S2.mzML:area\n7,900,150.25,1.5,500,1.5,\n';
  expect(valuesOf(await read({ 'f.csv': table }))).toEqual({ 7: [500, NaN] });
});

test('QIIME 2’s metadata gives its columns’ types', async () => {
  const { study } = await read({
    'feature-table.tsv': `# Constructed from biom file\n${PROGRAM_TABLES['QIIME 2 feature table'].text}`,
    'map.tsv': tabs(
      '#SampleID|cage|days',
      '#q2:types|categorical|numeric',
      '# a comment',
      'S1|1|0',
      'S2|2|84',
    ),
  });
  expect(study.samples.attributes.slice(1)).toMatchObject([
    { name: 'cage', type: 'category' },
    { name: 'days', type: 'numeric' },
  ]);
});

test.each([
  ['columns', 'Sample,a,b,c,d\nLabel,0,0,1,1\nAlanine,510.5,620,730,840\nGlycine,51,62,73,84\n'],
  ['rows', 'Sample,Label,Alanine,Glycine\na,0,510.5,51\nb,0,620,62\nc,1,730,73\nd,1,840,84\n'],
])('MetaboAnalyst’s layout with samples in %s', async (_, table) => {
  const imported = await read({ 'peaks.csv': table });
  expect(valuesOf(imported)).toEqual({ Alanine: [510.5, 620, 730, 840], Glycine: [51, 62, 73, 84] });
  expect(attributesOf(imported).Label).toEqual(['0', '0', '1', '1']);
});
