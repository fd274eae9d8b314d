import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Action, Choice } from '../../study/questions.ts';

interface Props {
  choices?: readonly Choice[];
  /** Beside a note, where they must not draw the eye from the result. */
  isQuiet?: boolean;
  onChoose(action: Action): void;
}

/** None takes the focus: a stray Enter must not answer a question. */
export function ChoiceButtons({ choices = [], isQuiet, onChoose }: Props): ReactElement {
  return (
    <>
      {choices.map(({ label, action, isLikely }, index) => (
        <Button
          key={index}
          size={isQuiet ? 'compact-xs' : undefined}
          variant={!isQuiet && (isLikely || choices.length === 1) ? 'filled' : 'default'}
          flex="none"
          maw="100%"
          title={label}
          onClick={() => onChoose(action)}
        >
          {label}
          {isLikely && choices.length > 1 && ' (likely)'}
        </Button>
      ))}
    </>
  );
}

/** A few of the user's own values, on a line of their own. */
export function Examples({ examples = [] }: { examples?: readonly string[] }): ReactElement | null {
  if (examples.length === 0) return null;
  return (
    <Group w="100%" gap={6} justify="center" mb={4} role="group" aria-label="In your data">
      <Text size="xs" c="dimmed">
        In your data:
      </Text>
      {examples.map((example, index) => (
        <Text key={index} size="xs" px={6} py={2} bdrs={4} maw={220} bg="var(--stars-surface)" truncate>
          {example}
        </Text>
      ))}
    </Group>
  );
}
