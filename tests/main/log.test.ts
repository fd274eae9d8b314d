import * as fc from 'fast-check';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromReport, StarsError, toReport } from '../../src/common/errors.ts';
import { describeFault } from '../../src/main/log/fault.ts';
import { Log } from '../../src/main/log/log.ts';
import { scratchFolder } from '../support/engine.ts';

test('the log keeps its latest lines in half a megabyte', () => {
  const folder = join(scratchFolder(), 'logs');
  const log = new Log(folder);
  for (let line = 1; line <= 2000; line++) log.note(`${'x'.repeat(1000)} ${line}`);
  const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(256 * 1024);
  expect(log.lastLines(200).map((line) => Number(line.split(' ')[2]))).toEqual(
    Array.from({ length: 200 }, (_, index) => 1801 + index),
  );
});

test('a log that cannot be written stops nothing', () => {
  const file = join(scratchFolder(), 'a file');
  writeFileSync(file, '');
  const log = new Log(join(file, 'logs'));
  log.note('started');
  expect(log.lastLines(1)).toEqual([]);
});

test('a fault is told by its kind and its place in Stars, whatever its message holds', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'engine.js'), '');
  const address = 'file:///home/zoe/Stars/';
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('\n', 'ENOENT', 'net::ERR_X', 'TypeError', `\n    at f (${address}BRCA1.js:1:2)\n`),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const message = `No “${pieces.join('')}”`;
      const stack = `RangeError: ${message}\n    at run (${address}engine.js:3:4)\n    at file:///data/engine.js:5:6`;
      const error = Object.assign(new RangeError(message), { stack, code: 'EGFR' });
      const told = (thrown: unknown) => describeFault(thrown, { [address]: folder });
      expect(told(error)).toBe('RangeError at engine.js:3:4');
      expect(told(fromReport(toReport(error)))).toBe('internal RangeError at engine.js:3:4');
      expect(told(new StarsError('bad-file', message, { message }))).toBe('bad-file');
      expect(told(Object.assign(new Error(message), { code: 'ENOSPC', path: message }))).toBe('ENOSPC');
      expect(told(message)).toBe('Error');
    }),
  );
});
