import {
  keepPreviousData,
  QueryClient,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { MethodInput, MethodName, MethodOutput } from '../../engine/methods/index.ts';
import { call } from './call.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // Nothing is kept once it is off screen: the engine answers quickly, and a kept answer could be outdated.
    queries: { staleTime: Infinity, gcTime: 0, retry: false, networkMode: 'always' },
  },
});

/** The version of an answer that is asked for again after every change, and stays on screen meanwhile. */
export const LIVE = 'live';

interface Options {
  /** What the answer depends on, besides the input. With none, it is asked again after every change. */
  version?: unknown;
  enabled?: boolean;
  /** Shows the last answer until the next one is there. */
  keepPrevious?: boolean;
}

export function engineQuery<Name extends MethodName>(
  name: Name,
  input: MethodInput<Name>,
  { version = LIVE, enabled = true, keepPrevious = false }: Options = {},
): UseQueryOptions<MethodOutput<Name>> {
  return {
    queryKey: [version, name, input],
    queryFn: ({ signal }) => call(name, input, signal),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    structuralSharing: version === LIVE,
  };
}

export function useEngine<Name extends MethodName>(
  name: Name,
  input: MethodInput<Name>,
  options?: Options,
): UseQueryResult<MethodOutput<Name>> {
  return useQuery(engineQuery(name, input, options));
}

export function refreshLiveQueries(): void {
  const live = { queryKey: [LIVE] };
  // A first answer that is still on its way may be from before the change.
  void queryClient.cancelQueries(live).then(() => queryClient.invalidateQueries(live));
}
