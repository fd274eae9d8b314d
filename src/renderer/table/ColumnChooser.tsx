import { Button, Checkbox, Group, Popover, Stack, Text, TextInput } from '@mantine/core';
import { IconColumns3 } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import type { ColumnDefinition } from '../../analysis/results/result.ts';
import { IconButton } from '../common/IconButton.tsx';

const MOST_LISTED = 100;

interface Props {
  /** Without the first, which names the rows and always shows. */
  columns: ColumnDefinition[];
  isVisible(column: ColumnDefinition): boolean;
  onChange(visibility: Record<string, boolean>): void;
}

export function ColumnChooser({ columns, isVisible, onChange }: Props): ReactElement {
  const [text, setText] = useState('');
  const matching = columns.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase()));
  const setAll = (visible: boolean): void =>
    onChange(Object.fromEntries(matching.map(({ key }) => [key, visible])));
  return (
    <Popover position="bottom-end" width={260} trapFocus returnFocus>
      <Popover.Target>
        <IconButton label="Choose columns" icon={IconColumns3} />
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap={8}>
          <TextInput
            aria-label="Find a column"
            placeholder="Find a column"
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <Stack gap={6} mah={260} p={3} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
            {matching.slice(0, MOST_LISTED).map((column) => (
              <Checkbox
                key={column.key}
                label={column.label}
                checked={isVisible(column)}
                onChange={(event) => onChange({ [column.key]: event.currentTarget.checked })}
              />
            ))}
            {matching.length > MOST_LISTED && (
              <Text size="xs" c="dimmed">
                Type to find the others.
              </Text>
            )}
          </Stack>
          <Group gap={6} justify="flex-end">
            <Button variant="default" size="compact-xs" onClick={() => setAll(false)}>
              Hide all
            </Button>
            <Button variant="default" size="compact-xs" onClick={() => setAll(true)}>
              Show all
            </Button>
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
