/** What a recording shows, and when. Times are seconds of the video, and never come from a clock. */
export const SCREEN = { width: 1280, height: 800 };
/** A strip below the window, so that captions cover none of it. */
export const CAPTION_STRIP = 88;
export const FPS = 25;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Span {
  start: number;
  end: number;
}

export interface Timeline {
  /** PNG files, each shown until the next. */
  stills: { start: number; file: string }[];
  /** The pointer rests between these. */
  moves: (Span & { from: Point; to: Point })[];
  clicks: (Span & Point)[];
  outlines: (Span & Box)[];
  captions: (Span & { text: string })[];
  /** One of the stills. */
  poster: string;
  duration: number;
}

export const toWholeFrames = (seconds: number): number => Math.round(seconds * FPS) / FPS;

/** As `HH:MM:SS.mmm`. */
export const timestamp = (seconds: number): string =>
  new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
