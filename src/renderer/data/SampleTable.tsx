import { Button, Group, Menu } from '@mantine/core';
import { IconColumnInsertRight, IconMathFunction, IconRowInsertBottom } from '@tabler/icons-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { nameText } from '../../study/derived/formula.ts';
import { call } from '../bridge/call.ts';
import { LIVE } from '../bridge/queries.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { askText } from '../common/ask.tsx';
import { attempt } from '../common/notify.ts';
import { DataTable } from '../table/DataTable.tsx';
import type { Linked } from '../table/selection.ts';
import { editColumn } from './ColumnDialog.tsx';
import { askToDerive } from './DeriveDialog.tsx';
import { useCellEditing } from './use-cell-editing.tsx';

const ATTRIBUTE = 'attribute:';
const QUIET = {
  variant: 'subtle',
  color: 'gray',
  c: 'var(--mantine-color-text)',
  size: 'compact-sm',
  fz: 'xs',
  fw: 500,
} as const;

function columnOf(key: string): string | undefined {
  return key.startsWith(ATTRIBUTE) ? key.slice(ATTRIBUTE.length) : undefined;
}

/** The table of samples, with its edits. A sheet that was typed has its cells and rows changed in the sheet itself. */
export function SampleTable({ label, ...linked }: { label: string } & Partial<Linked>): ReactElement {
  const project = useProject();
  const { edits, exclusions, isTyped } = project;
  const [reveals, setReveals] = useState<{ key: string }>();
  const reveal = (name: string): void => setReveals({ key: ATTRIBUTE + name });
  const cells = useCellEditing((row, key) => {
    const column = columnOf(key);
    return column === undefined ? undefined : { row, column };
  });
  const derivedAt = (key: string): (typeof edits.derived)[number] | undefined =>
    edits.derived.find(({ name }) => name === columnOf(key));

  function headingMenu(key: string): ReactNode {
    const column = columnOf(key);
    if (column === undefined) return null;
    const existing = derivedAt(key);
    const isMade = existing !== undefined || edits.addedColumns.some(({ name }) => name === column);
    return (
      <>
        <Menu.Item onClick={() => attempt(editColumn(column))}>Edit the column…</Menu.Item>
        {existing && <Menu.Item onClick={() => askToDerive({ existing })}>Change the formula…</Menu.Item>}
        <Menu.Item
          onClick={() => askToDerive({ start: { of: column, formula: nameText(column) }, onDone: reveal })}
        >
          Derive a column from it…
        </Menu.Item>
        {isMade && (
          <Menu.Item onClick={() => attempt(call('study.takeBack', { edit: { kind: 'column', column } }))}>
            Remove the column
          </Menu.Item>
        )}
      </>
    );
  }

  const addRows = (): void =>
    askText({
      title: 'Add rows',
      label: 'Name of each new row',
      description: 'Such as a sample’s or patient’s id. Put commas between several.',
      action: 'Add',
      async onSubmit(text) {
        const ids = text
          .split(/[,\t]/)
          .map((id) => id.trim())
          .filter(Boolean);
        await call('study.addRows', { ids });
        setReveals({ key: 'sample' });
        linked.onSelect?.({ kind: 'sample', names: ids, from: 'point' });
      },
    });
  const addColumn = (): void =>
    askText({
      title: 'Add a column',
      label: 'Name',
      description: 'It starts empty. Type or paste its values.',
      action: 'Add',
      onSubmit: (name) => call('study.addColumn', { name }).then(() => reveal(name)),
    });

  return (
    <DataTable
      {...linked}
      label={label}
      source={{ kind: 'metadata', of: 'project' }}
      version={LIVE}
      struckOut={new Set(exclusions.map(({ sample }) => sample))}
      reveals={reveals}
      editing={{ ...cells, headingMenu, canEdit: (key) => !isTyped && !derivedAt(key) }}
      leading={
        <Group flex={1} gap={2} ml={-6} wrap="nowrap">
          <Button
            {...QUIET}
            leftSection={<IconMathFunction size={15} />}
            onClick={() => askToDerive({ onDone: reveal })}
          >
            Derive a column
          </Button>
          {!isTyped && (
            <Button {...QUIET} leftSection={<IconColumnInsertRight size={15} />} onClick={addColumn}>
              Add a column
            </Button>
          )}
          {!isTyped && !isOfCells(project) && (
            <Button {...QUIET} leftSection={<IconRowInsertBottom size={15} />} onClick={addRows}>
              Add rows
            </Button>
          )}
        </Group>
      }
    />
  );
}
