import { VENDOR } from '../../licensing/vendor.ts';

/** Where annotations are downloaded from, and how patiently. */
export interface Publishers {
  geneOntology: string;
  reactome: string;
  wikiPathways: string;
  ncbi: string;
  bioMart: string;
  /** How long a server may stay silent. BioMart thinks for minutes before its first byte. */
  silenceMs: number;
  /** The wait before each further attempt. */
  retryAfterMs: readonly number[];
}

export const PUBLISHERS: Publishers = {
  geneOntology: 'https://current.geneontology.org',
  reactome: 'https://reactome.org',
  wikiPathways: 'https://data.wikipathways.org',
  ncbi: 'https://ftp.ncbi.nlm.nih.gov',
  // Ensembl's new site has no BioMart, and sends its users to this archive of release 116.
  bioMart: 'https://jun2026.archive.ensembl.org',
  silenceMs: 180_000,
  retryAfterMs: [2_000, 10_000],
};

/** For tests of the window and the command: one server in place of them all. Only a source build takes it. */
export function standInPublishers(): Publishers | undefined {
  const base = process.env.STARS_TEST_PUBLISHER;
  if (VENDOR || !base) return undefined;
  const addresses = { geneOntology: base, reactome: base, wikiPathways: base, ncbi: base, bioMart: base };
  return { ...PUBLISHERS, ...addresses, retryAfterMs: [] };
}
