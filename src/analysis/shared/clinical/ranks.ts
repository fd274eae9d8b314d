import { quotedList } from '../../../common/wording.ts';
import { answerScale, guessedScale } from '../../../study/cells/answer-scales.ts';
import { evidentOrder } from '../../../study/levels.ts';
import { ask, type Choice } from '../../../study/questions.ts';

/** Three answers have six orders, which still fit as buttons. */
const MOST_PERMUTED = 3;

function ordersOf(answers: readonly string[]): string[][] {
  if (answers.length < 2) return [[...answers]];
  return answers.flatMap((first, at) => ordersOf(answers.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}

/** The columns share their `answers`, and take one order. */
export function askForOrder(columns: readonly string[], answers: readonly string[]): never {
  const choiceOf = (levels: string[], prefix = ''): Choice => ({
    label: prefix + levels.join(' < '),
    action: { meanings: columns.map((column) => ({ column, meaning: { type: 'ordered', levels } })) },
  });
  const known = answerScale(answers) ?? evidentOrder(answers);
  const { levels, hasTies } = guessedScale(answers);
  const guesses =
    hasTies && levels.length <= MOST_PERMUTED
      ? ordersOf(levels).map((order) => choiceOf(order))
      : [choiceOf(levels, hasTies ? 'Only a guess: ' : '')];
  return ask(
    `In which order do the answers to ${quotedList(columns, 3)} run, lowest first? For an order that is not here, edit the column.`,
    {
      code: 'level-order',
      place: { column: columns[0] },
      examples: answers.slice(0, 12),
      choices: known ? [{ ...choiceOf(known), isLikely: true }] : guesses,
    },
  );
}
