// A process of its own, so that its heap is the engine's alone. Writes a snapshot to each of the two paths given.
import { setTimeout } from 'node:timers/promises';
import { writeHeapSnapshot } from 'node:v8';
import { Engine } from '../../../src/engine/engine.ts';
import { LEUKAEMIA } from '../../window/steps.ts';
import { openFolder } from '../engine/jobs.ts';
import { ANALYSES, KINDS, REST_MS, WARM_UP } from './plan.ts';

const engine = new Engine();
await openFolder(engine, LEUKAEMIA);
const groups = await engine.call('groups.fromColumn', { column: 'Lineage' });
for (const [stage, count] of [WARM_UP, ANALYSES].entries()) {
  for (let done = 0; done < count; done++)
    await engine.call('analysis.run', { analysis: KINDS[done % KINDS.length][0], groups, parameters: {} });
  await setTimeout(REST_MS);
  writeHeapSnapshot(process.argv[2 + stage]);
}
await engine.close();
