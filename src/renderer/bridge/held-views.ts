/** A changed option ends in a new view, outline and figure. Drawn one by one, they take a sixth longer. */

/** Ample for the outline and figure to follow. */
const LONGEST_HOLD_MS = 60;

let holder: AbortSignal | undefined;
let held: (() => void)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

function showHeldViews(): void {
  const shows = held;
  held = [];
  clearTimeout(timer);
  for (const show of shows) show();
}

/** Until what it gives is called, a view waits a moment for the calls that have this signal. */
export function holdViews(signal: AbortSignal): () => void {
  holder = signal;
  return () => {
    if (holder === signal) holder = undefined;
    showHeldViews();
  };
}

export function showOrHold(show: () => void): void {
  if (!holder) return show();
  if (held.push(show) === 1) timer = setTimeout(showHeldViews, LONGEST_HOLD_MS);
}

/** Every other caller counts on the view to show its change. */
export function noteReply(signal?: AbortSignal): void {
  if (signal !== holder || !holder) showHeldViews();
}
