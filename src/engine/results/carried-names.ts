import { isDeepStrictEqual } from 'node:util';
import { clustersOf, inheritedNames } from '../../analysis/analyses/cells/clusters.ts';
import { CELLS } from '../../analysis/analyses/cells/definition.ts';
import type { AnalysisRequest } from '../../analysis/base/request.ts';
import type { Note } from '../../analysis/results/result.ts';
import { formatNames } from '../../analysis/shared/single-cell/cluster-names.ts';
import { listOf } from '../../common/wording.ts';
import type { CallContext } from '../method.ts';
import type { Result } from '../session.ts';
import { computeResult } from './compute-result.ts';

/** Computes a request that revises an earlier result. Names of clusters follow their cells, and not their numbers. */
export async function computeRevision(
  request: AnalysisRequest,
  earlierId: string | undefined,
  context: CallContext,
): Promise<Result> {
  const { session } = context;
  const { names } = request.parameters;
  if (request.analysis !== CELLS.id || !names || earlierId === undefined || !session.hasResult(earlierId))
    return computeResult(request, context);
  const earlier = session.result(earlierId);
  if (earlier.record.request.parameters.names !== names) return computeResult(request, context);

  const named = (text: string): Promise<Result> =>
    computeResult({ ...request, parameters: { ...request.parameters, names: text } }, context);
  // The steps remember their outcomes, so the second run only labels them.
  const [before, after] = [earlier, await named('')].map(({ record, output }) =>
    clustersOf(record.request, output),
  );
  const cellsOf = (clusters: typeof before): string[][] => clusters.map(({ cells }) => cells);
  if (isDeepStrictEqual(cellsOf(before), cellsOf(after))) return computeResult(request, context);

  const inherited = inheritedNames(before, after);
  const { record, output } = await named(formatNames(inherited));
  const lost = [...new Set(before.map(({ name }) => name))].filter(
    (name) => name && !inherited.includes(name),
  );
  const note: Note = {
    level: 'warning',
    text: `The clusters have changed. Each took the name that at least three quarters of its cells had${lost.length > 0 ? `, and none took ${listOf(lost, 12)}` : ''}. Check the names against the markers.`,
  };
  return { record, output: { ...output, notes: [note, ...output.notes] } };
}
