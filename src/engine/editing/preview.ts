/** What a formula would give, while it is being written. */
import { refuse } from '../../common/errors.ts';
import { rowOf } from '../../study/dataset.ts';
import { describeSymbols } from '../../study/derived/derive.ts';
import { describeColumn } from '../../study/describe-column.ts';
import { newColumn } from '../../study/renaming.ts';
import type { Session } from '../session.ts';
import { refuseRawSymbols } from './columns.ts';

export interface DerivedPreview {
  /** The variables that it uses, then the result, for a few rows. */
  headings: string[];
  rows: { id: string; cells: (string | number)[] }[];
  summary: string;
  notes: string[];
}

const SHOWN_ROWS = 5;
const SHOWN_VARIABLES = 4;
/** No column is called this, since names are trimmed. */
const UNNAMED = 'Result ';

export function previewDerived(session: Session, formula: string, replaces?: string): DerivedPreview {
  const { edits } = session.project;
  const name = replaces ?? UNNAMED;
  const derived = [
    ...edits.derived.filter((column) => column.name !== name),
    { ...newColumn(edits, name), formula },
  ];
  const { study, derivations, misfits } = session.understanding({ ...edits, derived });
  const known = new Set(session.understanding().misfits.map(({ text }) => text));
  const misfit = misfits.find(({ edit, column, text }) => !edit && (column === name || !known.has(text)));
  const derivation = derivations.find((other) => other.name === name);
  if (misfit || !derivation)
    refuse((misfit?.column === name && misfit.cause) || misfit?.text || 'This column cannot be derived.');
  refuseRawSymbols(session, { ...edits, derived }, name);
  const { column, variables, notes } = derivation;
  const shown = [...variables].slice(0, SHOWN_VARIABLES);
  const { ids } = study.samples;
  // Spread over the table, whose first rows are often all of one group.
  const count = Math.min(SHOWN_ROWS, ids.length);
  const samples = Array.from({ length: count }, (_, step) => Math.floor((step * ids.length) / count));
  return {
    headings: shown.map(([heading]) => heading),
    rows: samples.map((sample) => ({
      id: ids[sample],
      cells: [...shown.map(([, variable]) => variable), { column }].map((variable) => {
        if (!variable.column) return rowOf(variable.dataset.matrix, variable.row)[sample];
        const text = variable.column.values[sample];
        return variable.column.type === 'numeric' && text !== '' ? Number(text) : text;
      }),
    })),
    summary: describeColumn({
      ...column,
      name: 'Result',
      values:
        column.type === 'numeric'
          ? column.values.map((text) => text && String(Number(Number(text).toPrecision(6))))
          : column.values,
    }),
    notes: [...notes, ...describeSymbols(derivation)],
  };
}
