import { Box, Group, Radio, Stack, Table, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState, type ReactElement } from 'react';
import { formatNumber } from '../../common/wording.ts';
import type { DerivedColumn } from '../../study/edits.ts';
import { call } from '../bridge/call.ts';
import { useProjectDetails } from '../bridge/lookups.ts';
import { useEngine } from '../bridge/queries.ts';
import { showDialog, type DialogProps } from '../common/dialogs.tsx';
import { ErrorText } from '../common/ErrorText.tsx';
import { FormDialog } from '../common/FormDialog.tsx';
import { useDataType } from '../shell/use-data-type.ts';
import { EMPTY_FORM, formOf, formulaOf, KINDS, usualName, type Form, type Kind } from './derive-form.ts';
import { DeriveFields } from './DeriveFields.tsx';

interface Order {
  /** The column whose formula is to be changed. */
  existing?: DerivedColumn;
  start?: Partial<Form>;
  onDone?(name: string): void;
}

const TYPING_PAUSE_MS = 250;

function Preview({ formula, replaces }: { formula: string; replaces?: string }): ReactElement {
  const [settled] = useDebouncedValue(formula, TYPING_PAUSE_MS);
  const { data, error } = useEngine(
    'study.previewDerived',
    { formula: settled, replaces },
    { enabled: settled !== '', keepPrevious: true, version: 'dialog' },
  );
  if (error && formula !== '') return <ErrorText>{error.message}</ErrorText>;
  if (!data || formula === '')
    return (
      <Text size="sm" c="dimmed">
        Fill in the fields, and some rows of the new column show here.
      </Text>
    );
  const cut = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' } as const;
  return (
    <Stack gap={4}>
      <Table fz="xs" verticalSpacing={2} layout="fixed" tabularNums>
        <Table.Thead>
          <Table.Tr>
            {['Row', ...data.headings, 'Result'].map((heading, index) => (
              <Table.Th key={index} style={cut} title={heading}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {data.rows.map(({ id, cells }) => (
            <Table.Tr key={id}>
              {[id, ...cells].map((cell, index) => (
                <Table.Td key={index} style={cut} fw={index === cells.length ? 600 : undefined}>
                  {typeof cell === 'number' ? formatNumber(cell) : cell}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed" role="status">
        {data.summary}
      </Text>
      {data.notes.map((note) => (
        <Text key={note} size="xs" fw={600}>
          {note}
        </Text>
      ))}
    </Stack>
  );
}

function DeriveDialog({ existing, start, onDone, onClose }: Order & DialogProps): ReactElement {
  const [form, setForm] = useState(() => (existing ? formOf(existing.formula) : { ...EMPTY_FORM, ...start }));
  const [given, setGiven] = useState(existing?.name);
  const columns = useProjectDetails()?.attributes.filter(({ name }) => name !== existing?.name) ?? [];
  const dataType = useDataType();
  const formula = formulaOf(form);
  const name = (given ?? usualName(form)).trim();
  // What a form has built can be carried on by hand.
  const choose = (kind: Kind): void => setForm({ ...form, kind, formula: formula || form.formula });
  async function submit(): Promise<void> {
    await call('study.derive', { name, formula, replaces: existing?.name });
    onDone?.(name);
  }
  return (
    <FormDialog
      title={existing ? `Formula of ${existing.name}` : 'Derive a column'}
      action={existing ? 'Save' : 'Add the column'}
      size={760}
      isReady={name !== '' && formula !== ''}
      onSubmit={submit}
      onClose={onClose}
    >
      <Group align="flex-start" wrap="nowrap" gap="lg" mih={240}>
        <Radio.Group
          size="xs"
          label="Kind"
          w={190}
          value={form.kind}
          onChange={(kind) => choose(kind as Kind)}
        >
          <Stack gap={10} mt={6}>
            {Object.entries(KINDS).map(([kind, label]) => (
              <Radio
                size="xs"
                key={kind}
                value={kind}
                label={label}
                data-autofocus={kind === form.kind || undefined}
              />
            ))}
          </Stack>
        </Radio.Group>
        <DeriveFields
          form={form}
          change={(change) => setForm({ ...form, ...change })}
          columns={columns}
          dataType={dataType}
        />
      </Group>
      <Box component="section" aria-label="Preview" mih={180} p="xs" bg="var(--stars-surface)" bdrs="md">
        <Preview formula={formula} replaces={existing?.name} />
      </Box>
      <TextInput
        label="Name of the column"
        value={given ?? name}
        onChange={(event) => setGiven(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

export function askToDerive(order: Order = {}): void {
  showDialog('derive', (onClose) => <DeriveDialog {...order} onClose={onClose} />);
}
