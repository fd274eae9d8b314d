/** Defaults change. A stored request, in a workspace or a recipe, must still give the numbers that were saved with it. */
import Sqlite from 'better-sqlite3';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isNumberColumn } from '../../src/analysis/results/result.ts';
import { resolvedRequest } from '../../src/engine/results/resolved-request.ts';
import type { ResultRecord } from '../../src/workspace/document.ts';
import { MIGRATIONS } from '../../src/workspace/migrations/index.ts';
import { scratchFolder, startEngine } from '../support/engine.ts';

const fixtureOf = (number: string) => join(import.meta.dirname, number, 'analyses.starsdata');
const RECORDED = readdirSync(import.meta.dirname).filter((name) => existsSync(fixtureOf(name)));

function requestsAsStored(file: string) {
  const database = new Sqlite(file, { readonly: true });
  onTestFinished(() => void database.close());
  const bodies = database.prepare<[], string>('SELECT body FROM results').pluck().all();
  return new Map(
    bodies.map((body) => JSON.parse(body) as ResultRecord).map(({ id, request }) => [id, request]),
  );
}

const isSame = (now: unknown, then: number) =>
  Object.is(now, then) || Math.abs(Number(now) - then) <= 1e-9 * Math.max(Math.abs(then), 1e-3);

test.each(RECORDED)('every result of format %s is computed again with its own numbers', async (number) => {
  const folder = scratchFolder();
  const [file, recipe] = ['analyses.starsdata', 'recipe.json'].map((name) => join(folder, name));
  cpSync(fixtureOf(number), file);
  const asStored = requestsAsStored(file);
  const engine = startEngine();
  await engine.call('workspace.open', { file, readOnly: true });
  const session = engine['session'];
  const { projects, results } = session.workspace.document;
  expect(results.length).toBeGreaterThan(50);

  const differences: string[] = [];
  for (const { id, projectId, request } of results) {
    const { name } = projects.find((project) => project.id === projectId)!;
    await engine.call('project.select', { name });
    const saved = session.result(id).output.tables;
    for (const stored of [
      ...(Number(number) < MIGRATIONS.length ? [{ version: Number(number), request: asStored.get(id) }] : []),
      { version: MIGRATIONS.length, request: resolvedRequest(session.result(id)) },
    ]) {
      const place = `${name}, ${request.analysis}, as format ${stored.version}`;
      writeFileSync(recipe, JSON.stringify({ format: 'stars-recipe', ...stored }));
      const again = await engine.call('recipe.run', { file: recipe }).then(
        (resultId) => session.result(resultId).output.tables,
        (error: Error) => void differences.push(`${place}: ${error.message}`),
      );
      for (const table of again ? saved : [])
        for (const { key, values } of table.columns.filter(isNumberColumn)) {
          const now = again
            ?.find((other) => other.id === table.id)
            ?.columns.find((column) => column.key === key)?.values;
          if (now?.length !== values.length || !values.every((value, row) => isSame(now[row], value)))
            differences.push(`${place}: ${table.id}.${key}`);
        }
    }
  }
  expect(differences).toEqual([]);
});
