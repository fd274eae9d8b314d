import { Anchor, Text } from '@mantine/core';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { toReport } from '../../common/errors.ts';
import { useAnalysis } from '../analysis/session.ts';
import { call } from '../bridge/call.ts';
import { useProject, useView } from '../bridge/view.ts';
import type { ShownResult } from '../result/shown-result.ts';

/** Options that are tried one after another should not wait for verdicts that nobody will read. */
const PAUSE_MS = 300;

/** Asks for a comparison's verdicts once it is on screen, and says what they came to. It is keyed by the output. */
export function VerdictLine({
  result: { id, outline, entry },
  isRunning,
}: {
  result: ShownResult;
  /** Its successor is being computed, and should have the processor to itself. */
  isRunning: boolean;
}): ReactElement | null {
  const { isSheet } = useProject();
  const canWrite = useView(({ view }) => !view?.obstacle);
  // To reopen a workspace must not change it: work that waits to be restored would no longer fit it.
  const isNew = entry !== undefined && Date.parse(entry.createdAt) >= performance.timeOrigin;
  // A saved result is a record, and changes only at the user's word. Nor may looking make work that cannot be saved.
  const [isWanted, setWanted] = useState(isNew && !entry.saved && !entry.outOfDate && !isSheet && canWrite);
  const [problem, setProblem] = useState<string>();
  const lacks = outline.lacksVerdicts && entry !== undefined;
  const isSaved = useEffectEvent(() =>
    useView.getState().view?.project?.results.some((own) => own.id === id && own.saved),
  );

  useEffect(() => {
    if (!isWanted || !lacks || isRunning) return;
    const controller = new AbortController();
    const timer = setTimeout(() => {
      call('result.addVerdicts', { resultId: id }, controller.signal).catch((error: unknown) => {
        if (controller.signal.aborted) return;
        const { code, message } = toReport(error);
        if (code !== 'cancelled') setProblem(message);
        setWanted(false);
      });
    }, PAUSE_MS);
    const stop = (): void => {
      // One that was saved meanwhile is to have them, though the user has moved on.
      if (isSaved()) return;
      clearTimeout(timer);
      controller.abort();
    };
    // A changed option is sent to the engine before it is drawn, and must not wait behind the verdicts.
    const unsubscribe = useAnalysis.subscribe(({ draft }) => draft && stop());
    return () => {
      unsubscribe();
      stop();
    };
  }, [id, isWanted, lacks, isRunning]);

  if (!lacks && !outline.robustness) return null;
  return (
    <Text
      size="xs"
      c="dimmed"
      lineClamp={2}
      // The room is kept, so that the figure does not jump when they arrive.
      mih={isWanted || outline.robustness ? '2lh' : undefined}
      title={outline.robustness ?? problem}
      role="note"
      aria-label="Robustness"
    >
      {outline.robustness ??
        problem ??
        (isWanted ? (
          'Finding out which hits survive other choices…'
        ) : (
          <Anchor component="button" inherit onClick={() => setWanted(true)}>
            Does this survive other choices, and the loss of one subject?
          </Anchor>
        ))}
    </Text>
  );
}
