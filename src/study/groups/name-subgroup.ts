import type { GroupDefinition } from './group.ts';

/** "F" or "1" alone does not say who took part, so a group that is named after its one level gains its column. */
export function nameSubgroup({ name, allOf, anyOf }: GroupDefinition): string {
  const [only, ...others] = [...allOf, ...anyOf];
  const isLevel = others.length === 0 && only?.kind === 'category' && only.levels.join('\0') === name;
  return isLevel ? `${only.attribute} = ${name}` : name;
}
