/** A local server with made-up genes in the publishers' formats. No test reaches the real ones. */
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Publishers } from '../../src/engine/annotations/publishers.ts';

const GENES = Array.from({ length: 1500 }, (_, index) => index + 1);
const padded = (number: number, digits: number) => String(number).padStart(digits, '0');
export const goId = (number: number) => `GO:${padded(number, 7)}`;
const ensembl = (letter: string, gene: number) => `ENSMUS${letter}${padded(gene, 11)}`;
const entrez = (gene: number) => 900_000 + 7 * gene;
const table = (rows: (string | number)[][]) => rows.map((row) => `${row.join('\t')}\n`).join('');

/** Term n is a kind of term n ÷ 10. Term 3 is also a part of term 2, and term 4 regulates it. */
function obo(release: string): string {
  const extra: Record<number, string> = {
    3: `relationship: part_of ${goId(2)} ! term 2\n`,
    4: `relationship: regulates ${goId(2)} ! term 2\nalt_id: ${goId(9004)}\n`,
    1500: 'is_obsolete: true\n',
  };
  const terms = GENES.map((term) => {
    const parent = term >= 10 ? `is_a: ${goId(Math.floor(term / 10))} ! its parent\n` : '';
    return `[Term]\nid: ${goId(term)}\nname: term ${term}\nnamespace: biological_process\n${parent}${extra[term] ?? ''}\n`;
  });
  return `format-version: 1.2\ndata-version: releases/${release}\n\n${terms.join('')}[Typedef]\nid: part_of\n`;
}

function gaf(): string {
  const row = (gene: number, term: number, qualifier = 'involved_in', taxon = 10090) => [
    ...['MGI', `MGI:${gene}`, `Gen${gene}`, qualifier, goId(term), 'PMID:1', 'IDA', '', 'P', '', ''],
    ...['protein_coding_gene', `taxon:${taxon}`, '20260101', 'MGI', '', ''],
  ];
  const odd = [row(1, 9004), row(2, 4, 'NOT|involved_in'), row(3, 4, 'involved_in', 9606)];
  return `!gaf-version: 2.2\n!date-generated: 2026-06-20 10:00\n${table([...GENES.map((gene) => row(gene, gene)), ...odd])}`;
}

const MART: Record<string, (gene: number) => string> = {
  external_gene_name: (gene) => `Gen${gene}`,
  ensembl_transcript_id: (gene) => ensembl('T', gene),
  ensembl_peptide_id: (gene) => (gene % 2 ? ensembl('P', gene) : ''),
  refseq_mrna: (gene) => `NM_${padded(gene, 6)}`,
  uniprotswissprot: (gene) => `Q${padded(gene, 5)}`,
  affy_mouse430_2: (gene) => `${1_400_000 + gene}_at`,
  affy_mogene_1_0_st_v1: (gene) => String(10_000_000 + 3 * gene),
  illumina_mouseref_8: (gene) => `ILMN_${gene}`,
  agilent_wholegenome_4x44k_v2: (gene) => `A_55_P${gene}`,
};

function fileAt(
  { pathname, searchParams }: URL,
  { release, extraGenes }: { release: string; extraGenes: number },
): string | Buffer | undefined {
  const pathways = GENES.slice(0, 150);
  switch (pathname) {
    case '/ontology/go-basic.obo':
      return obo(release);
    case '/annotations/gaf/MOUSE-mod.gaf.gz':
      return gzipSync(gaf());
    case '/ContentService/data/database/version':
      return '97';
    case '/download/current/NCBI2Reactome_All_Levels.txt':
      return table([
        ...GENES.map((gene) => [
          entrez(gene),
          `R-MMU-${gene % 150}`,
          'link',
          ` Path ${gene % 150}`,
          'IEA',
          'Mus musculus',
        ]),
        [7157, 'R-HSA-1', 'link', 'Human path', 'TAS', 'Homo sapiens'],
      ]);
    case '/current/gmt/':
      return ['Homo_sapiens', 'Mus_musculus']
        .map((name) => `<a href="./wikipathways-20260910-gmt-${name}.gmt">`)
        .join('');
    case '/current/gmt/wikipathways-20260910-gmt-Mus_musculus.gmt':
      return table(
        pathways.map((path) => [
          `Path ${path}%WikiPathways_20260910%WP${path}%Mus musculus`,
          'link',
          entrez(path),
        ]),
      );
    case '/gene/DATA/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz': {
      // NCBI links no Ensembl id from gene 1,500 on.
      const rows = Array.from({ length: GENES.length + extraGenes }, (_, index) => index + 1).map((gene) => [
        ...[10090, entrez(gene), `Gen${gene}`, '-', `Old${gene}|Shared`],
        ...[
          gene < 1500 ? `MGI:MGI:${gene}|Ensembl:${ensembl('G', gene)}` : '-',
          1,
          '-',
          `gene ${gene}`,
          'protein-coding',
          '-',
        ],
      ]);
      return gzipSync(`#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\n${table(rows)}`);
    }
    case '/biomart/martservice': {
      if (searchParams.get('type') === 'registry')
        return '<MartURLLocation displayName="Ensembl Genes 116" />';
      if (searchParams.get('type') === 'attributes')
        return table([...Object.keys(MART), 'affy_moex_1_0_st_v1'].map((name) => [name, 'About']));
      const attribute = /name="(\w+)"\/><\/Dataset>/.exec(searchParams.get('query') ?? '')![1];
      return `${table(GENES.map((gene) => [ensembl('G', gene), MART[attribute](gene)]))}[success]\n`;
    }
    default:
      return undefined;
  }
}

export type Fault = (response: ServerResponse, file: string | Buffer) => void;

export async function startPublisher() {
  const state = {
    release: '2026-06-19',
    /** Genes that NCBI alone lists. */
    extraGenes: 0,
    requests: [] as string[],
    /** Answers in place of the file, where it gives one for the request. */
    faultAt: undefined as ((path: string) => Fault | undefined) | undefined,
  };
  const server = createServer((request, response) => {
    state.requests.push(request.url!);
    const file = fileAt(new URL(request.url!, 'http://localhost'), state);
    const fault = state.faultAt?.(request.url!);
    if (file === undefined) response.writeHead(404).end();
    else if (fault) fault(response, file);
    else response.end(file);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const publishers: Publishers = {
    ...{ geneOntology: base, reactome: base, wikiPathways: base, ncbi: base, bioMart: base },
    silenceMs: 60_000,
    retryAfterMs: [1, 1],
  };
  return { state, publishers, stop: () => server.close().closeAllConnections() };
}
