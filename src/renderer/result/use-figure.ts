import type { UseQueryResult } from '@tanstack/react-query';
import type { Figure } from '../../analysis/results/figure.ts';
import { useEngine } from '../bridge/queries.ts';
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
