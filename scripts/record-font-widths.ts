// Records Arimo's advance widths, so that figures lay out their text alike with and without a canvas.
import { writeFileSync } from 'node:fs';
import PDFDocument from 'pdfkit';
import { FONT_FILES } from '../src/engine/exports/figures/fonts.ts';

/** Latin, Greek, Cyrillic, punctuation with superscripts and subscripts, and signs. */
const RANGES = [
  [0x20, 0x7e],
  [0xa0, 0xac],
  [0xae, 0x17f],
  [0x391, 0x3a1],
  [0x3a3, 0x3c9],
  [0x410, 0x44f],
  [0x2010, 0x2026],
  [0x2074, 0x208e],
  [0x2190, 0x2194],
  [0x2212, 0x2212],
  [0x2264, 0x2265],
];

const characters = RANGES.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset)),
);

function widthsOf(file: string): string {
  const document = new PDFDocument().font(file).fontSize(1000);
  return characters.map((character) => Math.round(document.widthOfString(character))).join(' ');
}

const table = {
  characters: characters.join(''),
  regular: widthsOf(FONT_FILES.normal),
  bold: widthsOf(FONT_FILES.bold),
};
writeFileSync(
  new URL('../src/figures/text/arimo-widths.ts', import.meta.url),
  `// Written by scripts/record-font-widths.ts. Widths are in thousandths of the font size.\n// prettier-ignore\nexport const ARIMO = ${JSON.stringify(table, null, 2)};\n`,
);
