import { expect, test } from 'vitest';
import { instantiate, simdBytes } from '../../../src/analysis/stats/linalg/simd.ts';
import { exercise, optimiseSimd, simdForWorkers } from '../../../src/engine/pool/optimised-simd.ts';

const usual = new WebAssembly.Module(simdBytes());

test('the check at start-up calls every kernel', () => {
  const source = exercise.toString();
  expect(Object.keys(instantiate(usual, 1).simd).filter((name) => !source.includes(`simd.${name}(`))).toEqual(
    [],
  );
});

test('the kernels pass the check as they are compiled for speed', () => {
  optimiseSimd();
  expect(WebAssembly.Module.customSections(simdForWorkers(), '1')).toHaveLength(1);
});

test('the check notices a kernel that adds where it should subtract', () => {
  // 0xfd 0xf1 0x01 is f64x2.sub, and 0xf0 makes it f64x2.add.
  const bytes = simdBytes();
  bytes[Buffer.from(bytes).indexOf(Uint8Array.of(0xfd, 0xf1, 0x01)) + 1] = 0xf0;
  expect(exercise(new WebAssembly.Module(bytes)).equals(exercise(usual))).toBe(false);
});
