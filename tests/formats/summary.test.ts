import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { summarise } from '../../src/formats/datasets/summary.ts';

const value = fc.oneof(
  fc.constant(NaN),
  fc.integer({ min: -3, max: 3 }),
  fc.double({ min: 1e-9, max: 1e20 }),
);

test('a summary counts and bounds the values that are present', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(value, { minLength: 1 }), async (given) => {
      const present = given.filter((one) => !Number.isNaN(one));
      const matrix = { rows: 1, columns: given.length, values: Float64Array.from(given) };
      expect(await summarise(matrix, inlineCompute)).toEqual({
        present: present.length,
        zeros: present.filter((one) => one === 0).length,
        whole: present.filter(Number.isInteger).length,
        min: Math.min(...present),
        max: Math.max(...present),
        leastPositive: Math.min(...present.filter((one) => one > 0)),
      });
    }),
  );
});
