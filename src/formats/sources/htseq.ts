/** The output of htseq-count: usually one file a sample, with no header, and ending in counters of unassigned reads. */
import { areNumbers } from '../../study/cells/numbers.ts';
import { badFile } from '../problems.ts';
import { withoutRecords, type Format } from '../tables/plan.ts';

const COUNTER = /^_{0,2}(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)$/;
const ENDING = /([._-](htseq|counts?))*(\.(txt|tsv|tab|csv))?(\.gz)?$/i;

export const htseq: Format = {
  name: 'HTSeq',
  // Someone may have added a row of totals.
  recognises: (sheet) => [1, 2].some((back) => COUNTER.test(sheet.cells(sheet.count - back)[0] ?? '')),
  async plan(file) {
    const { sheet } = file;
    const first = sheet.cells(0);
    const rows = sheet.sample(sheet.range(1));
    const isFilled = first.map((cell, column) => cell !== '' || rows.some((cells) => cells[column]));
    const holdsCounts = first.map(
      (_, column) => column > 0 && isFilled[column] && areNumbers(rows.map((cells) => cells[column])),
    );
    const samples = holdsCounts.filter(Boolean).length;
    const hasHeader =
      first[0] === '' ||
      /^(gene|symbol|id|feature)[_ ]?(id)?$/i.test(first[0]) ||
      !areNumbers(first.filter((_, column) => holdsCounts[column]));
    if (!hasHeader && samples > 1)
      badFile(
        { file: sheet.name },
        `It has ${samples} columns of counts and no header. Add a first row that names the samples.`,
      );
    const sample = sheet.name.replace(ENDING, '');
    const header = hasHeader
      ? first
      : first.map((_, column) =>
          holdsCounts[column] ? sample : column === 0 ? 'Gene' : `Attribute ${column}`,
        );
    return {
      layout: 'symbols-in-rows',
      headerRecord: hasHeader ? 0 : -1,
      header,
      roles: header.map((_, column) =>
        column === 0 ? 'symbol' : holdsCounts[column] ? 'values' : isFilled[column] ? 'annotation' : 'skip',
      ),
      records: await withoutRecords(
        file,
        sheet.range(Number(hasHeader)),
        0,
        (symbol) => COUNTER.test(symbol),
        'that count unassigned reads',
      ),
      scale: { scale: 'counts', reason: 'HTSeq writes sequencing counts' },
    };
  },
};
