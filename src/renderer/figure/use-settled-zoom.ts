import { useEffect, useState } from 'react';
import type { Figure } from '../../analysis/results/figure.ts';
import { WHOLE, type Zoom } from '../../figures/frame.ts';

/** More points than this cannot be laid out and painted in every frame. */
const MOST_LIVE_POINTS = 20_000;
const REST_MS = 150;

/** The zoom to lay the figure out at. For a large cloud it follows only once the view has come to rest. */
export function useSettledZoom(figure: Figure, zoom: Zoom): Zoom {
  const isLarge = figure.kind === 'scatter' && figure.x.length > MOST_LIVE_POINTS;
  const [settled, setSettled] = useState({ figure, zoom });
  useEffect(() => {
    if (!isLarge) return undefined;
    const timer = setTimeout(() => setSettled({ figure, zoom }), REST_MS);
    return () => clearTimeout(timer);
  }, [figure, zoom, isLarge]);
  if (!isLarge) return zoom;
  return settled.figure === figure ? settled.zoom : WHOLE;
}
