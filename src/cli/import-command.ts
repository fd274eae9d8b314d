import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { SCALES, type Scale } from '../study/dataset.ts';
import { indexOfName } from '../study/lookup.ts';
import { askAboutScales } from '../study/scale-question.ts';
import { refuse } from '../common/errors.ts';
import { listOf } from '../common/wording.ts';
import { choiceOptions, type ChoiceOptions } from './import-options.ts';
import { meaningOptions, type MeaningOptions } from './meaning-options.ts';
import { alsoInPairs } from './pair-options.ts';
import { printDetectedScales, readData, stateMeanings } from './read-data.ts';
import { note, type Call } from './terminal.ts';

interface Options extends ChoiceOptions, MeaningOptions {
  output: string;
  scale?: Scale;
  scales?: Record<string, Scale>;
  name?: string;
  force?: boolean;
}

export function importCommand(call: Call): Command {
  const command = new Command('import')
    .description('Read a data folder into a new workspace')
    .argument('<folder>', 'one Metadata* file and one or more Data* files; or one table, as it was published')
    .requiredOption('-o, --output <file>', 'the .starsdata file to write')
    .addOption(
      new Option(
        '--scale <scale>',
        'the scale of the values, or TYPE=SCALE for one data type (default: detected)',
      ).choices(SCALES),
    )
    .option('--name <name>', "the project's name (default: the folder's)")
    .option('--force', 'replace the workspace if it exists');
  for (const option of [...choiceOptions(), ...meaningOptions()]) command.addOption(option);
  alsoInPairs(command, '--scale', 'scales');
  return command.action(async (folder: string, options: Options) => {
    const { output, scale, name, force = false } = options;
    // This also keeps a slip of the hand from replacing a source file.
    if (!output.toLowerCase().endsWith('.starsdata'))
      refuse(`A workspace's name ends in .starsdata. Try -o ${output}.starsdata`);
    if (!force && existsSync(output))
      refuse(`${output} already exists. Choose another name, or add --force to replace it.`);
    const { preview, meanings } = await readData(call, folder, options);
    const { receipt, suggestions, name: folderName } = preview;
    if (!scale) printDetectedScales(receipt, options.scales);
    const types = receipt.datasets.map(({ dataType }) => dataType);
    const scales = scale ? Object.fromEntries(types.map((type) => [type, scale])) : {};
    for (const [type, own] of Object.entries(options.scales ?? {}))
      scales[
        types[indexOfName(types, type)] ??
          refuse(`There is no data type ${type}. Choose from ${listOf(types)}.`)
      ] = own;
    askAboutScales(receipt.datasets, scales);
    const [suggestion] = suggestions;
    await call('import.asProject', {
      name: name ?? folderName,
      into: 'new-workspace',
      scales,
      groupsFrom: suggestion?.attribute,
    });
    await stateMeanings(call, meanings, options);
    await call('workspace.saveAs', { file: output, replace: force });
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
