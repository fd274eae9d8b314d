import { inlineCompute, type Compute } from '../../../src/common/compute.ts';
import type { Library } from '../../../src/analysis/base/genes/pack.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import type { Output } from '../../../src/analysis/results/result.ts';
import { runAnalysis } from '../../../src/analysis/analyses/run-analysis.ts';
import { setsContent } from '../../../src/formats/annotations/encode.ts';
import { bundledLibrary, libraryWith } from '../../support/genes.ts';
import { readRecorded } from '../../support/recorded.ts';
import { requestOf, rowsOf, studyOf, tableOf } from '../../support/study.ts';

interface Answers {
  tested: number;
  up: string[];
  list: string[];
  universe: string[];
  goana: { id: string[]; size: number[]; overlap: number[]; p: number[] };
  ranking: { symbols: string[]; scores: number[] };
  gsea: { genes: string[]; es: number; nes: number; p: number; draws: number }[];
  tails: { overlap: number; marked: number; drawn: number; total: number; p: number }[];
}

export const R = readRecorded<Answers>('enrichment/answers.json');

const study = studyOf({ X: [1, 2] });

export function run(
  analysis: string,
  parameters: ParameterValues,
  library: Library = bundledLibrary,
  compute: Compute = inlineCompute,
) {
  return runAnalysis(study, requestOf(study, analysis, { parameters }), compute, library);
}

export function enrich(
  symbols: string[],
  tested: string[],
  parameters: ParameterValues = {},
  library?: Library,
) {
  return run('enrich', { list: [{ name: 'Hits', symbols, tested }], ...parameters }, library);
}

export function ownSets(sets: Record<string, string[]>) {
  const content = setsContent(Object.entries(sets).map(([id, genes]) => ({ id, name: id, genes })));
  return libraryWith({
    source: 'gmt',
    title: 'Mine',
    release: 'mine.gmt',
    date: '2026',
    credit: '',
    ...content,
  });
}

export const rowsIn = (output: Output, id: string) => rowsOf(tableOf(output, id));

export const termsById = (output: Output) => new Map(rowsIn(output, 'terms').map((row) => [row.id, row]));

export const numbered = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => `x${from + index}`);
