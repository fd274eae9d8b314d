import { Button, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { illustrated, type Section } from '../content/sections.ts';
import { Prose } from '../shell/Prose.tsx';
import { Screenshot } from '../shell/Screenshot.tsx';
import classes from './resources.module.css';

export function Slides({ slides }: { slides: Section[] }): ReactNode {
  const [place, setPlace] = useState(0);
  const last = slides.length - 1;
  const { text, picture } = illustrated(slides[place].body);
  const move = (by: number): void => setPlace(Math.min(last, Math.max(0, place + by)));
  return (
    <Stack gap="lg" onKeyDown={({ key }) => move(Number(key === 'ArrowRight') - Number(key === 'ArrowLeft'))}>
      <div className={classes.slide} aria-live="polite">
        <div>
          <Text size="sm" c="dimmed">
            Step {place + 1} of {slides.length}
          </Text>
          <Title order={2} fz={26} lts="-0.02em" mb="sm">
            {slides[place].title}
          </Title>
          <Prose>{text}</Prose>
        </div>
        {picture && <Screenshot key={place} {...picture} eager />}
      </div>
      <Group wrap="nowrap">
        {/* Not `disabled`, which would drop the keyboard's focus at either end. */}
        <Button
          variant="default"
          aria-disabled={place === 0}
          data-disabled={place === 0 || undefined}
          onClick={() => move(-1)}
        >
          Previous
        </Button>
        <Progress value={(100 * (place + 1)) / slides.length} size="sm" flex={1} aria-label="Progress" />
        <Button
          aria-disabled={place === last}
          data-disabled={place === last || undefined}
          onClick={() => move(1)}
        >
          Next
        </Button>
      </Group>
    </Stack>
  );
}
