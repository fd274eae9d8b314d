import { NativeSelect, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { headerRowOf, placeIn } from '../../../analysis/base/genes/find-ids.ts';
import { TOP_ROWS, type IdTable } from '../../../analysis/base/genes/id-tables.ts';
import { SPECIES, type Library } from '../../../analysis/base/genes/pack.ts';
import { columnLetters } from '../../../common/bad-file.ts';
import { capitalised } from '../../../common/wording.ts';
import type { Choices } from './convert-sheet.ts';

interface Props {
  tables: readonly IdTable[];
  library: Library;
  choices: Choices;
  onChange(choices: Choices): void;
}

const LONGEST_OPTION = 60;

const numbered = (labels: readonly string[]): { value: string; label: string }[] =>
  labels.map((label, at) => ({ value: String(at), label: label.slice(0, LONGEST_OPTION) }));

export function ChoiceFields({ tables, library, choices, onChange }: Props): ReactNode {
  const table = tables[choices.table];
  const headings = table.rows[Math.max(0, choices.headerRow)];
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      {tables.length > 1 && (
        <NativeSelect
          label="Sheet"
          data={numbered(tables.map(({ worksheet = '' }) => worksheet))}
          value={choices.table}
          onChange={(event) =>
            onChange({ ...choices, ...placeIn(tables, Number(event.currentTarget.value), library) })
          }
        />
      )}
      <NativeSelect
        label="Column of ids"
        data={[
          ...(choices.column === undefined ? [{ value: '', label: 'Choose one' }] : []),
          ...numbered(headings.map((cell, at) => `${columnLetters(at)}: ${cell}`)),
        ]}
        value={choices.column ?? ''}
        onChange={(event) => {
          const column = Number(event.currentTarget.value);
          onChange({ ...choices, column, headerRow: headerRowOf(table, column, library) });
        }}
      />
      <NativeSelect
        label="Row of headings"
        data={[
          { value: '-1', label: 'None' },
          ...numbered(table.rows.slice(0, TOP_ROWS).map((cells) => cells.filter(Boolean).join(', '))),
        ]}
        value={choices.headerRow}
        onChange={(event) => onChange({ ...choices, headerRow: Number(event.currentTarget.value) })}
      />
      <NativeSelect
        label="Species"
        data={[
          { value: '', label: 'Detect' },
          ...SPECIES.map((value) => ({ value, label: capitalised(value) })),
        ]}
        value={choices.species ?? ''}
        onChange={({ currentTarget }) =>
          onChange({ ...choices, species: SPECIES.find((species) => species === currentTarget.value) })
        }
      />
    </SimpleGrid>
  );
}
