import { statSync } from 'node:fs';
import { refuse, StarsError } from '../common/errors.ts';
import { formatCount, listOf, plural } from '../common/wording.ts';
import type { ProjectView } from '../engine/view.ts';
import type { ImportChoices } from '../formats/choices.ts';
import type { Receipt } from '../formats/receipt.ts';
import { withRemedy } from './remedies.ts';
import { note, type Call } from './terminal.ts';

const TABLE_FILE = /\.(csv|tsv|txt|gct|xlsx|gz|mtx|h5|h5ad)$/i;

export function printReceipt({ files, datasets, entries }: Receipt): void {
  for (const file of files) note(`Read ${file.name}: ${file.layout}`);
  for (const { kind, file, text, ...remedy } of entries)
    note(withRemedy(`${kind === 'warning' ? 'Warning: ' : ''}${file ? `${file}: ` : ''}${text}`, remedy));
  for (const { dataType, symbols, samples, missing, zeros } of datasets) {
    const size = `${plural(symbols, 'symbol')} × ${plural(samples, 'sample')}`;
    note(
      `${dataType ? `${dataType}: ` : ''}${size}; ${formatCount(missing)} missing, ${plural(zeros, 'zero')}`,
    );
  }
}

export function printDetectedScales({ datasets }: Receipt): void {
  for (const { dataType, scale, scaleReason } of datasets) {
    note(
      `Scale${dataType ? ` of ${dataType}` : ''}: ${scale}, detected (${scaleReason}). Give --scale to choose another.`,
    );
  }
}

/** The reader's remedies name options that only `stars import` has. */
function pointToImport(error: unknown): never {
  if (error instanceof StarsError && error.message.includes('(--'))
    error.message += ' Such options belong to “stars import”, whose workspace every verb takes.';
  throw error;
}

/** Opens a data folder or table, or a workspace without changing it. */
export async function openSource(
  call: Call,
  source: string,
  options: { project?: string; scale?: string },
  choices?: ImportChoices,
): Promise<ProjectView> {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) refuse(`${source} does not exist. Give a data folder or a .starsdata file.`);
  const isData = stats.isDirectory() || TABLE_FILE.test(source);
  if (isData) {
    if (options.project) refuse(`--project chooses within a .starsdata file, and ${source} is none.`);
    const { name, receipt } = await call('import.preview', { folder: source, choices }).catch(pointToImport);
    printReceipt(receipt);
    if (!options.scale) printDetectedScales(receipt);
    await call('import.asProject', { name, into: 'new-workspace' });
  } else {
    await call('workspace.open', { file: source, readOnly: true });
    if (options.project) await call('project.select', { name: options.project });
  }
  const view = await call('workspace.view', {});
  if (!view?.project) refuse(`${source} has no project. Add a data folder to it in Stars.`);
  if (view.projects.length > 1 && !options.project) {
    refuse(
      `${source} has several projects: ${listOf(
        view.projects.map(({ name }) => name),
        20,
      )}. Choose one with --project.`,
    );
  }
  if (!isData && !options.scale) {
    for (const { dataType, scale } of view.project.datasets)
      note(`Scale${dataType ? ` of ${dataType}` : ''}: ${scale}, as stored in the workspace.`);
  }
  return view.project;
}
