import { Command } from 'commander';
import { addSourceOptions, openSource, type SourceOptions } from './source.ts';
import { note, print, type Call } from './terminal.ts';

export function samplesCommand(call: Call): Command {
  const command = new Command('samples')
    .description('Print the table of samples as Stars understands it, with its meanings and design as notes')
    .argument('<source>', 'a data folder, a table or a .starsdata file')
    .option('--project <name>', 'which project, where a workspace has several');
  return addSourceOptions(command).action(async (source: string, options: SourceOptions) => {
    const { exclusions } = await openSource(call, source, options);
    const { lines, meanings, design } = await call('samples.asUnderstood', {});
    for (const meaning of meanings) note(`Column ${meaning}`);
    for (const { sample, reason } of exclusions) note(`Excluded: ${sample} (${reason})`);
    note(`Design: ${design}`);
    await print(lines);
  });
}
