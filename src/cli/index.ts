/** The command's entry. It imports little, so that the threads load while this one loads the rest. */
import { Pool } from '../engine/pool/pool.ts';
import { tuneLoadedThreads, tuneV8 } from '../engine/pool/tune-v8.ts';

// Node takes bundled libraries for our own code, and would print their deprecations among the notes.
process.noDeprecation = true;
tuneV8('one');
const pool = new Pool();
pool.spareOneThread();
const [verb, ...rest] = process.argv.slice(2);
if (verb !== 'help' && rest.some((word) => !word.startsWith('-'))) void pool.warmUp().then(tuneLoadedThreads);
else tuneLoadedThreads();
const { runProgram } = await import('./program.ts');
await runProgram(pool);
