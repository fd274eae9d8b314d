import { colourAt, GROUP_COLOURS } from '../../common/colours.ts';
import type { GroupDefinition } from './group.ts';
import type { Suggestion } from './suggest.ts';

export function unusedColour(groups: readonly GroupDefinition[]): string {
  return (
    GROUP_COLOURS.find((colour) => groups.every((group) => group.colour !== colour)) ??
    colourAt(groups.length)
  );
}

/** `name`, or else "name 2", "name 3" and so on. */
export function unusedName(name: string, taken: readonly { name: string }[]): string {
  const names = new Set(taken.map((item) => item.name));
  let candidate = name;
  for (let number = 2; names.has(candidate); number++) candidate = `${name} ${number}`;
  return candidate;
}

/** Appends the suggested groups that are not there yet. */
export function withSuggestion(
  groups: readonly GroupDefinition[],
  suggestion: Suggestion,
  newId: () => string,
): GroupDefinition[] {
  const all = [...groups];
  for (const { name, constraint } of suggestion.groups) {
    const rules = JSON.stringify([[constraint], []]);
    if (all.some((group) => JSON.stringify([group.allOf, group.anyOf]) === rules)) continue;
    const clear = all.some((group) => group.name === name) ? `${suggestion.attribute} ${name}` : name;
    all.push({
      id: newId(),
      name: unusedName(clear, all),
      colour: unusedColour(all),
      allOf: [constraint],
      anyOf: [],
    });
  }
  return all;
}
