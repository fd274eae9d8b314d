import { Badge, Group, Stack, Text } from '@mantine/core';
import { IconFileSpreadsheet } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { plural } from '../../common/wording.ts';
import type { Receipt, ReceiptEntry } from '../../formats/receipt.ts';
import type { Action } from '../../study/questions.ts';
import { ChoiceButtons } from '../common/ChoiceButtons.tsx';

/** Most urgent first. */
const KINDS: { kind: ReceiptEntry['kind']; label: string; colour: string }[] = [
  { kind: 'warning', label: 'Check', colour: 'red' },
  { kind: 'skipped', label: 'Skipped', colour: 'orange' },
  { kind: 'coerced', label: 'Converted', colour: 'indigo' },
  { kind: 'matched', label: 'Matched', colour: 'teal' },
];

interface Props {
  receipt: Receipt;
  ofCells?: boolean;
  /** Absent once the import is made. */
  onChoose?: (action: Action) => void;
}

export function ReceiptView({
  receipt: { files, datasets, entries },
  ofCells,
  onChoose,
}: Props): ReactElement {
  return (
    <Stack gap="md" style={{ overflowWrap: 'anywhere' }}>
      {datasets.map(({ dataType, symbols, samples, missing, zeros }) => (
        <div key={dataType}>
          <Text fw={600}>
            {dataType && `${dataType}: `}
            {plural(symbols, 'symbol')} × {plural(samples, ofCells ? 'cell' : 'sample')}
          </Text>
          <Text size="sm" c="dimmed">
            {plural(missing, 'missing value')}, {plural(zeros, 'zero')}
          </Text>
        </div>
      ))}
      <Stack gap={8}>
        {files.map(({ name, layout }) => (
          <Group key={name} gap="xs" wrap="nowrap" align="flex-start">
            <IconFileSpreadsheet size={18} color="var(--mantine-color-dimmed)" style={{ flex: 'none' }} />
            <div>
              <Text size="sm" fw={500}>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {layout}
              </Text>
            </div>
          </Group>
        ))}
      </Stack>
      <Stack gap={8}>
        {KINDS.flatMap(({ kind, label, colour }) =>
          entries
            .filter((entry) => entry.kind === kind)
            .map(({ file, text, choices }, index) => (
              <Group key={`${kind} ${index}`} gap="xs" wrap="nowrap" align="flex-start">
                <Badge variant="dot" color={colour} tt="none" fw={500} w={96} flex="none">
                  {label}
                </Badge>
                <Group gap={6} miw={0}>
                  <Text size="sm" w="100%">
                    {file ? `${file}: ${text}` : text}
                  </Text>
                  {onChoose && <ChoiceButtons choices={choices} isQuiet onChoose={onChoose} />}
                </Group>
              </Group>
            )),
        )}
      </Stack>
    </Stack>
  );
}
