import type { AnalysisRequest } from '../../analysis/base/request.ts';
import type { Result } from '../session.ts';

/** The request with no choice left to Stars. The record keeps what was asked, so that a rerun chooses afresh. */
export function resolvedRequest({ record: { request }, output }: Result): AnalysisRequest {
  const resolved = Object.entries(output.resolved ?? {}).filter(([key]) => key in request.parameters);
  return { ...request, parameters: { ...request.parameters, ...Object.fromEntries(resolved) } };
}
