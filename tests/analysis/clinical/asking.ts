import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runAnalysis } from '../../../src/analysis/analyses/run-analysis.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import type { AnalysisRequest } from '../../../src/analysis/base/request.ts';
import { inlineCompute } from '../../../src/common/compute.ts';
import type { Study } from '../../../src/study/dataset.ts';
import { designOf } from '../../../src/study/design.ts';
import { NO_EDITS, withMeanings } from '../../../src/study/edits.ts';
import { questionOf, type Choice } from '../../../src/study/questions.ts';
import { understand } from '../../../src/study/understand.ts';
import { readDataFolder } from '../../../src/formats/data-folder.ts';
import { refusalOf } from '../../formats/folders.ts';
import { readRecorded } from '../../support/recorded.ts';
import { requestOf, type Choice as Options } from '../../support/study.ts';

/** See tests/reference/meanings/record.R. */
export const TRIAL = readFileSync(join(import.meta.dirname, '../../reference/meanings/trial.csv'), 'utf8');
export const R = readRecorded<Record<string, number | number[]> & { albumin: Record<string, number> }>(
  'meanings/answers.json',
);

export async function sheet(text = TRIAL): Promise<Study> {
  const folder = mkdtempSync(join(tmpdir(), 'stars-test-'));
  try {
    writeFileSync(join(folder, 'trial.csv'), text);
    return (await readDataFolder(folder, inlineCompute)).study;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A request that takes the answers to its questions as the window does. */
export class Job {
  private readonly asRead: Study;
  request: AnalysisRequest;

  constructor(asRead: Study, analysis: string, parameters: ParameterValues, options: Options = {}) {
    this.asRead = asRead;
    const edits = withMeanings(NO_EDITS, options.meanings ?? []);
    const study = understand(asRead, edits);
    this.request = {
      ...requestOf(study, analysis, { ...options, parameters }),
      edits,
      design: designOf(study.samples),
    };
  }

  run() {
    return runAnalysis(understand(this.asRead, this.request.edits ?? NO_EDITS), this.request, inlineCompute);
  }

  async question(code: string) {
    const question = questionOf(await refusalOf(this.run()));
    expect(question?.code).toBe(code);
    return question!;
  }

  take({ action: { parameters, request, meanings = [] } }: Choice) {
    this.request = {
      ...this.request,
      ...request,
      parameters: { ...this.request.parameters, ...parameters },
      edits: withMeanings(this.request.edits ?? NO_EDITS, meanings),
    };
    return this;
  }

  async answer(code: string, label: RegExp) {
    const { choices } = await this.question(code);
    expect(choices.map((choice) => choice.label)).toContainEqual(expect.stringMatching(label));
    return this.take(choices.find((choice) => label.test(choice.label))!).run();
  }
}
