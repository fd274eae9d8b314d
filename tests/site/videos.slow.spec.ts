import type { Page } from '@playwright/test';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { TUTORIALS, VIDEO_HOST, VIDEOS } from '../../src/portal/contract/videos.ts';
import { startTestPortal } from '../support/portal.ts';
import { button, expect, expectText, link, open, test } from './fixture.ts';

const RECORDINGS = join(import.meta.dirname, '../../docs/recordings');
const DURATIONS: Record<string, number> = JSON.parse(
  readFileSync(join(RECORDINGS, 'durations.json'), 'utf8'),
);

const entries = (page: Page) => page.getByRole('navigation', { name: 'Tutorials' }).getByRole('link');
const playerState = (page: Page) =>
  page.locator('video').evaluate((video: HTMLVideoElement) => {
    const [track] = video.textTracks;
    const texts = (cues: TextTrackCueList | null) =>
      [...(cues ?? [])].map((cue) => (cue as VTTCue).getCueAsHTML().textContent);
    return {
      paused: video.paused,
      time: video.currentTime,
      duration: video.duration,
      width: video.videoWidth,
      frames: video.getVideoPlaybackQuality().totalVideoFrames,
      mode: track.mode,
      captions: texts(track.cues),
      shown: texts(track.activeCues),
      captionsEnd: [...(track.cues ?? [])].at(-1)?.endTime ?? 0,
    };
  });

async function expectPlaying(page: Page, id: string) {
  await expect(page.locator('video')).toHaveAttribute('src', new RegExp(`/${id}-[\\w-]+\\.mp4$`));
  await expect
    .poll(async () => {
      const { time, frames, shown } = await playerState(page);
      return time > 0 && frames > 0 && shown.length === 1;
    }, id)
    .toBe(true);
  const state = await playerState(page);
  expect(state).toMatchObject({ paused: false, width: 1280, mode: 'showing' });
  expect(state.duration, id).toBeCloseTo(DURATIONS[id], 1);
  expect(state.captionsEnd).toBeGreaterThan(state.duration - 2);
  expect(state.captionsEnd).toBeLessThanOrEqual(state.duration);
  await expect(page.locator('details li')).toContainText(state.captions);
}

test('every video has its files and a length in the planned range, and all come to under 15 MB', () => {
  expect(TUTORIALS).toHaveLength(14);
  const files = readdirSync(RECORDINGS);
  const expected = VIDEOS.flatMap(({ id }) => [`${id}.mp4`, `${id}.vtt`, `${id}.webp`]);
  expect(files.toSorted()).toEqual([...expected, 'durations.json'].toSorted());
  expect(files.reduce((sum, name) => sum + statSync(join(RECORDINGS, name)).size, 0)).toBeLessThan(15e6);
  for (const { id } of VIDEOS) {
    expect(DURATIONS[id], id).toBeGreaterThanOrEqual(41);
    expect(DURATIONS[id], id).toBeLessThanOrEqual(166);
  }
});

test('the first tutorial waits, and each plays with captions for its stated time once it is chosen', async ({
  page,
}) => {
  await open(page, '/video-tutorials');
  await expect(entries(page).first()).toHaveAttribute('aria-current', 'location');
  await expect(page.getByRole('article')).toContainText('Tutorial 1 of 14');
  await expect.poll(async () => (await playerState(page)).width).toBe(1280);
  expect(await playerState(page)).toMatchObject({ paused: true, time: 0 });

  for (const [place, { id }] of [...TUTORIALS.entries()].toReversed()) {
    await entries(page).nth(place).click();
    await expectPlaying(page, id);
    const stated = new Date(DURATIONS[id] * 1000).toISOString().slice(15, 19);
    await expect(entries(page).nth(place)).toContainText(stated);
    await expect(page.getByRole('article')).toContainText(`of 14 · ${stated}`);
  }

  await page.locator('video').evaluate((video: HTMLVideoElement) => video.pause());
  await button(page, /^Go to/)
    .last()
    .click();
  const { captions } = await playerState(page);
  await expect.poll(async () => (await playerState(page)).shown).toEqual(captions.slice(-1));
});

test('the landing page fetches a video only when its dialog opens', async ({ page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await open(page, '/');
  expect(fetched.filter((url) => /\.(mp4|vtt|webp)$/.test(url))).toEqual([]);
  for (const [label, id] of [
    ['Take the tour', 'overview'],
    ['See more of Stars', 'what-is-stars'],
  ]) {
    await button(page, label).click();
    await expectPlaying(page, id);
    await expect(page.locator('video')).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('Escape');
    await expect(page.locator('video')).toHaveCount(0);
    await expect(button(page, label)).toBeFocused();
  }
});

test('the portal serves part of a video, as Safari requires, and allows no other host', async ({ page }) => {
  await open(page, '/video-tutorials');
  const video = page.locator('video');
  const whole = readFileSync(join(RECORDINGS, `${TUTORIALS[0].id}.mp4`));
  const part = await page.request.get((await video.getAttribute('src'))!, {
    headers: { range: 'bytes=100-199' },
  });
  expect(part.status()).toBe(206);
  expect(part.headers()).toMatchObject({
    'content-type': 'video/mp4',
    'content-range': `bytes 100-199/${whole.length}`,
  });
  expect(await part.body()).toEqual(whole.subarray(100, 200));
  expect(part.headers()['content-security-policy']).not.toContain('http');
  const poster = await page.request.get((await video.getAttribute('poster'))!);
  expect(poster.headers()['content-type']).toBe('image/webp');
  await link(page, 'Cookie Policy').click();
  await expectText(page, 'all come from our own server');
});

test('an embedId puts the host’s player in place of that recording', async ({ browser }) => {
  const asked: IncomingMessage[] = [];
  const host = createServer((request, answer) => {
    asked.push(request);
    answer.setHeader('content-type', 'text/html').end('<h1>Hosted player</h1>');
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const standIn = `http://127.0.0.1:${(host.address() as AddressInfo).port}/embed/`;
  const { player } = VIDEO_HOST;
  const tutorial = TUTORIALS[1];
  // The same edit is made to the portal's list and, to save a second build, to the built site's.
  [VIDEO_HOST.player, tutorial.embedId] = [standIn, 'abc_123'];
  const portal = await startTestPortal().finally(
    () => ([VIDEO_HOST.player, tutorial.embedId] = [player, '']),
  );
  const page = await browser.newPage({ baseURL: portal.url });
  try {
    await page.route('**/assets/*.js', async (route) => {
      const body = (await (await route.fetch()).text())
        .replaceAll(player, standIn)
        .replace(new RegExp(`(id:.${tutorial.id}.,.+?embedId:.)`), '$1abc_123');
      await route.fulfill({ body, contentType: 'text/javascript' });
    });
    await open(page, '/video-tutorials');
    await expect(page.locator('video')).toBeVisible();
    expect(asked).toEqual([]);

    await entries(page).nth(1).click();
    await expect(page.getByTitle(tutorial.title).contentFrame().getByRole('heading')).toHaveText(
      'Hosted player',
    );
    await expect(page.locator('video, details')).toHaveCount(0);
    expect(asked[0]).toMatchObject({
      url: '/embed/abc_123?autoplay=1',
      headers: { referer: `${portal.url}/` },
    });
    await link(page, 'Cookie Policy').click();
    await expectText(page, 'Some are played by YouTube');
  } finally {
    await page.close();
    await portal.stop();
    host.close();
  }
});
