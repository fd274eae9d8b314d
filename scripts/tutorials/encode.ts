/** Turns a timeline into a video, its poster and its captions. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { overlayOf } from './overlay.ts';
import { CAPTION_STRIP, FPS, SCREEN, timestamp, type Timeline } from './timeline.ts';

const ADD_STRIP = `pad=${SCREEN.width}:${SCREEN.height + CAPTION_STRIP}:0:0:0x1b1d22`;

function captionsOf({ captions }: Timeline): string {
  const cues = captions.map(({ start, end, text }) => {
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `${timestamp(start)} --> ${timestamp(end)}\n${escaped}\n`;
  });
  return ['WEBVTT\n', ...cues].join('\n');
}

function playlistOf({ stills, duration }: Timeline): string {
  const entries = stills.map(({ start, file }, index) => {
    const seconds = (stills.at(index + 1)?.start ?? duration) - start;
    return `file ${basename(file)}\nduration ${seconds.toFixed(2)}\n`;
  });
  // ffmpeg ignores the duration of the last entry.
  return [...entries, entries.at(-1)].join('');
}

/** Keeps the frames in which something changes, and five a second besides, which makes encoding cheap. */
function changingFrames({ stills, moves, clicks, outlines, duration }: Timeline): string {
  const frame = (seconds: number): number => Math.round(seconds * FPS);
  const moments = [
    ...stills.map(({ start }) => start),
    ...outlines.flatMap(({ start, end }) => [start, end]),
  ];
  return [
    'not(mod(n,5))',
    `gte(n,${frame(duration) - 2})`,
    ...moments.map((moment) => `eq(n,${frame(moment)})`),
    ...[...moves, ...clicks].map(({ start, end }) => `between(n,${frame(start)},${frame(end)})`),
  ].join('+');
}

/** `folder` holds the stills. The files are named `stem` with .mp4, .webp and .vtt. */
export function encode(timeline: Timeline, folder: string, stem: string): void {
  const ffmpeg = (options: string, output: string): void => {
    const args = ['-v', 'error', '-y', ...options.trim().split(/\s+/), output];
    execFileSync('ffmpeg', args, { cwd: folder, stdio: 'inherit' });
  };
  writeFileSync(join(folder, 'stills.txt'), playlistOf(timeline));
  writeFileSync(join(folder, 'overlay.ass'), overlayOf(timeline));
  const filters = [
    ADD_STRIP,
    'format=yuv420p',
    `fps=${FPS}`,
    `trim=end=${timeline.duration}`,
    `select='${changingFrames(timeline)}'`,
    'ass=overlay.ass',
  ];
  // H.264 in MP4 plays in every browser. One thread gives the same bytes on any number of cores.
  ffmpeg(
    `-f concat -i stills.txt -vf ${filters.join(',')} -fps_mode vfr
     -c:v libx264 -preset veryfast -qp 26 -bf 0 -g 400 -sc_threshold 0 -threads 1
     -x264-params chroma-qp-offset=-4
     -colorspace smpte170m -color_primaries bt709 -color_trc iec61966-2-1
     -movflags +faststart -fflags +bitexact`,
    `${stem}.mp4`,
  );
  ffmpeg(`-i ${basename(timeline.poster)} -vf ${ADD_STRIP} -quality 70`, `${stem}.webp`);
  writeFileSync(`${stem}.vtt`, captionsOf(timeline));
}
