import { Checkbox, Group, Radio, Stack, Text, TextInput } from '@mantine/core';
import { IconSwitchHorizontal } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { SheetView } from '../../engine/typed/sheet-view.ts';
import type { Layout, SheetSettings as Settings } from '../../formats/typed/sheet.ts';
import { IconButton } from '../common/IconButton.tsx';
import { Panel } from '../common/Panel.tsx';
import type { Sheet } from './use-sheet.ts';

const LAYOUTS: { value: Layout; label: string; description: string }[] = [
  {
    value: 'groups',
    label: 'A column for each group',
    description: 'Control, Drug A, Drug B. They may differ in length.',
  },
  {
    value: 'xy',
    label: 'X with replicates',
    description: 'Time or dose first. Replicates of a group share a heading.',
  },
  {
    value: 'subjects',
    label: 'A row for each subject',
    description: 'Mouse, Group, Weight: a column for each variable.',
  },
];

interface FieldProps {
  label: string;
  placeholder: string;
  value: string;
  flex: number;
  onCommit(text: string): void;
}

/** Committed once, on leaving it, so that a name is one step to undo. */
function NameField({ value, onCommit, ...input }: FieldProps): ReactElement {
  return (
    <TextInput
      {...input}
      key={value}
      defaultValue={value}
      maxLength={100}
      onBlur={({ currentTarget }) => currentTarget.value.trim() !== value && onCommit(currentTarget.value)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
    />
  );
}

interface Props {
  view: SheetView;
  change: Sheet['change'];
  onChooseLayout(layout: Layout): void;
}

/** How the sheet is understood, and the means to change that. */
export function SheetSettings({ view, change, onChooseLayout }: Props): ReactElement {
  const { layout, measurement, unit, hasLabels, decimal } = view.sheet;
  const set = (settings: Partial<Settings>): void => change({ kind: 'settings', settings });
  return (
    <>
      {layout !== 'subjects' && (
        <Panel title="What was measured">
          <Group gap={6} wrap="nowrap" mb={4}>
            <NameField
              label="Name"
              placeholder="e.g. Body weight"
              flex={2}
              value={measurement}
              onCommit={(text) => set({ measurement: text })}
            />
            <NameField
              label="Unit"
              placeholder="e.g. g"
              flex={1}
              value={unit}
              onCommit={(text) => set({ unit: text })}
            />
          </Group>
        </Panel>
      )}
      <Panel
        title="Layout"
        actions={
          <IconButton
            label="Swap rows and columns"
            icon={IconSwitchHorizontal}
            onClick={() => change({ kind: 'transpose' })}
          />
        }
      >
        <Radio.Group
          aria-label="Layout"
          value={layout}
          onChange={(chosen) => {
            onChooseLayout(chosen as Layout);
            set({ layout: chosen as Layout });
          }}
        >
          <Stack gap={8}>
            {LAYOUTS.map((option) => (
              <Radio key={option.value} size="xs" {...option} />
            ))}
          </Stack>
        </Radio.Group>
        <Stack gap={8} my={6}>
          {layout === 'groups' && (
            <Checkbox
              label="The first column names the rows"
              checked={hasLabels}
              onChange={() => set({ hasLabels: !hasLabels })}
            />
          )}
          {layout !== 'subjects' && (
            <Checkbox
              label={layout === 'xy' ? 'Each column follows one subject' : 'Each row is one subject'}
              checked={view.sameSubjects}
              indeterminate={view.question?.code === 'same-subjects'}
              onChange={() => set({ sameSubjects: !view.sameSubjects })}
            />
          )}
          {decimal && (
            <Checkbox
              label="Commas mark decimals"
              checked={decimal === 'comma'}
              onChange={() => set({ decimal: decimal === 'comma' ? 'point' : 'comma' })}
            />
          )}
          {view.leftOut.map((text) => (
            <Text key={text} size="xs" role="note">
              {text}
            </Text>
          ))}
        </Stack>
      </Panel>
    </>
  );
}
