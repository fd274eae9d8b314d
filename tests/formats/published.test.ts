import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';
import type { Reading } from '../../src/formats/reading.ts';
import { openEntry } from '../../src/formats/source-files.ts';
import inR from '../reference/formats/published.json' with { type: 'json' };
import { hasPublicData, PUBLIC_DATA } from '../support/public-data.ts';
import { attributesOf } from './folders.ts';

const readPublished = (source: string) => readDataFolder(join(PUBLIC_DATA, source), inlineCompute);

describe.skipIf(!hasPublicData)('files as they were published', () => {
  test.each([
    ['rnaseq', 'rnaseq_gse60450', 'counts', 'Status'],
    ['maxquant', 'proteomics_lfqanalyst', 'linear', 'condition'],
    ['diann', 'proteomics_diann', 'linear', ''],
    ['metabolomics', 'metabolomics_cachexia', 'linear', 'Muscle loss'],
    ['geo', 'geo_series_matrix/GSE42872_series_matrix.txt.gz', 'log2', ''],
    ['gct12', 'gct/all_aml_train.gct', 'linear', 'Class'],
    ['gct13', 'gct/modzs_n25x50.gct', 'log2', 'brew_prefix'],
  ] as const)('%s is what R reads', async (key, source, scale, groupColumn) => {
    const imported = await readPublished(source);
    const { sums, ...expected } = inR[key];
    const [{ symbols, matrix }] = imported.study.datasets;
    const { rows, columns, values } = matrix;
    expect({
      rows,
      samples: imported.study.samples.ids,
      missing: imported.receipt.datasets[0].missing,
      symbols: [symbols[0], symbols[(rows >> 1) - 1], symbols[rows - 1]],
      groups: attributesOf(imported)[groupColumn] ?? null,
    }).toEqual(expected);
    expect(imported.study.datasets[0].scale).toBe(scale);
    sums.forEach((sum, column) => {
      const ours = symbols.reduce(
        (total, _, row) => total + (row + 1) * (values[row * columns + column] || 0),
        0,
      );
      expect(Math.abs(ours / sum - 1)).toBeLessThan(1e-12);
    });
  });

  test("a GEO series' groups come from its titles", async () => {
    const { Group } = attributesOf(await readPublished('geo_series_matrix/GSE42872_series_matrix.txt.gz'));
    expect(Group).toEqual(['Control', 'Control', 'Control', 'Vemurafenib', 'Vemurafenib', 'Vemurafenib']);
  });

  test('an empty GEO table says where the counts are', () =>
    expect(readPublished('geo_series_matrix/GSE99709_series_matrix.txt.gz')).rejects.toThrow(
      /empty.*GSE99709_Stat3RNA-Seq-counts.csv.gz/,
    ));

  test('the csv_spectrum cases parse as their JSON says', async () => {
    const spectrum = join(PUBLIC_DATA, 'csv_spectrum');
    const reading = { choices: {}, progress() {}, note() {} } as unknown as Reading;
    const files = readdirSync(join(spectrum, 'csvs'));
    expect(files).toHaveLength(11);
    for (const file of files) {
      const sheet = await openEntry(
        { name: file, file, path: join(spectrum, 'csvs', file) },
        'data',
        reading,
      );
      const [header, ...rows] = sheet.range(0).map((record) => sheet.rawCells(record));
      const records = rows.map((cells) =>
        Object.fromEntries(cells.map((cell, column) => [header[column], cell])),
      );
      expect(records, file).toEqual(
        JSON.parse(readFileSync(join(spectrum, 'json', file.replace('.csv', '.json')), 'utf8')),
      );
    }
  });
});
