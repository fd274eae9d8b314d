import { Button, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { call } from '../bridge/call.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { ChoiceButtons } from '../common/ChoiceButtons.tsx';
import { attempt } from '../common/notify.ts';
import { Panel } from '../common/Panel.tsx';
import { showDesign } from './DesignDialog.tsx';

export function DesignPanel(): ReactElement | null {
  const project = useProject();
  const { sentence, doubt } = project.design;
  if (isOfCells(project)) return null;
  return (
    <Panel title="Design">
      {doubt ? (
        <Stack gap={6}>
          <Text size="sm">{doubt.message}</Text>
          <ChoiceButtons
            choices={doubt.question.choices}
            onChoose={({ meanings }) => attempt(call('study.edit', { meanings }))}
          />
        </Stack>
      ) : (
        <Stack gap={6} align="flex-start">
          <Text size="sm">{sentence}.</Text>
          <Button variant="default" onClick={showDesign}>
            Change the design…
          </Button>
        </Stack>
      )}
    </Panel>
  );
}
