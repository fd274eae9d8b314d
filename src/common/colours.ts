/** Okabe and Ito's colour-blind-safe set, continued with four of Paul Tol's. */
export const GROUP_COLOURS: readonly string[] = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#882255',
  '#999933',
  '#6f5bd0',
  '#8c6d4f',
];

export const UP_COLOUR = '#c8323c';
export const DOWN_COLOUR = '#2f6cb3';
export const NEUTRAL_COLOUR = '#a6abb3';

export function colourAt(index: number): string {
  return GROUP_COLOURS[index % GROUP_COLOURS.length];
}
