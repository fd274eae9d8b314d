import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Study } from '../../src/study/dataset.ts';
import { NO_EDITS, withMeanings } from '../../src/study/edits.ts';
import { understand } from '../../src/study/understand.ts';
import type { AnalysisRequest } from '../../src/analysis/base/request.ts';
import { requestOf, type Choice } from '../support/study.ts';

/** One run of an analysis whose exported R script must give the same tables. */
export interface Case {
  name: string;
  /** Called only when the case runs. */
  prepare(analysis: string): Promise<{ study: Study; request: AnalysisRequest }>;
}

/**
 * `cases/<analysis id>.ts` exports `CASES`:
 *
 *     export const CASES = [
 *       caseOf('paired', smallStudy, { by: 'Group', levels: ['A', 'B'], parameters: { paired: true } }),
 *     ];
 *
 * `choice` may also hold any field of a request, such as `groups` or `exclusions`. To run one analysis's cases:
 *
 *     STARS_SLOW_TESTS=1 npx vitest run tests/cross-check -t '^compare '
 *
 * The script must return every table with its rows in Stars' order, and every number and symbol column.
 * Other text columns are compared if it returns them; NA stands for an empty cell. Tukey's columns
 * say `tolerance` in their definition. With STARS_KEEP_PACKS=FOLDER the packs stay there, to run by hand.
 */
export function caseOf(
  name: string,
  makeStudy: () => Study | Promise<Study>,
  choice: Choice &
    Partial<Pick<AnalysisRequest, 'groups' | 'within' | 'exclusions' | 'dropShared' | 'dataType'>> = {},
): Case {
  return {
    name,
    async prepare(analysis) {
      const study = understand(await makeStudy(), withMeanings(NO_EDITS, choice.meanings ?? []));
      const request = requestOf(study, analysis, choice);
      const { groups = request.groups, exclusions = [], within, dropShared, dataType } = choice;
      return { study, request: { ...request, groups, within, exclusions, dropShared, dataType } };
    },
  };
}

export async function casesOf(analysis: string): Promise<Case[]> {
  const file = join(import.meta.dirname, 'cases', `${analysis}.ts`);
  return existsSync(file) ? ((await import(file)) as { CASES: Case[] }).CASES : [];
}
