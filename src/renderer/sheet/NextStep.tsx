import { Anchor, Button, Group, Text } from '@mantine/core';
import { IconChartBar, IconClipboard } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { plural } from '../../common/wording.ts';
import type { SheetView } from '../../engine/typed/sheet-view.ts';
import { desktop } from '../bridge/call.ts';
import { useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';
import type { Place } from '../table/move.ts';
import { describeSheet, showFigure } from './figure.ts';
import type { Sheet } from './use-sheet.ts';

interface Props {
  view: SheetView;
  change: Sheet['change'];
  /** Puts the focus in that cell. */
  onShow(place: Place): void;
}

function Strip({
  text,
  needsUser,
  children,
}: {
  text: ReactNode;
  needsUser?: boolean;
  children?: ReactNode;
}): ReactElement {
  return (
    <Group
      component="section"
      aria-label="Next step"
      gap={8}
      px={12}
      py={8}
      mih={54}
      flex="none"
      bg={needsUser ? 'var(--stars-warning)' : undefined}
      style={{ borderTop: '1px solid var(--stars-border)' }}
    >
      <Text size="sm" flex="1 1 300px" role="status" style={{ overflowWrap: 'anywhere' }}>
        {text}
      </Text>
      <Group gap={6}>{children}</Group>
    </Group>
  );
}

/** Below the sheet: the one thing to do next. */
export function NextStep({ view, change, onShow }: Props): ReactElement {
  const project = useProject();
  const { question, problems } = view;
  if (question)
    return (
      <Strip needsUser text={question.message}>
        {question.choices.map(({ label, change: answer, isLikely }) => (
          <Button key={label} variant={isLikely ? 'filled' : 'default'} onClick={() => change(answer)}>
            {label}
            {isLikely && ' (likely)'}
          </Button>
        ))}
      </Strip>
    );
  if (problems.length > 0) {
    const [problem] = problems;
    const text = (
      <>
        <Anchor
          component="button"
          inherit
          c="inherit"
          fw={600}
          underline="always"
          onClick={() => onShow(problem)}
        >
          {problem.place}
        </Anchor>
        : {problem.message}
        {problems.length > 1 && ` ${plural(problems.length - 1, 'more cell is', 'more cells are')} marked.`}
      </>
    );
    return <Strip needsUser text={text} />;
  }
  if (project.sampleCount === 0) {
    const paste = (): void => {
      onShow({ row: 0, column: 0 });
      attempt(desktop('paste', {}));
    };
    return (
      <Strip text="Type your numbers, or copy a table in Excel and paste it here, with its headings.">
        <Button variant="default" leftSection={<IconClipboard size={16} />} onClick={paste}>
          Paste
        </Button>
      </Strip>
    );
  }
  return (
    <Strip text={describeSheet(view, project)}>
      <Button leftSection={<IconChartBar size={16} />} onClick={() => attempt(showFigure())}>
        Make the figure
      </Button>
    </Strip>
  );
}
