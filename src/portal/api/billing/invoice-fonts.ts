/** The fonts that spell an invoice's names and addresses, whatever their script. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import subsetFont from 'subset-font';

const require = createRequire(import.meta.url);

// PDF's built-in fonts cannot spell Polish, Greek or Russian names.
export const REGULAR = require.resolve('@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf');
export const BOLD = require.resolve('@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf');

type Region = 'sc' | 'jp' | 'kr';

/** Noto Sans comes in about a hundred files a region, and `unicode.json` says what each holds. */
function filesFor(region: Region, point: number): string[] {
  const family = `noto-sans-${region}`;
  const slices = require(`@fontsource-variable/${family}/unicode.json`) as Record<string, string>;
  const covers = (range: string): boolean => {
    const [first, last = first] = range.replace('U+', '').split('-');
    return point >= parseInt(first, 16) && point <= parseInt(last, 16);
  };
  return Object.keys(slices)
    .filter((slice) => slices[slice].split(',').some(covers))
    .map((slice) => slice.replace(/[[\]]/g, ''))
    .map((slice) =>
      require.resolve(`@fontsource-variable/${family}/files/${family}-${slice}-wght-normal.woff2`),
    );
}

/** The three regions write many of the same characters differently. */
function regionsFor(text: string): Region[] {
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]|日本|Japan/iu.test(text)) return ['jp', 'sc', 'kr'];
  return /\p{Script=Hangul}/u.test(text) ? ['kr', 'sc', 'jp'] : ['sc', 'jp', 'kr'];
}

export interface Fallback {
  file: string;
  /** Only the characters that are needed, at the regular weight. */
  font: Buffer;
  characters: string[];
}

/** Fonts for the characters of `text` that the invoice's own font lacks. */
export async function fallbacksFor(text: string): Promise<Fallback[]> {
  const opened = new Map<string, Font>();
  const has = (file: string, point: number): boolean => {
    if (!opened.has(file)) opened.set(file, create(readFileSync(file)) as Font);
    return opened.get(file)?.hasGlyphForCodePoint(point) ?? false;
  };
  const regions = regionsFor(text);
  const byFile = Map.groupBy(new Set(text.replaceAll('\n', '')), (character) => {
    const point = character.codePointAt(0) ?? 0;
    if (has(REGULAR, point)) return undefined;
    return regions.flatMap((region) => filesFor(region, point)).find((file) => has(file, point));
  });
  const fallbacks: Fallback[] = [];
  for (const [file, characters] of byFile) {
    if (file === undefined) continue;
    const options = { targetFormat: 'sfnt', variationAxes: { wght: 400 } } as const;
    const font = await subsetFont(readFileSync(file), characters.join(''), options);
    fallbacks.push({ file, font, characters });
  }
  return fallbacks;
}
