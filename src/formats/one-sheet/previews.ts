import { plural } from '../../common/wording.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { importChoice } from '../problems.ts';
import type { Reading } from '../reading.ts';
import type { Sheet } from '../text/sheet.ts';
import type { Header } from './headers.ts';

/** Qualtrics' types of response, as words and as numbers. */
const TRIAL_STATUS = /^((offline )?survey (preview( spam)?|test)|1|2|9|17)$/i;
const TRIAL_CHANNEL = /^(preview|test)$/i;

/** Qualtrics exports what the survey's author entered in its preview, and its own test answers, among the real ones. */
export function withoutPreviews(sheet: Sheet, header: Header, records: number[], reading: Reading): number[] {
  const keys = header.columns.map(({ name }) => nameKey(name));
  if (!['responseid', 'startdate', 'finished'].every((key) => keys.includes(key))) return records;
  const [status, channel] = ['status', 'distributionchannel'].map((key) => keys.indexOf(key));
  const real = records.filter((record) => {
    const cells = sheet.cells(record);
    return !TRIAL_STATUS.test(cells[status] ?? '') && !TRIAL_CHANNEL.test(cells[channel] ?? '');
  });
  if (real.length === records.length || reading.choices.keepPreviews) return records;
  if (real.length === 0) {
    reading.note(
      'warning',
      sheet.name,
      'Qualtrics marks every response as a preview or a test. All were kept.',
    );
    return records;
  }
  reading.note(
    'skipped',
    sheet.name,
    `Left out ${plural(records.length - real.length, 'response')} that Qualtrics marks as a preview or a test.`,
    { choices: [importChoice('Keep them', { keepPreviews: true })] },
  );
  return real;
}
