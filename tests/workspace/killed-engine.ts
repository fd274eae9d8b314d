/** Makes one change to a workspace, and is killed during it. Its argument is the job, as JSON. */
import { Engine } from '../../src/engine/engine.ts';
import type { MethodName } from '../../src/engine/methods/index.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { NEXT_FORMAT } from './next-format.ts';

export interface Job {
  open?: string;
  /** A workspace whose data stands for a folder just read. Reading writes nothing, and would double the test's time. */
  importFrom?: string;
  /** A workspace whose result stands for one just computed, with the id "shown". */
  resultFrom?: string;
  call?: [MethodName, object];
  thenClose?: boolean;
  /** A workspace to open as the next release would. */
  migrate?: string;
}

const { open, importFrom, resultFrom, call, thenClose, migrate } = JSON.parse(process.argv[2]) as Job;
const engine = new Engine();
if (open) await engine.call('workspace.open', { file: open });
if (importFrom) {
  const source = Workspace.open(importFrom, { readOnly: true });
  const [{ folder, importId }] = source.document.projects;
  engine['session'].pendingImport = { folder, ...source.importOf(importId) };
  source.close();
}
if (resultFrom) {
  const source = Workspace.open(resultFrom, { readOnly: true });
  const [record] = source.document.results;
  engine['session'].setPreview({
    record: { ...record, id: 'shown', projectId: engine['session'].project.id },
    output: source.outputOf(record.outputId),
  });
  source.close();
}
process.once('message', async () => {
  if (call) await engine.call(...call);
  if (thenClose) await engine.call('workspace.close', {});
  if (migrate) Workspace.open(migrate, { migrations: NEXT_FORMAT });
  process.send!('saved');
});
process.send!('ready');
