import { Argument, Command, Option } from 'commander';
import {
  PUBLISHED,
  SPECIES,
  type PackInfo,
  type Published,
  type Species,
} from '../analysis/base/genes/pack.ts';
import { plural } from '../common/wording.ts';
import { note, print, type Call } from './terminal.ts';

const describePack = ({ key, title, species, release, count }: PackInfo): string =>
  `${key}: ${title}${species ? `, ${species}` : ''} (${release}; ${plural(count, 'entry', 'entries')})`;

const speciesOption = (help: string): Option => new Option('--species <species>', help).choices(SPECIES);

export function annotationCommands(call: Call): Command[] {
  const annotations = new Command('annotations').description(
    'List, download, import or remove gene sets and identifiers.',
  );
  annotations
    .exitOverride()
    .command('list', { isDefault: true })
    .description('what is on this computer, the latest first')
    .action(async () => {
      const { packs, folder, damaged } = await call('annotations.list', {});
      await print(packs.map((pack) => `${describePack(pack)}. ${pack.credit}\n`));
      for (const file of damaged)
        note(`Warning: ${file} is damaged, and is not used. Delete it, and add it again.`);
      note(`Downloads and imports are kept in ${folder}`);
    });
  annotations
    .command('download')
    .description('fetch the current release from its publisher; earlier ones stay')
    .addArgument(new Argument('<source>').choices(PUBLISHED))
    .addOption(speciesOption('whose genes').default('human'))
    .action(async (source: Published, { species }: { species: Species }) =>
      note(`Added ${describePack(await call('annotations.download', { source, species }))}`),
    );
  annotations
    .command('import')
    .description('keep a GMT file of gene sets, or a GEO platform table')
    .argument('<file>')
    .option('--platform', 'the file is a GEO platform table')
    .action(async (file: string, { platform }: { platform?: boolean }) =>
      note(
        `Added ${describePack(await call('annotations.import', { file, source: platform ? 'platform' : 'gmt' }))}`,
      ),
    );
  annotations
    .command('remove')
    .description('delete a pack that was downloaded or imported')
    .argument('<key>', 'as listed')
    .action((key: string) => call('annotations.remove', { key }));

  const convert = new Command('convert')
    .description('Convert gene, transcript, protein or probe ids to Ensembl gene ids and symbols.')
    .argument('<list>', 'a list of ids, or a table with a column of them')
    .option('--column <column>', 'its heading or letter (default: detected)')
    .option('--sheet <name>', 'of a workbook (default: detected)')
    .addOption(speciesOption('(default: detected)'))
    .action(async (file: string, options: { column?: string; sheet?: string; species?: Species }) => {
      const { summary, lines } = await call('genes.convert', { file, ...options });
      note(summary);
      await print(lines);
    });
  return [convert, annotations];
}
