/** Runs one engine call, and is killed during it. Its argument is the job, as JSON. */
import { Engine } from '../../src/engine/engine.ts';
import type { MethodName } from '../../src/engine/methods/index.ts';
import { Workspace } from '../../src/workspace/workspace.ts';

export interface Job {
  open?: string;
  /** A workspace whose data stands for a folder just read. Reading writes nothing, and would double the test's time. */
  importFrom?: string;
  call: [MethodName, object];
}

const { open, importFrom, call } = JSON.parse(process.argv[2]) as Job;
const engine = new Engine();
if (open) await engine.call('workspace.open', { file: open });
if (importFrom) {
  const source = Workspace.open(importFrom, { readOnly: true });
  const [{ folder, importId }] = source.document.projects;
  engine['session'].pendingImport = { folder, ...source.importOf(importId) };
  source.close();
}
process.once('message', async () => {
  await engine.call(...call);
  process.send!('saved');
});
process.send!('ready');
