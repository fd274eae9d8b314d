/** One thing that people spell in several ways. */

/** For comparing column names: "Sample ID", "sample.id" and "Sample_ID" are one. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function withoutFullStop(text: string): string {
  return text.replace(/(?<=\p{L})\.$/u, '');
}

export function commonest<Item>(items: Iterable<Item>): { item?: Item; count: number } {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  let best: { item?: Item; count: number } = { count: 0 };
  for (const [item, count] of counts) if (count > best.count) best = { item, count };
  return best;
}
