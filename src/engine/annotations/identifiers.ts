/** Genes, symbols and aliases from NCBI; transcripts, proteins and probes from Ensembl's BioMart. */
import type { GeneField } from '../../analysis/base/genes/gene-table.ts';
import { LATIN_NAMES, type Species } from '../../analysis/base/genes/pack.ts';
import { addToGene, genesContent, type GeneRecord } from '../../formats/annotations/encode.ts';
import { MalformedFile, rowsOf } from '../../formats/annotations/lines.ts';
import type { Fetcher } from './fetcher.ts';
import type { Fetched } from './gene-sets.ts';

type Field = Exclude<GeneField, 'symbol'>;

const DATASETS: Record<Species, string> = {
  human: 'hsapiens_gene_ensembl',
  mouse: 'mmusculus_gene_ensembl',
  rat: 'rnorvegicus_gene_ensembl',
};

/** BioMart's attributes, by what they hold. Exon arrays have millions of probe sets, and are left out. */
const ATTRIBUTES: [RegExp, Field][] = [
  [/^ensembl_transcript_id$/, 'transcript'],
  [/^ensembl_peptide_id$/, 'protein'],
  [/^refseq_(mrna|ncrna|peptide)(_predicted)?$/, 'refseq'],
  [/^uniprot(swissprot|sptrembl)$/, 'uniprot'],
  [/^(affy|illumina|agilent)_(?!(hu|mo|ra)ex_)\w+$/, 'probe'],
];

const GENE_INFO_HEADING = '#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs';

function parseGeneInfo(text: string): GeneRecord[] {
  if (!text.startsWith(GENE_INFO_HEADING)) throw new MalformedFile();
  const listed = (cell: string): string[] => (cell === '-' ? [] : cell.split('|'));
  const genes: GeneRecord[] = [];
  for (const [, entrez, ownSymbol, , synonyms, links, , , name, type, official] of rowsOf(text, 11)) {
    if (type === 'biological-region' || ownSymbol === 'NEWENTRY') continue;
    // NCBI calls the mitochondrial genes ND1 and so on, where everyone else writes MT-ND1.
    const symbol = official === '-' ? ownSymbol : official;
    const alias = [ownSymbol, ...listed(synonyms)].filter((other) => other !== symbol);
    const ensembl = listed(links).flatMap((link) => /^Ensembl:(\w+)/.exec(link)?.[1] ?? []);
    genes.push({ symbol: [symbol], name: [name], entrez: [entrez], alias, ensembl });
  }
  return genes;
}

/** BioMart answers 200 even when it fails half-way, so only its closing stamp shows that a table is whole. */
function queryMart(
  fetcher: Fetcher,
  species: Species,
  attribute: string,
  label: string,
): Promise<string[][]> {
  const query = `<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE Query><Query virtualSchemaName="default" formatter="TSV" header="0" uniqueRows="1" completionStamp="1"><Dataset name="${DATASETS[species]}" interface="default"><Attribute name="ensembl_gene_id"/><Attribute name="${attribute}"/></Dataset></Query>`;
  return fetcher.get(
    `${fetcher.publishers.bioMart}/biomart/martservice?query=${encodeURIComponent(query)}`,
    label,
    (text) => {
      const stamp = text.lastIndexOf('[success]');
      if (stamp < 0) throw new MalformedFile();
      return [...rowsOf(text.slice(0, stamp), 2)];
    },
  );
}

export async function fetchIdentifiers(fetcher: Fetcher, species: Species): Promise<Fetched> {
  const { ncbi, bioMart } = fetcher.publishers;
  const mart = `${bioMart}/biomart/martservice`;
  const release = await fetcher.get(`${mart}?type=registry`, 'the release’s number', (text) => {
    const number = /displayName="Ensembl Genes (\d+)"/.exec(text)?.[1];
    if (!number) throw new MalformedFile();
    return number;
  });
  const offered = await fetcher.get(
    `${mart}?type=attributes&dataset=${DATASETS[species]}`,
    'the list of ids',
    (text) => {
      const names = new Set(text.split('\n').map((line) => line.split('\t')[0]));
      if (!names.has('ensembl_transcript_id')) throw new MalformedFile();
      return [...names];
    },
  );
  const geneInfo = `${ncbi}/gene/DATA/GENE_INFO/Mammalia/${LATIN_NAMES[species].replace(' ', '_')}.gene_info.gz`;
  const genes = await fetcher.get(geneInfo, 'the genes', parseGeneInfo);

  const byEnsembl = new Map<string, GeneRecord[]>();
  for (const gene of genes)
    for (const id of gene.ensembl ?? []) byEnsembl.set(id, [...(byEnsembl.get(id) ?? []), gene]);
  const bySymbol = Map.groupBy(genes, ({ symbol }) => symbol[0]);
  // NCBI links neither a gene's copies on alternative haplotypes, nor the genes that Ensembl alone has.
  for (const [id, name] of await queryMart(fetcher, species, 'external_gene_name', 'the gene names')) {
    if (byEnsembl.has(id)) continue;
    const namesakes = bySymbol.get(name);
    const gene: GeneRecord = namesakes?.length === 1 ? namesakes[0] : { symbol: [name || id] };
    if (gene !== namesakes?.[0]) genes.push(gene);
    addToGene(gene, 'ensembl', id);
    byEnsembl.set(id, [gene]);
  }

  const wanted = ATTRIBUTES.flatMap(([pattern, field]) =>
    offered.filter((name) => pattern.test(name)).map((name) => ({ name, field })),
  );
  for (const [index, { name, field }] of wanted.entries())
    for (const [id, value] of await queryMart(
      fetcher,
      species,
      name,
      `table ${index + 1} of ${wanted.length}`,
    ))
      for (const gene of byEnsembl.get(id) ?? []) addToGene(gene, field, value);
  return {
    release: `NCBI Gene ${new Date().toISOString().slice(0, 10)}, Ensembl ${release}`,
    credit: 'NCBI Gene and Ensembl',
    ...genesContent(genes),
  };
}
