/** Records the website's videos from the real app: `npm run tutorials [-- ID...]`. */
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { VIDEOS } from '../../src/portal/contract/videos.ts';
import { fail, hasCommand, root, say } from '../setup/shell.js';
import { ensureSystemPackages } from '../setup/system-packages.js';
import { launchApp } from '../window/launch.ts';
import { prepareWindow } from './camera.ts';
import { Director, type Scene } from './director.ts';
import { encode } from './encode.ts';
import { ANALYSIS_SCENES } from './scenes/analyses.ts';
import { BASIC_SCENES } from './scenes/basics.ts';
import { STUDY_SCENES } from './scenes/studies.ts';
import { TOUR_SCENES } from './scenes/tours.ts';
import type { Timeline } from './timeline.ts';

const SCENES: Record<string, Scene> = {
  ...TOUR_SCENES,
  ...BASIC_SCENES,
  ...ANALYSIS_SCENES,
  ...STUDY_SCENES,
};
const RECORDINGS = join(root, 'docs/recordings');
const DURATIONS = join(RECORDINGS, 'durations.json');

async function perform(scene: Scene, stills: string): Promise<Timeline> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'stars-')));
  const stars = await launchApp(home);
  try {
    await prepareWindow(stars);
    const director = new Director(stars, home, stills);
    await scene(director, stars.page);
    return director.finish();
  } catch (error) {
    await stars.page.screenshot({ path: join(stills, 'failure.png') });
    throw error;
  } finally {
    await stars.app.close();
    rmSync(home, { recursive: true, force: true });
  }
}

function noteDuration(id: string, seconds: number): void {
  const known: Record<string, number> = existsSync(DURATIONS)
    ? JSON.parse(readFileSync(DURATIONS, 'utf8'))
    : {};
  const ids = VIDEOS.map((video) => video.id);
  writeFileSync(DURATIONS, `${JSON.stringify({ ...known, [id]: seconds }, ids, 2)}\n`);
}

const all = VIDEOS.map(({ id }) => id);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.find((id) => !all.includes(id));
if (unknown) fail(`There is no video “${unknown}”. Choose from: ${all.join(' ')}`);
ensureSystemPackages(['ffmpeg']);
if (!hasCommand('ffmpeg')) fail('Install ffmpeg 5.1 or later, with libx264, libass and libwebp.');
mkdirSync(RECORDINGS, { recursive: true });

for (const id of wanted) {
  const stills = join(root, 'out/tutorials', id);
  rmSync(stills, { recursive: true, force: true });
  mkdirSync(stills, { recursive: true });
  try {
    const timeline = await perform(SCENES[id], stills);
    // Made elsewhere first, so that an interruption leaves the last recording whole.
    encode(timeline, stills, join(stills, id));
    for (const name of [`${id}.mp4`, `${id}.webp`, `${id}.vtt`])
      copyFileSync(join(stills, name), join(RECORDINGS, name));
    noteDuration(id, timeline.duration);
    say(`Recorded ${id}: ${timeline.duration} s`);
  } catch (error) {
    say(`Could not record ${id}; its pictures are in ${stills}. ${String(error)}`);
    process.exitCode = 1;
  }
}
