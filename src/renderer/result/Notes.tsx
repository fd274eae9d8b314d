import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Note } from '../../analysis/results/result.ts';
import { plural } from '../../common/wording.ts';
import { openResult, runAgain } from '../analysis/session.ts';
import { attempt } from '../common/notify.ts';
import type { Action } from '../../study/questions.ts';
import { ChoiceButtons } from '../common/ChoiceButtons.tsx';
import type { ShownResult } from './shown-result.ts';

export function NoteLine({
  level,
  text,
  children,
}: Pick<Note, 'level' | 'text'> & { children?: ReactNode }): ReactElement {
  const isWarning = level === 'warning';
  const Glyph = isWarning ? IconAlertTriangle : IconInfoCircle;
  return (
    <Group
      role="note"
      gap={8}
      px={8}
      py={4}
      // As high as with a button, so that the figure below stays in place.
      mih={30}
      wrap="nowrap"
      bdrs={6}
      bg={isWarning ? 'var(--stars-warning)' : 'var(--stars-surface)'}
    >
      <Glyph size={15} style={{ flex: 'none' }} aria-label={isWarning ? 'Warning' : 'Note'} role="img" />
      <Text size="xs" flex={1} style={{ overflowWrap: 'anywhere' }}>
        {text}
      </Text>
      {children}
    </Group>
  );
}

interface Props {
  result: ShownResult;
  onChoose(action: Action): void;
}

/** Warnings always show. Of the other notes one does, one with a choice if there is any, to leave the figure its room. */
export function Notes({ result: { id, outline, entry }, onChoose }: Props): ReactElement | null {
  const [showsAll, setShowsAll] = useState(false);
  const { warning: warnings = [], info = [] } = Object.groupBy(outline.notes, ({ level }) => level);
  const first = info.find(({ choices }) => choices?.length) ?? (warnings.length > 0 ? undefined : info.at(0));
  const visible = [...warnings, ...info.filter((note) => showsAll || note === first)];
  const folded = outline.notes.length - visible.length;
  const { outOfDate, newerId, olderId } = entry ?? {};
  if (visible.length === 0 && !outOfDate && !olderId) return null;
  return (
    <Stack
      gap={4}
      px={12}
      pb={6}
      flex="none"
      mah="28%"
      tabIndex={0}
      role="group"
      aria-label="Notes"
      style={{ overflowY: 'auto' }}
    >
      {outOfDate && (
        <NoteLine
          level="warning"
          text={`This result is out of date. ${outOfDate}${entry?.saved ? ` It is saved, so it stays as it is${newerId ? '' : ', and a new one goes beside it'}.` : ''}`}
        >
          <Button
            size="compact-xs"
            flex="none"
            onClick={() => (newerId ? openResult(newerId) : attempt(runAgain(id)))}
          >
            {newerId ? 'Show the new result' : 'Run again'}
          </Button>
        </NoteLine>
      )}
      {olderId && (
        <NoteLine level="info" text="This is a new run of a saved result, which is kept as it was.">
          <Anchor component="button" size="xs" flex="none" onClick={() => openResult(olderId)}>
            Show the earlier result
          </Anchor>
        </NoteLine>
      )}
      {visible.map(({ level, text, choices }, index) => (
        <NoteLine key={index} level={level} text={text}>
          {Boolean(choices?.length) && (
            <Group gap={4} maw="50%" justify="flex-end">
              <ChoiceButtons choices={choices} isQuiet onChoose={onChoose} />
            </Group>
          )}
          {index === visible.length - 1 && (folded > 0 || showsAll) && (
            <Anchor component="button" size="xs" flex="none" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? 'Fewer' : plural(folded, 'more note')}
            </Anchor>
          )}
        </NoteLine>
      ))}
    </Stack>
  );
}
