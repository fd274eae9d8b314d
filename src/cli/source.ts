import { Option, type Command } from 'commander';
import { statSync } from 'node:fs';
import { refuse } from '../common/errors.ts';
import { DATA_ENDING } from '../common/file-endings.ts';
import { listOf } from '../common/wording.ts';
import type { ProjectView } from '../engine/view.ts';
import type { ImportChoices } from '../formats/choices.ts';
import type { Scale } from '../study/dataset.ts';
import { choiceOptions, choicesOf, type ChoiceOptions } from './import-options.ts';
import { meaningOptions, meaningsOf, type MeaningOptions } from './meaning-options.ts';
import { alsoInPairs, pairs } from './pair-options.ts';
import { printDetectedScales, readData, stateMeanings } from './read-data.ts';
import { note, type Call } from './terminal.ts';

export interface SourceOptions extends ChoiceOptions, MeaningOptions {
  project?: string;
  scale?: string;
  /** By sample: the reason. */
  exclude?: Record<string, string>;
  /** By data type. */
  scales?: Record<string, Scale>;
}

/** Last, after the verb's own options: where both would use a flag, the verb has it. */
export function addSourceOptions(command: Command): Command {
  const taken = command.options.map(({ long }) => long);
  command.addOption(
    pairs(
      new Option(
        '--exclude <sample=reason>',
        'leave a sample out; the reason goes into the methods; may be repeated',
      ),
    ),
  );
  for (const option of meaningOptions(taken)) command.addOption(option);
  for (const option of choiceOptions().filter(({ long }) => !taken.includes(long)))
    command.addOption(option.hideHelp());
  alsoInPairs(command, '--scale', 'scales');
  if (taken.includes('--data-type')) alsoInPairs(command, '--data-type', 'fileTypes');
  return command.addHelpText(
    'after',
    '\nData files are read with the options of “stars import”, which may be given here too.',
  );
}

async function openWorkspace(call: Call, file: string, options: SourceOptions): Promise<void> {
  if (choicesOf(file, options))
    refuse(
      `${file} holds data that was already read, so it takes no option for reading files. Give that to “stars import”.`,
    );
  await call('workspace.open', { file, readOnly: true });
  if (options.project) await call('project.select', { name: options.project });
  const view = await call('workspace.view', {});
  if (!view?.project) refuse(`${file} has no project. Add a data folder to it in Stars.`);
  const names = view.projects.map(({ name }) => name);
  if (names.length > 1 && !options.project)
    refuse(`${file} has several projects: ${listOf(names, 20)}. Choose one with --project.`);
  for (const { dataType, scale } of options.scale ? [] : view.project.datasets)
    note(`Scale${dataType ? ` of ${dataType}` : ''}: ${scale}, as stored in the workspace.`);
  await stateMeanings(call, meaningsOf(options), options);
}

/** Opens a data folder or table, or a workspace without changing it. A recipe brings its own `choices`. */
export async function openSource(
  call: Call,
  source: string,
  options: SourceOptions,
  choices?: ImportChoices,
): Promise<ProjectView> {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) refuse(`${source} does not exist. Give a data folder or a .starsdata file.`);
  if (stats.isDirectory() || DATA_ENDING.test(source) || /\.gz$/i.test(source)) {
    if (options.project) refuse(`--project chooses within a .starsdata file, and ${source} is none.`);
    const { preview, meanings } = await readData(call, source, options, choices);
    if (!options.scale) printDetectedScales(preview.receipt, options.scales);
    await call('import.asProject', { name: preview.name, into: 'new-workspace' });
    await stateMeanings(call, meanings, options);
  } else await openWorkspace(call, source, options);
  for (const [dataType, scale] of Object.entries(options.scales ?? {}))
    await call('project.setScale', { dataType, scale });
  for (const [sample, reason] of Object.entries(options.exclude ?? {}))
    await call('project.excludeSamples', { samples: [sample], reason });
  const view = await call('workspace.view', {});
  return view?.project ?? refuse(`${source} has no project.`);
}
