/** A sheet's numeric columns are no longer stored a second time as a matrix, and requests spell out the old defaults. */
import type { Database } from 'better-sqlite3';
import type { Import, Project, ResultRecord } from '../document.ts';
import { factsAsData } from './facts-as-data.ts';
import { upgradeRequest } from './requests/index.ts';
import type { StoredStudy } from './requests/upgrade.ts';

/** All that marks a sheet in formats 1 and 2. */
const SHEET_REASON = 'they are the numeric columns of a clinical or survey sheet';

function upgradeImport(database: Database, id: string): StoredStudy | undefined {
  const header = database
    .prepare<[string], string>('SELECT header FROM payloads WHERE id = ?')
    .pluck()
    .get(id);
  if (header === undefined) return undefined;
  const { study, receipt } = JSON.parse(header) as Import;
  // A sheet with no numbers keeps the symbol that was made up for it, which a result may use.
  const isCopy =
    receipt.datasets[0]?.scaleReason === SHEET_REASON &&
    study.samples.attributes.some(({ type }) => type === 'numeric');
  if (!isCopy) return study;
  const sheet = { study: { ...study, datasets: [] }, receipt: { ...receipt, datasets: [] } };
  database
    .prepare("UPDATE payloads SET header = ?, buffer_sizes = '[]' WHERE id = ?")
    .run(JSON.stringify(sheet), id);
  database.prepare('DELETE FROM blocks WHERE payload = ?').run(id);
  return sheet.study;
}

export function oneStudy(database: Database): void {
  factsAsData(database);
  const all = <Item>(table: string): Item[] =>
    database
      .prepare<[], string>(`SELECT body FROM ${table}`)
      .pluck()
      .all()
      .map((body) => JSON.parse(body) as Item);
  const results = all<ResultRecord>('results');
  for (const project of all<Project>('projects')) {
    // An empty list of steps now says that the user wants none, where it said nothing.
    const chosen = Object.entries(project.preparations ?? {}).filter(
      ([, steps]) => Object.keys(steps).length > 0,
    );
    const upgraded = JSON.stringify({ ...project, preparations: Object.fromEntries(chosen) });
    database.prepare('UPDATE projects SET body = ? WHERE id = ?').run(upgraded, project.id);
    const study = upgradeImport(database, project.importId);
    // Opening the project then says that its data is missing, and the others stay usable.
    if (!study) continue;
    for (const result of results.filter(({ projectId }) => projectId === project.id)) {
      const body = JSON.stringify({ ...result, request: upgradeRequest(result.request, study) });
      database.prepare('UPDATE results SET body = ? WHERE id = ?').run(body, result.id);
    }
  }
}
