import { expect, onTestFinished, test, vi } from 'vitest';
import { changeSteps, configure } from '../../src/renderer/bridge/changes.ts';
import { receiveView } from '../../src/renderer/bridge/view.ts';
import { openTrial, projectOf } from '../support/engine.ts';

/** The window's side of an engine whose views have not arrived yet. */
async function withLateViews() {
  const { engine } = await openTrial();
  receiveView(await engine.call('workspace.view', {}));
  const call = (_id: string, name: never, input: never) =>
    engine.call(name, input).then(
      (output) => ({ output }),
      ({ code, message }) => ({ error: { code, message } }),
    );
  vi.stubGlobal('window', { stars: { call } });
  onTestFinished(() => void vi.unstubAllGlobals());
  return engine;
}

const addList = (name: string) =>
  configure(({ lists }) => ({ lists: [...lists, { name, symbols: ['UP1'] }] }), 'save list');

test('a change made before the engine has answered the last keeps both', async () => {
  const engine = await withLateViews();
  const { dataType } = (await projectOf(engine)).datasets[0];
  await Promise.all([
    addList('First'),
    changeSteps(dataType, (now) => ({ ...now, normalise: 'median' })),
    addList('Second'),
    changeSteps(dataType, (now) => ({ ...now, impute: 'down-shift' })),
  ]);
  const { configuration, preparations } = await projectOf(engine);
  expect(configuration.lists.map(({ name }) => name)).toEqual(['First', 'Second']);
  expect(preparations[dataType]).toMatchObject({ normalise: 'median', impute: 'down-shift' });
});

test('a change that was refused is not carried into the next', async () => {
  const engine = await withLateViews();
  const { dataType } = (await projectOf(engine)).datasets[0];
  await expect(changeSteps(dataType, () => ({ normalise: 'no such method' }))).rejects.toThrow(
    /no such method/,
  );
  await changeSteps(dataType, (now) => ({ ...now, impute: 'down-shift' }));
  expect((await projectOf(engine)).preparations[dataType]).toMatchObject({ impute: 'down-shift' });
});
