import { Button, Menu, NativeSelect, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { unusedName } from '../../study/groups/add.ts';
import type { Parameter, SymbolSet } from '../../analysis/base/parameters.ts';
import { parseRanking } from '../../analysis/base/symbol-lists.ts';
import { plural } from '../../common/wording.ts';
import { call } from '../bridge/call.ts';
import { useDefinitions } from '../bridge/lookups.ts';
import { useProject } from '../bridge/view.ts';
import { showDialog, type DialogProps } from '../common/dialogs.tsx';
import { FormDialog } from '../common/FormDialog.tsx';
import { IconButton } from '../common/IconButton.tsx';

type Direction = NonNullable<SymbolSet['source']>['direction'];

const DIRECTIONS: { value: Direction; label: string }[] = [
  { value: 'both', label: 'All significant symbols' },
  { value: 'up', label: 'Only those that are up' },
  { value: 'down', label: 'Only those that are down' },
];

function PasteDialog({
  dataType,
  isRanking,
  onAdd,
  onClose,
}: { dataType: string; isRanking: boolean; onAdd(set: SymbolSet): void } & DialogProps): ReactElement {
  const [name, setName] = useState('');
  const [query, setQuery] = useState('');
  async function add(): Promise<void> {
    if (isRanking) return onAdd(parseRanking(name.trim() || 'List', query));
    // Symbols of this data take its spelling, so that they meet those of results; others stay as typed.
    const { symbols, notFound } = await call('symbols.search', { dataType, query });
    onAdd({ name: name.trim() || 'List', symbols: [...symbols, ...notFound] });
  }
  return (
    <FormDialog
      title="Paste a list"
      action="Add"
      isReady={query.trim() !== ''}
      onSubmit={add}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="Name"
        placeholder="List"
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <Textarea
        label="Symbols"
        description={
          isRanking
            ? 'A gene and its score on each line: two columns of a spreadsheet.'
            : 'One to a line, or separated by commas.'
        }
        rows={10}
        value={query}
        onChange={(event) => setQuery(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

interface Props {
  label: string;
  dataType: string;
  takes?: (Parameter & { type: 'sets' })['takes'];
  sets: SymbolSet[];
  onChange(sets: SymbolSet[]): void;
}

export function SetsField({ label, dataType, takes, sets, onChange }: Props): ReactElement {
  const {
    results,
    configuration: { lists },
  } = useProject();
  const definitions = useDefinitions();
  const isRanking = takes === 'ranking';
  const sources = results.filter(({ hits }) => (isRanking ? hits === 'directed' : hits !== 'none'));
  const add = (set: SymbolSet): void =>
    onChange(takes ? [set] : [...sets, { ...set, name: unusedName(set.name, sets) }]);
  const usesHits = takes === undefined || takes === 'hits';
  const usableLists = isRanking ? [] : lists;

  function turn(
    index: number,
    { id: resultId, name }: { id: string; name: string },
    direction: Direction,
  ): void {
    const directed = unusedName(
      direction === 'both' ? name : `${name}, ${direction}`,
      sets.toSpliced(index, 1),
    );
    onChange(sets.with(index, { name: directed, symbols: [], source: { resultId, direction } }));
  }

  return (
    <Stack gap={6} role="group" aria-label={label}>
      <Text size="xs" fw={600}>
        {label}
      </Text>
      {sets.map(({ name, symbols, source }, index) => {
        const result = sources.find(({ id }) => id === source?.resultId);
        return (
          <div key={name}>
            <div className="list-item">
              <Text size="sm" flex={1} truncate title={name}>
                {name}
              </Text>
              <IconButton
                label={`Remove ${name}`}
                icon={IconX}
                onClick={() => onChange(sets.toSpliced(index, 1))}
              />
            </div>
            {result?.hits === 'directed' && usesHits ? (
              <NativeSelect
                aria-label={`Which symbols of ${name}`}
                data={DIRECTIONS}
                value={source?.direction}
                onChange={(event) => turn(index, result, event.currentTarget.value as Direction)}
              />
            ) : (
              <Text size="xs" c="dimmed">
                {plural(symbols.length, 'symbol')}
              </Text>
            )}
          </div>
        );
      })}
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" leftSection={<IconPlus size={14} />}>
            {takes && sets.length > 0 ? 'Choose another' : 'Add a result or list'}
          </Button>
        </Menu.Target>
        <Menu.Dropdown maw={340} mah="60vh" style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
          {sources.length > 0 && (
            <Menu.Label>The {usesHits ? 'significant' : 'tested'} symbols of</Menu.Label>
          )}
          {sources.map(({ id, name, analysis }) => (
            <Menu.Item
              key={id}
              onClick={() => add({ name, symbols: [], source: { resultId: id, direction: 'both' } })}
            >
              {name}
              <Text span display="block" fz={11} c="dimmed">
                {definitions?.find((definition) => definition.id === analysis)?.name}
              </Text>
            </Menu.Item>
          ))}
          {usableLists.length > 0 && <Menu.Label>Saved lists</Menu.Label>}
          {usableLists.map((list) => (
            <Menu.Item key={list.name} onClick={() => add(list)}>
              {list.name}
            </Menu.Item>
          ))}
          <Menu.Item
            onClick={() =>
              showDialog('paste', (onClose) => (
                <PasteDialog dataType={dataType} isRanking={isRanking} onAdd={add} onClose={onClose} />
              ))
            }
          >
            Paste a list…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Stack>
  );
}
