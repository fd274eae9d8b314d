import { z } from 'zod';
import { pickedIn } from '../study/groups/picked.ts';
import type { Profile } from './document.ts';
import { readJsonFile } from './json-file.ts';
import { configurationSchema, nameSchema } from './schemas.ts';
import { writeWholeFile } from './write-file.ts';

const KIND = { format: 'stars-profile', version: 2, noun: 'profile' };
const contentSchema = z.object({ name: nameSchema, configuration: configurationSchema });

export async function writeProfileFile(path: string, { name, configuration }: Profile): Promise<void> {
  const { format } = KIND;
  // The oldest version that can hold it, so that an older Stars reads what it can.
  const version = configuration.groups.flatMap(pickedIn).length > 0 ? 2 : 1;
  await writeWholeFile(path, `${JSON.stringify({ format, version, name, configuration }, null, 2)}\n`, true);
}

export function readProfileFile(path: string): Promise<Omit<Profile, 'id'>> {
  return readJsonFile(path, KIND, contentSchema);
}
