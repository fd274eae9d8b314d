/** Salmon and kallisto write a folder for each sample, and other programs are often run so. */
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SAMPLE_FILE =
  /(quant(\.genes)?\.sf|abundance\.tsv|\.(genes|isoforms)\.results|ReadsPerGene\.out\.tab|htseq[\w.-]*\.(txt|tsv|out)|\.htseq|\.counts?)(\.gz)?$/i;
/** A table so named is a sample's only where other folders have one too. */
const COUNTS = /counts?\.(txt|tsv|tab|csv)(\.gz)?$/i;
/** As in quants/WT1/quant.sf. */
const DEEPEST = 2;
/** A home folder, or a drive, is not searched through. */
const MOST_FOLDERS = 3000;

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The paths, from `root` and with slashes, of the files in its subfolders that a program wrote for one sample. */
export function sampleFilesBelow(root: string): string[] {
  const found: string[] = [];
  const folders: string[][] = [[]];
  for (const steps of folders) {
    const path = join(root, ...steps);
    const names: string[] = [];
    try {
      for (const item of readdirSync(path, { withFileTypes: true })) {
        if (item.name.startsWith('.')) continue;
        const isFolder = item.isSymbolicLink()
          ? statSync(join(path, item.name), { throwIfNoEntry: false })?.isDirectory()
          : item.isDirectory();
        if (!isFolder) names.push(item.name);
        else if (steps.length < DEEPEST && folders.length < MOST_FOLDERS) folders.push([...steps, item.name]);
      }
    } catch (error) {
      // A folder that may not be read is seldom the study's.
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
    }
    if (steps.length === 0) continue;
    const hasGenes = names.some((name) => name.startsWith('quant.genes.sf'));
    const isWanted = (name: string): boolean =>
      (SAMPLE_FILE.test(name) || COUNTS.test(name)) &&
      !(hasGenes && name.startsWith('quant.sf')) &&
      !(name.endsWith('.gz') && names.includes(name.slice(0, -3)));
    found.push(...names.filter(isWanted).map((name) => [...steps, name].join('/')));
  }
  const known = found.filter((file) => SAMPLE_FILE.test(file));
  const counted = new Set(found.map((file) => dirname(file)));
  return (known.length === 0 && counted.size > 2 ? found : known).sort(inOrder);
}
