import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { root } from '../../scripts/setup/shell.js';

const FLAG = /(^|[\s(“])--[a-z]/;
/** They are the commands, or start programs, or tell how to use the command that was just installed. */
const EXEMPT = /^src.(cli|portal|engine.pool|main.install-command)/;
const CSS_VARIABLE = /--(mantine|stars)-|var\(--/g;

function flaggedIn(file: string, code: string): string[] {
  const found: string[] = [];
  function visit(node: ts.Node) {
    const isText = ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node);
    if (isText && FLAG.test(node.text.replace(CSS_VARIABLE, ''))) found.push(`${file}: ${node.text}`);
    node.forEachChild(visit);
  }
  if (/--[a-z]/.test(code.replace(CSS_VARIABLE, '')))
    visit(ts.createSourceFile(file, code, ts.ScriptTarget.Latest));
  return found;
}

test('a flag is found in text, and not in comments or code', () => {
  const code =
    '/** --by */ refuse(`Choose ${name} (--use all).`); sizes[ --count]; paint("var(--stars-surface)");';
  expect(flaggedIn('a.ts', code)).toEqual(['a.ts:  (--use all).']);
});

test('no message that the window can show names a flag: a remedy gives it as data', () => {
  const files = globSync('src/**/*.{ts,tsx}', { cwd: root }).filter((file) => !EXEMPT.test(file));
  expect(files.length).toBeGreaterThan(500);
  expect(files.flatMap((file) => flaggedIn(file, readFileSync(join(root, file), 'utf8')))).toEqual([]);
});
