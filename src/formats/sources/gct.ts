/** GenePattern's GCT 1.2, and 1.3, which adds rows about the samples. */
import { formatCount } from '../../common/wording.ts';
import { badFile } from '../problems.ts';
import type { Format } from '../tables/plan.ts';
import { countFilled } from '../text/cells.ts';

const HEADER = 2;
const FILLER = /^(na|-666|)$/i;

export const gct: Format = {
  name: 'GCT',
  describesSamples: true,
  recognises: (sheet) => /^#1\.[23]$/.test(sheet.cells(0)[0]),
  plan({ sheet }) {
    const sizes = sheet.cells(1).join(' ').trim().split(/\s+/).map(Number);
    const [symbols, samples, annotations = 1, mostAttributes = 0] = sizes;
    const header = sheet.cells(HEADER);
    if (sizes.length < 2 || !sizes.every((size) => Number.isInteger(size) && size >= 0))
      badFile(
        sheet.place(1),
        'A GCT file gives its numbers of rows and samples here. Add them, or export the file again.',
      );
    const found = countFilled(header.slice(1 + annotations));
    if (found !== samples)
      badFile(
        sheet.place(1),
        `It announces ${formatCount(samples)} samples, but its header has ${formatCount(found)}. Correct the number, or export the file again.`,
      );
    // Files that were trimmed by hand often announce more rows about the samples than they keep.
    const body = sheet.range(HEADER + 1);
    const isAboutSamples = (record: number): boolean =>
      sheet
        .cells(record)
        .slice(1, 1 + annotations)
        .every((cell) => FILLER.test(cell));
    const surplus = body.length - symbols;
    const attributes =
      surplus >= 0 &&
      surplus < mostAttributes &&
      annotations > 0 &&
      !isAboutSamples(body[surplus]) &&
      body.slice(0, surplus).every(isAboutSamples)
        ? surplus
        : mostAttributes;
    if (surplus !== attributes)
      badFile(
        sheet.place(1),
        `It announces ${formatCount(symbols)} rows, but has ${formatCount(Math.max(0, body.length - attributes))}. If it is cut off, copy it again; if you edited it, correct the number.`,
      );
    return {
      layout: 'symbols-in-rows',
      headerRecord: HEADER,
      header,
      roles: header.map((name, column) =>
        column === 0 ? 'symbol' : column <= annotations ? 'annotation' : name ? 'values' : 'skip',
      ),
      records: body.slice(attributes),
      sampleRows: body.slice(0, attributes).map((record) => ({
        name: sheet.cells(record)[0],
        values: sheet.cells(record).map((cell) => (FILLER.test(cell) ? '' : cell)),
      })),
    };
  },
};
