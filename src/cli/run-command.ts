import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { SCALES, type Scale } from '../study/dataset.ts';
import { refuse } from '../common/errors.ts';
import { checkFiles, printWritten, settingsOf, sizeOptions, type SizeOptions } from './file-options.ts';
import { printFinding } from './print-result.ts';
import { openSource } from './source.ts';
import type { Call } from './terminal.ts';

interface Options extends SizeOptions {
  output: string;
  source?: string;
  project?: string;
  scale?: Scale;
}

function sourceOf(recipeFile: string, named: string | undefined): string {
  const remedy = 'Give a data folder or a .starsdata file with --source.';
  const source = resolve(dirname(recipeFile), named ?? refuse(`${recipeFile} names no data. ${remedy}`));
  return existsSync(source) ? source : refuse(`The recipe's data, ${source}, does not exist. ${remedy}`);
}

export function runCommand(call: Call): Command {
  const command = new Command('run')
    .description('Repeat the analysis of a recipe, on the same or new data, and write its submission pack')
    .argument('<recipe>', 'the recipe.json of a submission pack')
    .requiredOption('-o, --output <folder>', 'a new or empty folder')
    .option('--source <source>', "a data folder or a .starsdata file (default: the recipe's own)")
    .option('--project <name>', 'which project, where a workspace has several')
    .addOption(
      new Option('--scale <scale>', "the scale of the values (default: the recipe's)").choices(SCALES),
    );
  for (const option of sizeOptions()) command.addOption(option);
  return command.action(async (file: string, options: Options) => {
    const { output, project, scale } = options;
    const recipe = await call('recipe.read', { file });
    checkFiles({ pack: output });
    const source = options.source ?? sourceOf(file, recipe.source);
    const isOwn = recipe.source !== undefined && resolve(source) === resolve(dirname(file), recipe.source);
    const choices = (isOwn ? recipe.sourceChoices : undefined) ?? recipe.importChoices;
    await openSource(call, source, { project, scale: scale ?? recipe.request.scale }, choices);
    const resultId = await call('recipe.run', { file, scale });
    printFinding(await call('result.outline', { resultId }));
    const figures = { ...recipe.figures, ...settingsOf(options) };
    const importChoices = isOwn && recipe.sourceChoices ? (recipe.importChoices ?? {}) : undefined;
    const { warnings } = await call('export.pack', { resultId, folder: output, figures, importChoices });
    printWritten(output, warnings);
  });
}
