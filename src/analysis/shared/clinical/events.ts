const EVENT =
  /^(1|1:.*|yes|y|true|checked|dead|died|deceased|death|event|relapsed?|progress(ed|ion)|recurre(d|nce)|positive|case)$/i;
const NO_EVENT =
  /^(0|0:.*|no|n|false|unchecked|alive|living|censored|no event|none|negative|control|healthy)$/i;

/** Which of a column's distinct values means that the event happened, where convention leaves no doubt. */
export function usualEvent(seen: readonly string[]): string | undefined {
  if (seen.length > 2) return undefined;
  // R's survival package set this convention. `eventsOf` warns of it.
  if (seen.includes('1') && seen.includes('2')) return '2';
  const others = seen.filter((value) => !NO_EVENT.test(value));
  if (others.length === 0) return '1';
  return others.length === 1 && EVENT.test(others[0]) ? others[0] : undefined;
}
