/** Run by setup/project.js, with `window`, `site`, or a folder of out/ for the Node bundle and perhaps a vendor. */
import { buildNode, buildWindow } from './bundles.ts';
import { buildWasm } from './wasm.ts';

// Vite follows the caller's NODE_ENV, and a development build would then be kept as if it were the real one.
process.env.NODE_ENV = 'production';

if (process.argv[2] === 'window') {
  await buildWindow();
} else if (process.argv[2] === 'site') {
  await (await import('./site/index.ts')).buildSite();
} else {
  await buildWasm();
  await buildNode(process.argv[2], process.argv[3]);
}
