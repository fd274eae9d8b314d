/** What a file, or its folder, says that its sample is called. */

const EXTENSION = /(\.(txt|tsv|tab|tabular|csv|out|cnt|sf|results|xlsx))*(\.gz)?$/i;
const PROGRAM_WORDS =
  /([._-]?ReadsPerGene|(^|[._-])(quant|abundance|genes?|isoforms|rsem|salmon|kallisto|star|htseq(-?count)?|(raw|read|gene)?_?counts?))+$/i;

const withoutEnding = (name: string): string => name.replace(EXTENSION, '').replace(PROGRAM_WORDS, '');

/** "WT1.htseq.out", "WT1_ReadsPerGene.out.tab" and "quants/WT1_quant/quant.sf" are all of the sample WT1. */
export function sampleNameOf(file: string): string {
  const steps = file.split(/[\\/]/);
  return steps.map(withoutEnding).findLast(Boolean) ?? steps[0].replace(EXTENSION, '');
}

/** What is left of a file's name without its sample, such as ".htseq.out". */
export function endingOf(file: string): string {
  const name = file.replace(/^.*\//, '');
  return name.slice(withoutEnding(name).length).replace(/\.gz$/i, '');
}

/** Distinct names: where the short ones clash, the folders or the whole names tell the samples apart. */
export function sampleNamesOf(files: readonly string[]): string[] {
  const ways = [
    sampleNameOf,
    (file: string) => file.replace(/\/[^/]*$/, ''),
    (file: string) => file.replace(EXTENSION, ''),
  ];
  return (
    ways.map((way) => files.map(way)).find((names) => new Set(names).size === files.length) ?? [...files]
  );
}
