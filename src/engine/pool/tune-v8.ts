import { setFlagsFromString } from 'node:v8';
import { optimiseSimd } from './optimised-simd.ts';

/**
 * A program calls this first, before it has threads or other WASM at work: V8's flags hold for the whole
 * process, and are not safe to change under them.
 */
export function tuneV8(jobs: 'one' | 'many'): void {
  // Node 24's V8 can free a WASM import's wrapper that another thread is about to reuse, and crash.
  setFlagsFromString('--no-wasm-code-gc');
  // The middle tier makes a kernel's first job quicker, but holds the next few at half speed.
  if (jobs === 'many') setFlagsFromString('--no-maglev');
  optimiseSimd();
}
