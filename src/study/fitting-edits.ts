/** Which edits of cells still apply: a new import may have removed a row, or changed the value that was corrected. */
import { plural, quoted } from '../common/wording.ts';
import { describePlace, type ExcludedValue, type TypedCell } from './edits.ts';
import { placesIn } from './remembered.ts';

export type CellEdit = TypedCell | ExcludedValue;

export interface Misfit {
  text: string;
  /** The column or symbol that it concerns. */
  column: string;
  /** Of a formula: the text without its column. */
  cause?: string;
  /** Where one cell's edit was not applied. */
  edit?: CellEdit;
}

/** With the index of its sample. */
export type Placed<Edit> = Edit & { sample: number };

export function areSameCell(one: string, other: string): boolean {
  return one === other || (one !== '' && other !== '' && Number(one) === Number(other));
}

export function misfitOf(edit: CellEdit, why: string): Misfit {
  const what =
    'text' in edit ? `The value typed for ${describePlace(edit)}` : `The exclusion of ${describePlace(edit)}`;
  return { text: `${what} was not applied: ${why}.`, column: edit.column, edit };
}

const MOST_DESCRIBED = 20;

export function describeMisfits(misfits: readonly Misfit[]): string[] {
  const texts = misfits.slice(0, MOST_DESCRIBED).map(({ text }) => text);
  const others = misfits.length - texts.length;
  return others > 0
    ? [...texts, `${plural(others, 'more edit does', 'more edits do')} not fit the data.`]
    : texts;
}

/** `inFile` gives the ways of writing what the file has for a sample, its own first. The others go to `misfits`. */
export function fitting<Edit extends CellEdit>(
  edits: readonly Edit[],
  ids: readonly string[],
  inFile: (sample: number) => string[],
  misfits: Misfit[],
): Placed<Edit>[] {
  return edits.flatMap((edit) => {
    const sample = placesIn(ids).get(edit.row);
    if (sample === undefined) {
      misfits.push(misfitOf(edit, 'the data has no such row'));
      return [];
    }
    const now = inFile(sample);
    if (now.some((text) => areSameCell(text, edit.was))) return { ...edit, sample };
    const shown = (text: string): string => (text === '' ? 'nothing' : quoted(text));
    const isMended = 'text' in edit && now.some((text) => areSameCell(text, edit.text));
    if (!isMended)
      misfits.push(misfitOf(edit, `the data had ${shown(edit.was)} there, and now has ${shown(now[0])}`));
    return [];
  });
}
