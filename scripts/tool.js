// Runs one of the project's tools on the right Node, with the packages installed: `npm run tool vitest`.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureNode } from './setup/node.js';
import { ensureDependencies } from './setup/project.js';
import { attach, putOnPath, root } from './setup/shell.js';

ensureNode();
ensureDependencies();
// The source imports the compiled kernels. An older Node could not load this file, so it is loaded only now.
await (await import('./build/wasm.ts')).buildWasm();
const tools = join(root, 'node_modules', '.bin');
putOnPath(tools);
putOnPath(dirname(process.execPath));
const [command = 'node', ...args] = process.argv.slice(2);
const needsShell = process.platform === 'win32' && existsSync(join(tools, `${command}.cmd`));
process.exit(needsShell ? attach('cmd', ['/c', command, ...args]) : attach(command, args));
