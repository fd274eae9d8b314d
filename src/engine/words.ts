import { groupsBehind, type AnalysisRequest } from '../analysis/base/request.ts';
import { StarsError } from '../common/errors.ts';
import { inWords, OMICS_WORDS, wordsFor, type Words } from '../study/words.ts';
import type { Session } from './session.ts';
import type { Study } from '../study/dataset.ts';
import type { Project } from '../workspace/document.ts';

/** A request may have groups and reasons that its project no longer has. */
export function wordsOf(study: Study, sources: readonly (Project | AnalysisRequest)[], sole?: string): Words {
  const own = sources.flatMap((source) => [
    ...('configuration' in source ? source.configuration.groups : groupsBehind(source)).map(
      ({ name }) => name,
    ),
    ...[...source.exclusions, ...(source.edits?.excluded ?? [])].map(({ reason }) => reason),
  ]);
  return wordsFor(study, own, sole);
}

/** Only these ask something of the study: the rest are about files, licences and the like. */
const ABOUT_THE_STUDY = /^(analysis|result|symbols|groups?|study|preparation|table)\./;

export function refusalInWords(error: unknown, method: string, session: Session): unknown {
  const isRefusal =
    error instanceof StarsError && ['bad-input', 'question', 'too-large'].includes(error.code);
  if (
    !isRefusal ||
    !ABOUT_THE_STUDY.test(method) ||
    !session.isOpen ||
    !session.workspace.document.activeProjectId
  )
    return error;
  const words = wordsOf(session.study, [session.project]);
  return words === OMICS_WORDS
    ? error
    : new StarsError(error.code, words(error.message), inWords(error.details, words));
}
