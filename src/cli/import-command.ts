import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { SCALES, type Scale } from '../study/dataset.ts';
import { refuse } from '../common/errors.ts';
import { listOf } from '../common/wording.ts';
import { choiceOptions, choicesOf, type ChoiceOptions } from './import-options.ts';
import { printDetectedScales, printReceipt } from './source.ts';
import { note, type Call } from './terminal.ts';

interface Options extends ChoiceOptions {
  output: string;
  scale?: Scale;
  name?: string;
  force?: boolean;
}

export function importCommand(call: Call): Command {
  const command = new Command('import')
    .description('Read a data folder into a new workspace')
    .argument('<folder>', 'one Metadata* file and one or more Data* files; or one table, as it was published')
    .requiredOption('-o, --output <file>', 'the .starsdata file to write')
    .addOption(new Option('--scale <scale>', 'the scale of the values (default: detected)').choices(SCALES))
    .option('--name <name>', "the project's name (default: the folder's)")
    .option('--force', 'replace the workspace if it exists');
  for (const option of choiceOptions()) command.addOption(option);
  return command.action(async (folder: string, options: Options) => {
    const { output, scale, name, force = false } = options;
    // This also keeps a slip of the hand from replacing a source file.
    if (!output.toLowerCase().endsWith('.starsdata'))
      refuse(`A workspace's name ends in .starsdata. Try -o ${output}.starsdata`);
    if (!force && existsSync(output))
      refuse(`${output} already exists. Choose another name, or add --force to replace it.`);
    const {
      receipt,
      suggestions,
      name: folderName,
    } = await call('import.preview', { folder, choices: choicesOf(folder, options) });
    printReceipt(receipt);
    if (!scale) printDetectedScales(receipt);
    const scales = scale ? Object.fromEntries(receipt.datasets.map(({ dataType }) => [dataType, scale])) : {};
    const [suggestion] = suggestions;
    await call('import.asProject', {
      name: name ?? folderName,
      into: 'new-workspace',
      file: output,
      replace: force,
      scales,
      groupsFrom: suggestion?.attribute,
    });
    if (suggestion)
      note(
        `Groups from ${suggestion.attribute}: ${listOf(
          suggestion.groups.map((group) => `${group.name} (${group.size})`),
          12,
        )}`,
      );
    note(`Wrote ${output}`);
  });
}
