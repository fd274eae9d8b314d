import Sqlite from 'better-sqlite3';
import { fork, type ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { UNBUNDLED } from '../../scripts/build/bundles.ts';
import { root } from '../../scripts/setup/shell.js';
import { MIGRATIONS } from '../../src/workspace/migrations/index.ts';
import { encodePayload } from '../../src/workspace/payload.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { importFolder, projectOf, scratchFolder, startEngine } from '../support/engine.ts';
import { randomSource } from '../support/random.ts';
import { writeTrial } from '../support/trial.ts';
import { NEXT_FORMAT } from './next-format.ts';
import type { Job } from './killed-engine.ts';

const BUNDLE = join(root, 'out/killed-engine');
const KILLS_OF_EACH = 50;
const STARTED_TOGETHER = 5;
/** More numbers than one block of the file holds. */
const SAMPLES = 700;

const JOBS: Record<string, (file: string, other: string) => Job> = {
  'an import that adds a project': (file, other) => ({
    open: file,
    importFrom: other,
    call: ['import.asProject', { name: 'New', into: 'open-workspace' }],
  }),
  'an import that updates a project': (file, other) => ({
    open: file,
    importFrom: other,
    call: ['import.asUpdate', {}],
  }),
  'an import that replaces a workspace': (file, other) => ({
    importFrom: other,
    call: ['import.asProject', { name: 'New', into: 'new-workspace', file, replace: true }],
  }),
  'a save over another workspace': (file, other) => ({
    open: other,
    call: ['workspace.saveAs', { file, replace: true }],
  }),
  'saving a result': (file, other) => ({
    open: file,
    resultFrom: other,
    call: ['result.save', { resultId: 'shown' }],
  }),
  'an edit': (file) => ({
    open: file,
    call: ['project.excludeSamples', { samples: ['S1'], reason: 'haemolysed' }],
  }),
  'removing a project and its data': (file) => ({
    open: file,
    call: ['project.remove', {}],
    thenClose: true,
  }),
  'a migration': (file) => ({ migrate: file }),
};

// From source, 200 starts would take minutes.
beforeAll(async () => {
  const input = join(import.meta.dirname, 'killed-engine.ts');
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: UNBUNDLED },
    build: {
      ssr: true,
      outDir: BUNDLE,
      rolldownOptions: { input },
    },
  });
});

/** Opens the workspace as the app does, and gives its format and all that it holds, with digests for the numbers. */
function stateOf(file: string): string {
  // Opening sweeps the folder, and takes back an unfinished save.
  let migrations = MIGRATIONS;
  let workspace: Workspace;
  try {
    workspace = Workspace.open(file);
  } catch (error) {
    expect(String(error)).toContain('saved by a newer Stars');
    workspace = Workspace.open(file, { migrations: (migrations = NEXT_FORMAT) });
  }
  const digest = (payload: unknown): string => {
    const { header, buffers } = encodePayload(payload);
    return buffers
      .reduce((hash, buffer) => hash.update(buffer), createHash('md5').update(header))
      .digest('hex');
  };
  const { projects, results } = workspace.document;
  const state = JSON.stringify([
    migrations.length,
    projects.map(({ name, exclusions, importId }) => [
      name,
      exclusions,
      digest(workspace.importOf(importId)),
    ]),
    results.map(({ name, saved, outputId }) => [name, saved, digest(workspace.outputOf(outputId))]),
  ]);
  workspace.close();
  const database = new Sqlite(file);
  expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
  database.close();
  return state;
}

async function ready(job: Job): Promise<ChildProcess> {
  const env = { NODE_COMPILE_CACHE: join(BUNDLE, 'cache') };
  const child = fork(join(BUNDLE, 'killed-engine.js'), [JSON.stringify(job)], { env, execArgv: [] });
  expect(await Promise.race([once(child, 'message'), once(child, 'exit')])).toContain('ready');
  return child;
}

async function kill(child: ChildProcess): Promise<void> {
  child.kill('SIGKILL');
  await once(child, 'close');
}

test.each(Object.keys(JOBS))(
  `killed at ${KILLS_OF_EACH} random moments of %s, the workspace opens at the old state or the new`,
  async (name) => {
    const home = scratchFolder();
    const engine = startEngine();
    const [old, other] = ['Old', 'Other'].map((project) => join(home, `${project}.starsdata`));
    for (const [seed, file] of [old, other].entries()) {
      const folder = writeTrial(join(home, `data-${seed}`), { seed: seed + 1, samples: SAMPLES });
      await importFolder(engine, folder, { name: `Project ${seed}`, file, groupsFrom: 'Arm' });
      const { groups } = (await projectOf(engine)).configuration;
      const resultId = await engine.call('analysis.run', {
        analysis: seed ? 'prepare' : 'compare',
        groups: seed ? [] : groups,
        parameters: {},
      });
      await engine.call('result.save', { resultId });
    }
    await engine.call('workspace.close', {});

    async function start(round: string) {
      const place = join(home, round);
      const file = join(place, 'work.starsdata');
      mkdirSync(place);
      copyFileSync(old, file);
      return { place, file, child: await ready(JOBS[name](file, other)) };
    }

    // An undisturbed run gives the new state, and the span that the moments are drawn from.
    const whole = await start('whole');
    const began = performance.now();
    whole.child.send('go');
    await once(whole.child, 'message');
    let span = performance.now() - began;
    await kill(whole.child);
    const [oldState, newState] = [stateOf(old), stateOf(whole.file)];
    expect(newState).not.toBe(oldState);

    const { uniform } = randomSource(name.length);
    const seen = { old: 0, new: 0, midWrite: 0 };
    for (let round = 0; round < KILLS_OF_EACH; round += STARTED_TOGETHER) {
      const starts = Array.from({ length: STARTED_TOGETHER }, (_, index) => start(`${round + index}`));
      for (const { place, file, child } of await Promise.all(starts)) {
        let isSaved = false;
        child.once('message', () => (isSaved = true)).send('go');
        // Finer than a timer.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, uniform() * span);
        await kill(child);
        if (readdirSync(place).some((other) => /(partial|journal)$/.test(other))) seen.midWrite++;
        const state = stateOf(file);
        expect(isSaved ? [newState] : [oldState, newState]).toContain(state);
        const [, ...beside] = readdirSync(place).sort((a, b) => a.length - b.length);
        // A journal that was never begun holds nothing, and the next save removes it.
        const backups = beside.filter((other) => other !== 'work.starsdata-journal');
        for (const backup of backups) {
          expect(backup).toMatch(/\.backup$/);
          expect(stateOf(join(place, backup))).toBe(oldState);
        }
        if (name === 'a migration' && state === newState) expect(backups).toHaveLength(1);
        seen[state === oldState ? 'old' : 'new']++;
        // Follows the machine's speed, so that about one kill in four comes after the commit.
        span *= state === oldState ? 1.05 : 0.86;
        rmSync(place, { recursive: true });
      }
    }
    // Kills that all came too early or too late would show nothing.
    expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(0);
  },
  600_000,
);
