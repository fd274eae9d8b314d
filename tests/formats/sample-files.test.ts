import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { importMethods } from '../../src/formats/import-methods.ts';
import { questionOf } from '../../src/study/questions.ts';
import { attributesOf, notesOf, read, refusalOf, tabs, valuesOf, type Files } from './folders.ts';

const questionAbout = async (files: Files) => questionOf(await refusalOf(read(files)));

const salmon = (a: number) =>
  tabs(
    'Name|Length|EffectiveLength|TPM|NumReads',
    `ENST01.2|9|7|1|${a}`,
    'ENST02.1|9|7|2|0.5',
    'ENST03.1|9|7|3|7',
    'ENST04.1|9|7|4|9',
  );
const star = (forward: number, reverse: number) =>
  tabs(
    'N_unmapped|9|9|9',
    'N_multimapping|5|5|5',
    'N_noFeature|7|7|7',
    'N_ambiguous|1|0|1',
    `A|${forward + reverse}|${forward}|${reverse}`,
    'B|0|0|0',
  );
const genes = (first: number, count = 25) =>
  tabs(...Array.from({ length: count }, (_, row) => `G${row}|${first + row}`));

describe('Salmon’s folders', () => {
  const folders = {
    'quants/wt_quant/quant.sf': salmon(100),
    'quants/ko_quant/quant.sf.gz': gzipSync(salmon(200)),
  };

  test('are samples, which a table under any name describes', async () => {
    const imported = await read({ ...folders, 'mice.csv': 'mouse,diet\nwt,chow\nko,fat\n' });
    expect(imported.study.samples.ids).toEqual(['wt', 'ko']);
    expect(valuesOf(imported)['ENST01.2']).toEqual([100, 200]);
    expect(attributesOf(imported).diet).toEqual(['chow', 'fat']);
  });

  test.each([
    ['tx2gene.csv', 'TXNAME,GENEID\nENST01.2,A\nENST02.1,A\nENST03.1,B\n'],
    ['t2g.txt', tabs('ENST01|A|a', 'ENST02|A|a', 'ENST03|B|b')],
    ['mart_export.txt', tabs('Gene stable ID|Transcript stable ID', 'A|ENST01', 'A|ENST02', 'B|ENST03')],
  ])('are summed to genes by %s', async (name, map) => {
    const imported = await read({ ...folders, [name]: map });
    expect(valuesOf(imported)).toEqual({ A: [200.5, 100.5], B: [7, 7] });
    expect(imported.receipt.files.map((file) => file.name)).toContain(name);
    expect(importMethods(imported.receipt)).toMatch(
      /1 transcript that .* was left out; transcripts were summed to genes/,
    );
    expect(
      (await read({ ...folders, [name]: map }, { transcriptMap: '' })).study.datasets[0].symbols,
    ).toHaveLength(4);
  });

  test('stay transcripts under the map of another reference', async () => {
    const files = { ...folders, 'tx2gene.csv': 'NM_1,A\nNM_2,A\n' };
    expect(notesOf(await read(files))).toMatch(/warning: The rows stay transcripts/);
    await expect(read(files, { transcriptMap: 'tx2gene.csv' })).rejects.toThrow(/a column of transcripts/);
  });

  test('beside STAR’s files are asked about', async () => {
    const files = {
      ...folders,
      'wtReadsPerGene.out.tab': star(50, 50),
      'koReadsPerGene.out.tab': star(60, 60),
    };
    const choices = (await questionAbout(files))?.choices ?? [];
    expect(choices.map(({ label }) => label)).toEqual(['Read the 2 STAR files', 'Read the 2 Salmon files']);
    expect(valuesOf(await read(files, choices[0].action.importChoices)).A).toEqual([120, 100]);
  });
});

test('RSEM’s genes go before its isoforms', async () => {
  const files = ['a', 'b'].flatMap((sample) => [
    [
      `${sample}.genes.results`,
      tabs('gene_id|transcript_id(s)|effective_length|expected_count', 'A|T1,T2|7|300'),
    ],
    [
      `${sample}.isoforms.results`,
      tabs('transcript_id|gene_id|effective_length|expected_count', 'T1|A|7|100', 'T2|A|7|200'),
    ],
  ]);
  expect(valuesOf(await read(Object.fromEntries(files) as Files))).toEqual({ A: [300, 300] });
});

