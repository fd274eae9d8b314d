import { Paper, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Action } from '../../study/questions.ts';
import { scaleQuestion, type ScaleDoubt } from '../../study/scale-question.ts';
import { ChoiceButtons, Examples } from '../common/ChoiceButtons.tsx';

interface Props {
  dataType: string;
  doubt: ScaleDoubt;
  onChoose(action: Action): void;
}

export function ScaleQuestion({ dataType, doubt, onChoose }: Props): ReactElement {
  const { message, examples, choices } = scaleQuestion(dataType, doubt);
  return (
    <Paper withBorder p="sm" role="group" aria-label="One question first">
      <Stack gap={6}>
        <Text size="sm" fw={500}>
          {message}
        </Text>
        <Examples examples={examples} />
        <ChoiceButtons choices={choices} onChoose={onChoose} />
      </Stack>
    </Paper>
  );
}
