import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { Command } from 'commander';
import { tuneV8 } from '../../src/engine/pool/tune-v8.ts';
import { fail, say } from '../setup/shell.js';
import { benchFolder } from './folders.ts';
import { record, tablesOf } from './report.ts';
import { SIZES, type Bench, type Suite } from './suite.ts';

const SUITES = new URL('suites/', import.meta.url);
const known = readdirSync(SUITES).map((file) => basename(file, '.ts'));

const command = new Command('npm run bench --')
  .description('Times Stars beside its peers, and writes docs/benchmark.md and docs/benchmark.json.')
  .argument('[suite...]', `${known.join(', ')} (default: all)`)
  .option('--size <sizes>', 'only these sizes, separated by commas; nothing is written')
  .option('--job <jobs>', 'only these jobs, separated by commas; nothing is written')
  .option('--peers', 'time the peers even with --size or --job')
  .parse();
const options = command.opts<{ size?: string; job?: string; peers?: boolean }>();
const unknown = command.args.find((name) => !known.includes(name));
if (unknown) fail(`There is no suite “${unknown}”. Choose from ${known.join(', ')}.`);

const isWhole = !options.size && !options.job;
const allows = (list: string | undefined, name: string): boolean => list?.split(',').includes(name) ?? true;
const bench: Bench = {
  folder: (size) => benchFolder(size, SIZES[size]),
  wants: (size, job) => allows(options.size, size) && allows(options.job, job),
  withPeers: isWhole || options.peers === true,
};

// As the app and the command do at their start.
tuneV8('many');
for (const name of command.args.length > 0 ? command.args : known) {
  const { suite } = (await import(new URL(`${name}.ts`, SUITES).href)) as { suite: Suite };
  say(`Running the ${name} suite`);
  const report = await suite.run(bench);
  process.stdout.write(tablesOf(report) || `No job of the ${name} suite has that size and name.\n`);
  if (isWhole) await record(name, suite, report);
}
