import { quoted, quotedList } from '../../../common/wording.ts';
import { answerScale, guessedScale } from '../../../study/cells/answer-scales.ts';
import { evidentOrder } from '../../../study/levels.ts';
import { ask } from '../../../study/questions.ts';

/** The columns share their `answers`, and take one order. */
export function askForOrder(columns: readonly string[], answers: readonly string[]): never {
  const known = answerScale(answers) ?? evidentOrder(answers);
  const levels = known ?? guessedScale(answers);
  const meanings = columns.map((column) => ({ column, meaning: { type: 'ordered' as const, levels } }));
  return ask(
    `In which order do the answers to ${columns.length > 1 ? quotedList(columns, 3) : quoted(columns[0])} run, lowest first? If it is not this one, put the levels in order by editing the column.`,
    {
      code: 'level-order',
      place: { column: columns[0] },
      examples: answers.slice(0, 12),
      choices: [{ label: levels.join(' < '), action: { meanings }, ...(known && { isLikely: true }) }],
    },
  );
}
