import { setFlagsFromString } from 'node:v8';
import { optimiseSimd } from './optimised-simd.ts';

/** Node 24's V8 can free a WASM import's wrapper that another thread is about to reuse, and crash. */
function keepWasmCode(): void {
  setFlagsFromString('--no-wasm-code-gc');
}

/**
 * With any flag changed, a new thread compiles Node's own modules afresh, so the command calls this once its
 * threads have loaded. None has ended by then, which is what leaves a wrapper to be freed.
 */
export function tuneLoadedThreads(): void {
  keepWasmCode();
  // The top tier's compiler takes a core from the kernels, and repays that only on code that runs for long.
  setFlagsFromString('--invocation-count-for-turbofan=100000');
}

/**
 * A program calls this first, before it has threads or other WASM at work: the compilers' flags hold for
 * the whole process, and are not safe to change under them.
 */
export function tuneV8(jobs: 'one' | 'many'): void {
  if (jobs === 'many') {
    keepWasmCode();
    // A loop that entered the middle tier as it ran would stay there, at half speed.
    setFlagsFromString('--no-maglev-osr');
    // Or else a job whose input has a new shape would discard the optimised code of most other kernels.
    setFlagsFromString('--no-track-field-types');
  }
  optimiseSimd();
}
