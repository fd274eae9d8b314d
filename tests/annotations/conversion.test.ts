import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { convertIds } from '../../src/analysis/base/genes/convert.ts';
import { parsePlatform } from '../../src/analysis/base/genes/platform.ts';
import { parseGmt } from '../../src/formats/annotations/gmt.ts';
import { readUserPack } from '../../src/formats/annotations/user-file.ts';
import { scratchFolder } from '../support/engine.ts';
import { bundledLibrary, libraryWith } from '../support/genes.ts';
import { rowsOf } from '../support/study.ts';

const TP53 = { ensembl_gene_id: 'ENSG00000141510', symbol: 'TP53', entrez_id: '7157' };
const convert = (...ids: string[]) => rowsOf(convertIds(ids, bundledLibrary).table);

test.each([
  ...['TP53', 'tp53', '7157', 'ENSG00000141510.18', 'NM_000546.6', 'NP_000537'],
  ...['P04637', 'P04637-2', 'sp|P04637|P53_HUMAN', 'P04637;P04637-3;Z9ZZZ9'],
])('%s is TP53', (id) => {
  expect(convert(id)).toMatchObject([{ id, status: 'mapped', ...TP53 }]);
});

test('aliases are marked, and ambiguous and unknown ids are listed without a gene', () => {
  const { table, summary } = convertIds(
    ['P2RY12', 'HER2', 'p38', '', 'nonsense', 'P04637;P02768'],
    bundledLibrary,
  );
  expect(rowsOf(table)).toMatchObject([
    { status: 'mapped', symbol: 'P2RY12' },
    { status: 'alias', symbol: 'ERBB2' },
    { status: 'ambiguous', symbol: '', candidates: expect.stringContaining('MAPK14') },
    { status: '' },
    { status: 'unmapped', symbol: '' },
    { status: 'ambiguous', ensembl_gene_id: '', candidates: 'TP53 ENSG00000141510;ALB ENSG00000163631' },
  ]);
  expect(summary).toMatch(
    /human gene symbols: 2 of 5 mapped to one gene \(1 by an alias\), 2 were ambiguous and 1 unknown/,
  );
});

test('the species is told from the ids', () => {
  expect(convert('Trp53', 'Alb')[0].ensembl_gene_id).toBe('ENSMUSG00000059552');
  expect(convert('Tp53', 'Alb', 'RT1-A2')[0].ensembl_gene_id).toMatch(/^ENSRNOG/);
  expect(convert('ENSRNOG00000047466')[0].symbol).toBe('Bdnf');
  expect(() => convertIds(['ENSMUSG00000059552'], bundledLibrary, 'rat')).toThrow(
    /No rat genes.*mouse Ensembl/,
  );
});

test('a GEO platform table converts its probes, even those that look like Entrez ids', async () => {
  const file = join(scratchFolder(), 'GPL1.txt.gz');
  const lines = [
    '#ID = Affymetrix transcript cluster id',
    'ID\tGB_LIST\tgene_assignment',
    '8012257\tNM_000546\tNM_000546 // TP53 // tumor protein p53 // 17p13.1 // 7157 /// NM_1 // TP53 // the same // 17 // 7157',
    '8095628\t\tNM_2 // ALB // albumin // 4 // 213 /// NM_3 // AFP // alpha-fetoprotein // 4 // 174',
    '7892501\t\t---',
  ];
  writeFileSync(file, gzipSync(lines.join('\r\n')));
  const { library } = libraryWith(await readUserPack(file, 'platform'));
  const { table, summary } = convertIds(['8012257', '8095628', '7892501'], library);
  expect(rowsOf(table)).toMatchObject([TP53, { status: 'ambiguous' }, { status: 'unmapped' }]);
  expect(summary).toContain('through “GPL1”');
  expect(rowsOf(convertIds(['7157'], library).table)).toMatchObject([TP53]);
});

test('files of another kind are refused with their place', () => {
  expect(() => parsePlatform('a.txt', ['ID\tSequence', '1\tACGT'])).toThrow(
    /a\.txt is no GEO platform table/,
  );
  expect(() => parseGmt('a.gmt', ['# sets', 'A,about,G1,G2'])).toThrow(/a\.gmt, line 2/);
  expect(() => parseGmt('a.gmt', ['A\t\tG1', 'A\t\tG2'])).toThrow(
    /two different sets called “A”, on lines 1 and 2/,
  );
  expect(() => parseGmt('a.gmt', ['A\tG1'])).toThrow(/holds no gene set/);
});
