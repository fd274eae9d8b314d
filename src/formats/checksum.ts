import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { defineKernel } from '../common/compute.ts';
import { explainAccess } from './problems.ts';

const CHUNK_BYTES = 1 << 20;

/** On a worker, which would otherwise wait while the file's rows are found. Setting `unwanted[0]` ends it early. */
export const checksumKernel = defineKernel<{ name: string; path: string; unwanted: Int32Array }, string>(
  'checksum',
  ({ name, path, unwanted }, checkpoint) =>
    () => {
      const hash = createHash('sha256');
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      let file: number | undefined;
      try {
        file = openSync(path, 'r');
        for (
          let length = readSync(file, buffer);
          length > 0 && !Atomics.load(unwanted, 0);
          length = readSync(file, buffer)
        ) {
          hash.update(buffer.subarray(0, length));
          checkpoint();
        }
      } catch (error) {
        explainAccess(name, error);
      } finally {
        if (file !== undefined) closeSync(file);
      }
      return `sha256:${hash.digest('hex')}`;
    },
);
