import { Radio, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Suggestion } from '../../study/groups/suggest.ts';
import { describeSuggestion } from '../groups/captions.ts';

interface Props {
  suggestions: Suggestion[];
  /** A metadata column; '' for none. */
  value: string;
  onChange(attribute: string): void;
}

export function SuggestionChoice({ suggestions, value, onChange }: Props): ReactElement {
  const choices = [
    ...suggestions.map((suggestion) => ({
      value: suggestion.attribute,
      title: suggestion.attribute,
      text: describeSuggestion(suggestion),
    })),
    {
      value: '',
      title: 'No groups yet',
      text:
        suggestions.length > 0
          ? 'Look at the data first, and build groups later.'
          : 'No metadata column gives two groups of at least two samples.',
    },
  ];
  return (
    <Radio.Group size="xs" label="Suggested groups" value={value} onChange={onChange}>
      <Stack gap={6} mt={4}>
        {choices.map((choice) => (
          <Radio.Card key={choice.value} value={choice.value} className="choice-card" py={6}>
            <Text size="sm" fw={600} truncate>
              {choice.title}
            </Text>
            <Text size="xs" c="dimmed" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
              {choice.text}
            </Text>
          </Radio.Card>
        ))}
      </Stack>
    </Radio.Group>
  );
}
