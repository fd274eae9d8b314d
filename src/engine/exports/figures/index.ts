import { extname } from 'node:path';
import type { Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import { FIGURE_FORMATS, FORMAT_FACTS, type FigureFormat } from '../../../analysis/results/figure-files.ts';
import { listOf } from '../../../common/wording.ts';
import { figureFilesKernel, type Drawing, type FigureFiles, type FigureOrder } from './kernel.ts';

export function endingOf(format: FigureFormat): string {
  return `.${FORMAT_FACTS[format].extensions[0]}`;
}

export function formatOfFile(path: string): FigureFormat {
  const extension = extname(path).slice(1).toLowerCase();
  return (
    FIGURE_FORMATS.find((format) => FORMAT_FACTS[format].extensions.includes(extension)) ??
    refuse(`${path} does not end like a figure. The endings are ${listOf(FIGURE_FORMATS.map(endingOf))}.`)
  );
}

export async function drawFigures(
  drawings: Drawing[],
  order: FigureOrder,
  compute: Compute,
): Promise<FigureFiles[]> {
  const job = { count: drawings.length, rangeSize: 1, label: 'Drawing' };
  return Promise.all(await compute.run(figureFilesKernel, { drawings, order }, job));
}

/** In the turns in which they are drawn side by side. A page at 1,200 dpi takes a gigabyte, so goes alone. */
export function inTurns<Item>(items: readonly Item[], { settings: { dpi } }: FigureOrder): Item[][] {
  const size = dpi <= 300 ? 8 : dpi <= 600 ? 2 : 1;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, turn) =>
    items.slice(turn * size, (turn + 1) * size),
  );
}
