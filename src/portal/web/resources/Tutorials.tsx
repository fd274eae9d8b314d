import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { TUTORIALS } from '../../contract/videos.ts';
import { Page } from '../shell/Page.tsx';
import { Prose } from '../shell/Prose.tsx';
import { WithContents } from '../shell/WithContents.tsx';
import { Player } from './Player.tsx';
import { formatTime, recordingOf } from './recordings.ts';

/** A hosted video has a length of its own, which its player shows. */
const ENTRIES = TUTORIALS.map((tutorial) => ({
  ...tutorial,
  note: tutorial.embedId ? undefined : formatTime(recordingOf(tutorial.id).duration),
}));

export function Tutorials(): ReactNode {
  const { hash } = useLocation();
  const place = Math.max(
    0,
    ENTRIES.findIndex(({ id }) => hash === `#${id}`),
  );
  const { id, title, description, note: duration } = ENTRIES[place];
  const next = ENTRIES.at(place + 1);
  return (
    <Page
      title="Tutorials"
      description="Short captioned videos, one task each. Follow along with the samples on the welcome screen of Stars."
      back={{ label: 'Back to Resources', to: '/resources' }}
    >
      <WithContents label="Tutorials" sections={ENTRIES} current={id} wide>
        <Stack component="article" id={id} key={id}>
          <div>
            <Text size="sm" c="dimmed">
              Tutorial {place + 1} of {ENTRIES.length}
              {duration && ` · ${duration}`}
            </Text>
            <Title order={2} fz={28} lts="-0.02em">
              {title}
            </Title>
            <Prose>{description}</Prose>
          </div>
          <Player video={ENTRIES[place]} autoPlay={hash !== ''} showsTranscript />
          {next && (
            <Group justify="flex-end">
              <Button
                component={Link}
                to={`#${next.id}`}
                variant="default"
                rightSection={<IconArrowRight size={16} />}
              >
                Next tutorial
              </Button>
            </Group>
          )}
        </Stack>
      </WithContents>
    </Page>
  );
}
