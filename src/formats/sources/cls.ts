/** GenePattern's CLS: a class for each sample, in the order of the data file's columns. */
import { levelsOf } from '../../study/dataset.ts';
import { plural } from '../../common/wording.ts';
import type { Entry } from '../folder.ts';
import { badFile } from '../problems.ts';
import type { RawAttribute } from '../samples/attributes.ts';
import type { Sheet } from '../text/sheet.ts';

export const isCls = ({ file }: Entry): boolean => /\.cls(\.gz)?$/i.test(file);

const wordsOf = (line: string): string[] => line.split(/\s+/).filter(Boolean);

function classesOf(sheet: Sheet, lines: string[]): string[] {
  const [samples, classes] = wordsOf(lines[0]).map(Number);
  const names = wordsOf((lines[1] ?? '').replace(/^#/, ''));
  const labels = wordsOf(lines.slice(2).join(' '));
  if (
    !lines[1]?.startsWith('#') ||
    labels.length !== samples ||
    names.length !== classes ||
    levelsOf(labels).length > classes
  )
    badFile(
      sheet.place(0),
      'A CLS file has the numbers of samples and classes, then # and the class names, then a class for each sample. These do not agree: correct them.',
    );
  if (labels.every((label) => names.includes(label))) return labels;
  const order = levelsOf(labels);
  const areIndexes = labels.every((label) => /^\d+$/.test(label) && Number(label) < classes);
  // GenePattern takes 0 for the first name; GSEA takes whichever label comes first.
  if (areIndexes && order.some((label, index) => Number(label) !== index))
    badFile(
      sheet.place(2),
      `Its labels do not first appear in the order 0, 1…, and programs then disagree on which is ${names[0]}. Write the class names in place of the numbers.`,
    );
  return labels.map((label) => names[order.indexOf(label)]);
}

export function readCls(sheet: Sheet, dataFile: string, samples: number): RawAttribute[] {
  const file = sheet.name;
  const lines = sheet.range(0).map((record) => sheet.text(record).trim());
  const attributes = /^#numeric$/i.test(lines[0])
    ? lines.flatMap((line, index) =>
        index > 0 && line.startsWith('#')
          ? [{ file, name: line.slice(1).trim(), values: wordsOf(lines[index + 1] ?? '') }]
          : [],
      )
    : [{ file, name: 'Class', values: classesOf(sheet, lines) }];
  const misfit = attributes.find(({ values }) => values.length !== samples);
  if (misfit)
    badFile(
      { file },
      `It describes ${plural(misfit.values.length, 'sample')}, but ${dataFile} has ${samples}. Pick the CLS file that belongs to it.`,
    );
  return attributes;
}
