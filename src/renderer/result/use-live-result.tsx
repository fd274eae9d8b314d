import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactElement } from 'react';
import { toReport } from '../../common/errors.ts';
import type { MethodInput } from '../../engine/methods/index.ts';
import { Refusal } from '../analysis/Refusal.tsx';
import { call } from '../bridge/call.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { Working } from '../common/Working.tsx';
import type { Action } from '../../study/questions.ts';
import type { ParameterValues } from '../../analysis/base/parameters.ts';
import { attempt } from '../common/notify.ts';
import { carryOut } from './carry-out.ts';
import type { ShownResult } from './shown-result.ts';

interface LiveResult {
  result?: ShownResult;
  isRunning: boolean;
  onChoose(action: Action): void;
  /** To show while there is no result: why not, or that one is coming. */
  standIn: ReactElement;
}

/** A result that follows its request and the data as they change. It is in no list until it is saved. */
export function useLiveResult(
  asked: MethodInput<'analysis.run'>,
  enabled: boolean,
  onParameters: (parameters: ParameterValues) => void,
): LiveResult {
  const { dataVersion } = useProject();
  const groupsKey = JSON.stringify(asked.groups);
  const [sharedDroppedFor, setSharedDroppedFor] = useState<string>();
  const request = { ...asked, dropShared: sharedDroppedFor === groupsKey };
  const latestId = useRef<string>(undefined);
  const run = useQuery({
    queryKey: [asked.analysis, request, dataVersion],
    queryFn: async ({ signal }) =>
      (latestId.current = await call(
        'analysis.run',
        { ...request, preview: true, revises: latestId.current },
        signal,
      )),
    enabled,
    placeholderData: keepPreviousData,
  });
  const id = enabled && !run.error ? run.data : undefined;
  const { data: outline } = useEngine(
    'result.outline',
    { resultId: id ?? '' },
    { enabled: id !== undefined, keepPrevious: true },
  );
  async function choose(action: Action): Promise<void> {
    const { parameters, dropShared } = await carryOut(action, asked.dataType ?? '');
    if (dropShared) setSharedDroppedFor(groupsKey);
    if (parameters) onParameters(parameters);
  }
  const onChoose = (action: Action): void => attempt(choose(action));
  return {
    onChoose,
    result: id !== undefined && outline ? { id: outline.id, outline } : undefined,
    isRunning: run.isFetching,
    standIn: run.error ? (
      <Refusal problem={toReport(run.error)} onRetry={() => void run.refetch()} onChoose={onChoose} />
    ) : (
      <Working />
    ),
  };
}
