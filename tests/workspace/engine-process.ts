/** An engine in a process of its own, which can be given fewer rights than the tests have. */
import { toReport } from '../../src/common/errors.ts';
import { Engine } from '../../src/engine/engine.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { NEXT_FORMAT } from './next-format.ts';

const engine = new Engine({ threads: 1 });

process.on('message', async ([name, input]: [never, never]) => {
  try {
    const output =
      name === 'open as the next release'
        ? engine['session'].use(Workspace.open(input, { migrations: NEXT_FORMAT }))
        : await engine.call(name, input);
    process.send!({ output });
  } catch (error) {
    process.send!({ error: toReport(error) });
  }
});
process.on('disconnect', () => void engine.close());
