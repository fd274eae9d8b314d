/** The files that `npm run tutorials` writes to docs/recordings. */
const URLS = import.meta.glob<string>('../../../../docs/recordings/*.{mp4,webp,vtt}', {
  query: '?url',
  import: 'default',
  eager: true,
});
const TEXTS = import.meta.glob<string>('../../../../docs/recordings/*.{vtt,json}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export interface Recording {
  video: string;
  poster: string;
  captions: string;
  /** In whole seconds. */
  duration: number;
  transcript: { start: number; text: string }[];
}

function fileIn(files: Record<string, string>, name: string): string {
  const file = files[`../../../../docs/recordings/${name}`];
  if (!file) throw new Error(`docs/recordings has no ${name}`);
  return file;
}

const DURATIONS: Record<string, number> = JSON.parse(fileIn(TEXTS, 'durations.json'));

export function recordingOf(id: string): Recording {
  const cues = fileIn(TEXTS, `${id}.vtt`).matchAll(/^00:(\d+):([\d.]+) --> .+\n(.+)/gm);
  return {
    video: fileIn(URLS, `${id}.mp4`),
    poster: fileIn(URLS, `${id}.webp`),
    captions: fileIn(URLS, `${id}.vtt`),
    duration: DURATIONS[id],
    transcript: [...cues].map(([, minutes, seconds, text]) => ({
      start: 60 * Number(minutes) + Number(seconds),
      text: text.replaceAll('&lt;', '<').replaceAll('&amp;', '&'),
    })),
  };
}

export function formatTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
