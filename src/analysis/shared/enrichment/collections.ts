/** What a `gene-sets` parameter can name: a published collection, or the key of an imported file's pack. */
import { refuse, StarsError } from '../../../common/errors.ts';
import { WHERE_TO_ADD } from '../../base/genes/identify.ts';
import { findPack, type Library, type Pack, type Published, type Species } from '../../base/genes/pack.ts';

interface PublishedCollection {
  value: string;
  label: string;
  source: Published;
  category?: string;
}

export const COLLECTIONS: readonly PublishedCollection[] = [
  { value: 'go', label: 'Gene Ontology', source: 'go' },
  { value: 'go-bp', label: 'GO biological process', source: 'go', category: 'BP' },
  { value: 'go-mf', label: 'GO molecular function', source: 'go', category: 'MF' },
  { value: 'go-cc', label: 'GO cellular component', source: 'go', category: 'CC' },
  { value: 'reactome', label: 'Reactome', source: 'reactome' },
  { value: 'wikipathways', label: 'WikiPathways', source: 'wikipathways' },
];

export interface Collection {
  title: string;
  pack: Pack;
  /** Only the sets of this category. */
  category?: string;
}

export function importedCollection(library: Library, key: string): Collection {
  const pack =
    library().find(({ info }) => info.source === 'gmt' && info.key === key) ??
    refuse(
      `The gene sets “${key}” are not on this computer. Import their GMT file ${WHERE_TO_ADD}, or choose others.`,
    );
  return { title: pack.info.title, pack };
}

export function publishedCollection(
  library: Library,
  { label, source, category }: PublishedCollection,
  species: Species,
  aboutIds: string,
): Collection {
  const pack = findPack(library, source, species);
  if (!pack)
    throw new StarsError(
      'bad-input',
      `${aboutIds} ${label} for ${species} is not on this computer yet. Download it once under Gene annotations, or use a GMT file.`,
      { download: { source, species } },
    );
  return { title: label, pack, category };
}
