import type { UseQueryResult } from '@tanstack/react-query';
import type { Figure } from '../../analysis/results/figure.ts';
import type { MethodInput } from '../../engine/methods/index.ts';
import { call } from '../bridge/call.ts';
import { engineQuery, queryClient, useEngine } from '../bridge/queries.ts';
import type { ShownResult } from './shown-result.ts';

export function useFigure(
  result: ShownResult | undefined,
  figureId: string | undefined,
  keepPrevious = false,
): UseQueryResult<Figure> {
  return useEngine(
    'result.figure',
    { resultId: result?.id ?? '', figureId: figureId ?? '' },
    {
      version: result?.outline.outputId ?? '',
      enabled: result !== undefined && figureId !== undefined,
      keepPrevious,
    },
  );
}

/**
 * Asks a new result for the figures of `earlierId` that are on screen. What it gives hands them to `useFigure`, so
 * that they are drawn together with the new outline. A selected symbol's plot may take long, and is not waited for.
 */
export async function fetchShownFigures(
  earlierId: string | undefined,
  resultId: string,
  signal: AbortSignal,
): Promise<(outputId: string) => void> {
  const shown = queryClient
    .getQueryCache()
    .findAll({ type: 'active' })
    .flatMap(({ queryKey: [, name, input] }) =>
      name === 'result.figure' ? (input as MethodInput<'result.figure'>) : [],
    )
    .filter((input) => input.resultId === earlierId && !input.figureId.includes(':'))
    .map(({ figureId }) => ({ resultId, figureId }));
  // The new result may have other figures.
  const figures = await Promise.allSettled(shown.map((input) => call('result.figure', input, signal)));
  return (version) =>
    figures.forEach((figure, at) => {
      if (figure.status === 'fulfilled')
        queryClient.setQueryData(engineQuery('result.figure', shown[at], { version }).queryKey, figure.value);
    });
}
