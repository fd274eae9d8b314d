/** Gene sets from their publishers. */
import { StarsError } from '../../common/errors.ts';
import { LATIN_NAMES, type Species } from '../../analysis/base/genes/pack.ts';
import { setsContent, type PackContent } from '../../formats/annotations/encode.ts';
import { parseGaf, parseObo, propagate } from '../../formats/annotations/gene-ontology.ts';
import { parseGmt } from '../../formats/annotations/gmt.ts';
import { MalformedFile, rowsOf } from '../../formats/annotations/lines.ts';
import type { Fetcher } from './fetcher.ts';

export type Fetched = PackContent & { release: string; credit: string };

const GAF_FILES: Record<Species, { name: string; taxon: number }> = {
  human: { name: 'HUMAN-uniprot', taxon: 9606 },
  mouse: { name: 'MOUSE-mod', taxon: 10090 },
  rat: { name: 'RAT-mod', taxon: 10116 },
};

export async function fetchGeneOntology(fetcher: Fetcher, species: Species): Promise<Fetched> {
  const base = fetcher.publishers.geneOntology;
  const { name, taxon } = GAF_FILES[species];
  const ontology = await fetcher.get(`${base}/ontology/go-basic.obo`, 'the ontology', parseObo);
  const { generated, genesOfTerm } = await fetcher.get(
    `${base}/annotations/gaf/${name}.gaf.gz`,
    'the annotations',
    (text) => parseGaf(text, taxon),
  );
  return {
    release: `ontology ${ontology.release}, annotations ${generated}`,
    credit: 'Gene Ontology Consortium (CC BY 4.0)',
    ...setsContent(propagate(ontology, genesOfTerm)),
  };
}

export async function fetchReactome(fetcher: Fetcher, species: Species): Promise<Fetched> {
  const base = fetcher.publishers.reactome;
  const version = await fetcher.get(
    `${base}/ContentService/data/database/version`,
    'the release’s number',
    (text) => {
      if (!/^\d+$/.test(text.trim())) throw new MalformedFile();
      return text.trim();
    },
  );
  const sets = await fetcher.get(
    `${base}/download/current/NCBI2Reactome_All_Levels.txt`,
    'the pathways',
    (text) => {
      const pathways = new Map<string, { id: string; name: string; genes: string[] }>();
      for (const [gene, id, , name, , organism] of rowsOf(text, 6)) {
        // Beside Entrez ids, the file has the accessions of a few viral genomes.
        if (organism !== LATIN_NAMES[species] || !/^\d+$/.test(gene)) continue;
        const pathway = pathways.get(id) ?? { id, name, genes: [] };
        pathways.set(id, pathway);
        pathway.genes.push(gene);
      }
      return [...pathways.values()];
    },
  );
  return { release: `release ${version}`, credit: 'Reactome (CC0)', ...setsContent(sets) };
}

export async function fetchWikiPathways(fetcher: Fetcher, species: Species): Promise<Fetched> {
  const folder = `${fetcher.publishers.wikiPathways}/current/gmt/`;
  const pattern = new RegExp(
    `wikipathways-(\\d{4})(\\d\\d)(\\d\\d)-gmt-${LATIN_NAMES[species].replace(' ', '_')}\\.gmt`,
  );
  const [file, ...date] = await fetcher.get(folder, 'the list of files', (text) => {
    const match = pattern.exec(text);
    if (!match) throw new MalformedFile();
    return match;
  });
  const sets = await fetcher.get(`${folder}${file}`, 'the pathways', (text) => {
    try {
      return parseGmt(file, text.split(/\r?\n/));
    } catch (error) {
      throw error instanceof StarsError ? new MalformedFile() : error;
    }
  });
  return { release: date.join('-'), credit: 'WikiPathways (CC0)', ...setsContent(sets) };
}
