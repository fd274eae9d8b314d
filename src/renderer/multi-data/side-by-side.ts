import { startAnalysis } from '../analysis/session.ts';
import { call } from '../bridge/call.ts';

/** Draws what a search finds in every data type, one beside the other. */
export async function showSideBySide(query: string): Promise<void> {
  const definition = (await call('analysis.list', {})).find(({ id }) => id === 'cross-chart');
  if (definition) await startAnalysis(definition, { parameters: { find: query } });
}
