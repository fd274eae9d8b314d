import { expect, test } from 'vitest';
import { commandIn } from '../../src/main/command-line.ts';

test.each([
  [[], undefined],
  [['/data/a.starsdata'], undefined],
  [['C:\\Data\\a.starsdata'], undefined],
  [['./compare'], undefined],
  [['--updated'], undefined],
  [['--version'], ['--version']],
  [
    ['--no-sandbox', '--', 'most-changed', 'data'],
    ['most-changed', 'data'],
  ],
])('the executable given %j runs the command %j', (words, command) => {
  expect(commandIn(['stars', ...words])).toEqual(command);
});
