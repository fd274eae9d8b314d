import { join } from 'node:path';
import { root } from '../../scripts/setup/shell.js';
import { inlineCompute } from '../../src/common/compute.ts';
import type { Study } from '../../src/study/dataset.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';

/** One of the samples that come with the app. */
export const sampleFolder = (name: string): string => join(root, 'workspaces-samples', name);

export const sample = (name: string) => async (): Promise<Study> =>
  (await readDataFolder(sampleFolder(name), inlineCompute)).study;
