import { z } from 'zod';
import type { Profile } from './document.ts';
import { readJsonFile } from './json-file.ts';
import { configurationSchema, nameSchema } from './schemas.ts';
import { writeWholeFile } from './write-file.ts';

const KIND = { format: 'stars-profile', version: 3, noun: 'profile' };
const contentSchema = z.object({ name: nameSchema, configuration: configurationSchema });

export async function writeProfileFile(path: string, { name, configuration }: Profile): Promise<void> {
  const { format, version } = KIND;
  await writeWholeFile(path, `${JSON.stringify({ format, version, name, configuration }, null, 2)}\n`, true);
}

export function readProfileFile(path: string): Promise<Omit<Profile, 'id'>> {
  return readJsonFile(path, KIND, contentSchema);
}
