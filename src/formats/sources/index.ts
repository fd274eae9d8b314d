import { qpcrResults } from '../bench/qpcr.ts';
import { plainTable } from '../tables/plain-table.ts';
import type { DataFile, Format } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';
import { diaNnMatrix, diaNnReport } from './dia-nn.ts';
import { featureCounts } from './feature-counts.ts';
import { gct } from './gct.ts';
import { geoSeriesMatrix } from './geo-series-matrix.ts';
import { htseq } from './htseq.ts';
import { maxQuant } from './maxquant.ts';

const FORMATS: readonly Format[] = [
  gct,
  geoSeriesMatrix,
  featureCounts,
  htseq,
  maxQuant,
  diaNnReport,
  diaNnMatrix,
  qpcrResults,
];

export function knownFormat(sheet: Sheet): Format | undefined {
  return FORMATS.find((format) => format.recognises(sheet));
}

/** To choose a layout or a header row is to ask for a plain table. */
export function formatOf({ sheet, choices }: DataFile): Format {
  return (choices.layout || choices.headerRow ? undefined : knownFormat(sheet)) ?? plainTable;
}

/** A program's table under a title has been edited, so its values may no longer be what the program writes. */
export function noteEditedFormat({ sheet, reading }: DataFile, headerRecord: number): void {
  const format = FORMATS.find((one) => one.recognises(sheet, headerRecord) && !one.recognises(sheet));
  if (format)
    reading.note(
      'warning',
      sheet.name,
      `It has the columns of ${format.name}, but rows above them, so it was read as a plain table: that program’s rules for filtering rows, for zeros and for the scale were not applied. If the values are as the program wrote them, remove the rows above the header.`,
    );
}
