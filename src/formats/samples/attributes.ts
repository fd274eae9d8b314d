import { quoted } from '../../common/wording.ts';
import { areNumbers, isNumber, type Decimal } from '../../study/cells/numbers.ts';
import type { Attribute } from '../../study/dataset.ts';
import { chosenFor } from '../../study/lookup.ts';
import { withoutBlanks, type AttributeType } from '../../study/meaning.ts';
import { typedColumn } from '../../study/typing.ts';
import type { FileChoices } from '../choices.ts';
import { badFile } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { tidy } from '../text/cells.ts';
import type { Sheet } from '../text/sheet.ts';

/** What one file says about each sample, still as text. */
export interface RawAttribute {
  file: string;
  name: string;
  values: string[];
  /** The mark to take where the numbers do not show theirs. */
  decimal?: Decimal;
  /** What a survey's layout or its answers show. */
  label?: string;
  type?: AttributeType;
  levels?: string[];
  missing?: string[];
  /** What the file says that its numbers are. */
  holds?: 'amounts' | 'categories';
}

/** For `RawAttribute.decimal`. Semicolons separate where decimals have commas. */
export function expectedDecimal(sheet: Sheet, choices: FileChoices | undefined): Decimal | undefined {
  return choices?.decimal ?? (sheet.separator === 'semicolon' ? 'comma' : undefined);
}

/** A column's cells, with what an SPSS or Stata file says of them. */
export function sheetColumn(
  sheet: Sheet,
  index: number,
  records: readonly number[],
): Pick<RawAttribute, 'values' | 'type' | 'label' | 'levels' | 'missing'> {
  const { missingAt, ...stated } = sheet.variables?.[index] ?? {};
  const values = records.map(
    (record) => sheet.cells(record)[index] || tidy(missingAt?.get(sheet.records.rows[record]) ?? ''),
  );
  if (!missingAt) return { values };
  return {
    ...stated,
    values,
    levels: sheet.variables?.[index].levels?.map(tidy),
    missing: [...new Set(missingAt.values())].map(tidy),
  };
}

/** With the type, label, order of levels and missing-value codes that were chosen or detected. */
export function typedAttribute(raw: RawAttribute, reading: Reading): Attribute {
  const { file, name, values, decimal } = raw;
  const { types, variables, dateOrder, missing: everywhere = [] } = reading.choices;
  const type = chosenFor(types, name);
  const chosen = chosenFor(variables, name) ?? {};
  const missing = [...everywhere, ...(chosen.missing ?? raw.missing ?? [])];
  const takesLevels = !type || type === 'ordered' || type === 'category';
  const meaning = withoutBlanks({
    type:
      type ??
      (chosen.levels ? undefined : raw.type) ??
      (raw.holds === 'categories' && !chosen.levels && values.some(isNumber) && areNumbers(values)
        ? 'category'
        : undefined),
    label: (chosen.label ?? raw.label) || undefined,
    levels: takesLevels ? (chosen.levels ?? (type === 'category' ? undefined : raw.levels)) : undefined,
    missing: missing.length > 0 ? missing : undefined,
    isQuantity: (type ? type === 'numeric' : raw.holds === 'amounts') || undefined,
    dateOrder,
  });
  return typedColumn(name, values, meaning, {
    decimal,
    say: (kind, text, settings) =>
      reading.note(kind, file, `The column ${quoted(name)} ${text}`, settings && { settings }),
    refuse: (message) => badFile({ file, column: quoted(name) }, message),
  });
}