describe('STAR’s strand', () => {
  const pair = (a: string, b: string) => ({ 'a_ReadsPerGene.out.tab': a, 'b_ReadsPerGene.out.tab': b });

  test.each([
    [52, 48, 100],
    [97, 3, 97],
    [4, 96, 96],
  ])('with %i reads forward and %i reversed gives %i', async (forward, reverse, count) =>
    expect(valuesOf(await read(pair(star(forward, reverse), star(forward, reverse)))).A).toEqual([
      count,
      count,
    ]),
  );

  test.each([
    ['is weak', pair(star(30, 70), star(30, 70))],
    ['differs between samples', pair(star(50, 50), star(2, 98))],
  ])('is asked where it %s', async (_, files) => {
    const question = await questionAbout(files);
    expect(question?.code).toBe('strand');
    expect(valuesOf(await read(files, question?.choices[0].action.importChoices)).A).toEqual([100, 100]);
  });

  test('is found in a file with trailing tabs and a total', async () =>
    expect(
      valuesOf(await read({ 'a.tab': `${star(2, 98)}Total\t122\t23\t120\n`.replaceAll('\n', '\t\n') })),
    ).toEqual({ A: [98], B: [0] }));

  test('is found under the GDC’s header', async () => {
    const table = tabs(
      '# gene-model: GENCODE v36',
      'gene_id|gene_name|unstranded|stranded_first|stranded_second|tpm_unstranded',
      'N_unmapped||9|9|9|',
      'N_ambiguous||1|1|1|',
      'E1|A|100|2|98|3.5',
    );
    expect(valuesOf(await read({ 'a.tsv': table }))).toEqual({ E1: [98] });
  });

  test('is not sought among three merged samples, whose counters go wherever they are', async () => {
    const rows = ['N_unmapped|9|8|7', 'N_ambiguous|1|2|3', 'A|100|2|98', 'Z|5|6|7'];
    for (const sorted of [rows, rows.toSorted()])
      expect(valuesOf(await read({ 'counts.tsv': tabs('Gene|a|b|c', ...sorted) }))).toEqual({
        A: [100, 2, 98],
        Z: [5, 6, 7],
      });
  });
});

describe('files of genes and counts', () => {
  const files = { 'a.htseq.out': genes(100), 'nontarget.htseq.out': genes(200), 'c.htseq.out': genes(300) };

  test('keep their first gene, and match a table that lists the files', async () => {
    const imported = await read({
      ...files,
      'design.txt': tabs('file|arm', 'counts/nontarget.htseq.out|x', 'counts/a.htseq.out|y'),
    });
    expect(valuesOf(imported).G0).toEqual([200, 100]);
    expect(notesOf(imported)).toMatch(/warning: Left out, since design.txt has no such sample: “c”/);
  });

  test('may each be in a folder of their own', async () => {
    const imported = await read({
      'a/counts.txt': genes(100),
      'b/counts.txt': genes(200),
      'c/counts.txt': genes(300),
    });
    expect([imported.study.samples.ids, valuesOf(imported).G0]).toEqual([
      ['a', 'b', 'c'],
      [100, 200, 300],
    ]);
  });

  test('may be in another order', async () => {
    const reversed = tabs(...genes(300).trim().split('\n').reverse());
    expect(valuesOf(await read({ ...files, 'c.htseq.out': reversed })).G1).toEqual([101, 301, 201]);
  });

  test('are refused where one is empty or cut off', async () => {
    await expect(read({ ...files, 'd.htseq.out': '' })).rejects.toThrow(/^d.htseq.out: It is empty/);
    await expect(read({ ...files, 'd.htseq.out': genes(1, 3) })).rejects.toThrow(/^d.htseq.out: /);
    expect((await questionAbout({ ...files, 'd.htseq.out': genes(1, 22) }))?.choices[0].label).toBe(
      'Leave out d.htseq.out',
    );
  });
});
