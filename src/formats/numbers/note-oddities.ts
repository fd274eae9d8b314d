import { plural, quoted, quotedList } from '../../common/wording.ts';
import { type Reading, dataFileChoices } from '../reading.ts';
import type { Sheet } from '../text/sheet.ts';
import type { Effect } from '../receipt.ts';
import type { Oddity, Tally } from './columns-kernel.ts';
import type { Oddities, Wanted } from './scan-columns.ts';

export function noteOddities(sheet: Sheet, wanted: Wanted, oddities: Oddities, reading: Reading): void {
  const say = (
    oddity: Oddity,
    kind: 'coerced' | 'warning',
    words: (tally: Tally, first: string) => string,
    effect?: Effect,
  ): void => {
    const tally = oddities.get(oddity);
    if (tally)
      reading.note(
        kind,
        sheet.name,
        words(tally, `first in row ${sheet.records.rows[wanted.records[tally.index]]}`),
        effect && { effect },
      );
  };
  const cells = ({ count, spellings }: Tally): string =>
    `${plural(count, 'cell')} with ${quotedList(spellings)}`;
  say('missing', 'coerced', (tally) => `Read as missing: ${cells(tally)}.`);
  say(
    'below-limit',
    'coerced',
    (tally) => `Below the limit of detection, and read as missing: ${cells(tally)}.`,
    { clause: 'values below the limit of detection were treated as missing' },
  );
  say(
    'not-finite',
    'warning',
    (tally, first) => `Infinite or failed in a formula, and read as missing: ${cells(tally)}, ${first}.`,
  );
  const [sure, doubtful] = [oddities.get('thousands'), oddities.get('doubtful-thousands')];
  say(
    'thousands',
    'coerced',
    ({ count, text }) =>
      `Thousands marks were dropped from ${plural(count + (doubtful?.count ?? 0), 'number')}, such as ${quoted(text)}.`,
  );
  const isChosen = dataFileChoices(reading.choices, sheet.name).decimal !== undefined;
  if (!sure)
    say(
      'doubtful-thousands',
      isChosen ? 'coerced' : 'warning',
      ({ count, text }, first) =>
        `${quoted(text)} was read as ${text.replace(/[.,]/, '')}, with a thousands mark (${plural(count, 'such number')}, ${first}).${isChosen ? '' : ' Check that it is no decimal mark.'}`,
    );
  say(
    'short-row',
    'warning',
    ({ count }, first) => `Padded with missing values: ${plural(count, 'short row')}, ${first}.`,
  );
  say(
    'long-row',
    'warning',
    ({ count }, first) =>
      `Extra empty cells were ignored at the end of ${plural(count, 'row')}, ${first}. Check that no value there has moved to the right.`,
  );
}
