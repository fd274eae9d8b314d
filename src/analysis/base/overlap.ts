import { listOf, plural } from '../../common/wording.ts';
import type { Choice, Question } from '../../study/questions.ts';

export function describeSharing(ids: readonly string[]): string {
  return `The groups share ${plural(ids.length, 'sample')} (${listOf(ids)}), and a sample cannot be compared with itself.`;
}

export function overlapQuestion(...others: Choice[]): Question {
  const drop = { label: 'Leave the shared samples out', action: { request: { dropShared: true } } };
  return { code: 'groups-overlap', place: {}, choices: [drop, ...others] };
}
