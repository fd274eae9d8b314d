/** Annotation packs: versioned, credited tables about genes, which come with Stars or are added to it. */
import { StarsError } from '../../../common/errors.ts';

export const SPECIES = ['human', 'mouse', 'rat'] as const;
export type Species = (typeof SPECIES)[number];

export const LATIN_NAMES: Record<Species, string> = {
  human: 'Homo sapiens',
  mouse: 'Mus musculus',
  rat: 'Rattus norvegicus',
};

/** What can be downloaded, for each species. */
export const PUBLISHED = ['go', 'reactome', 'wikipathways', 'identifiers'] as const;
export type Published = (typeof PUBLISHED)[number];

export const PUBLISHED_TITLES: Record<Published, string> = {
  go: 'Gene Ontology',
  reactome: 'Reactome',
  wikipathways: 'WikiPathways',
  identifiers: 'Gene identifiers',
};

export interface PackInfo {
  /** Changes with the content, so a result can name exactly what it used. It is also the file's name. */
  key: string;
  source: Published | 'gmt' | 'platform';
  /** Unknown for a user's own file. */
  species?: Species;
  title: string;
  release: string;
  /** When its data was current, as an ISO date or time. The latest pack of a source and species is used. */
  date: string;
  credit: string;
  /** How many sets, genes or probes it holds. */
  count: number;
  /** The compressed length of each section, in the order of the file. */
  sections: Record<string, number>;
}

export interface Pack {
  info: PackInfo;
  /** Unpacked on each call. A section that the pack lacks is empty. */
  section(name: string): string;
}

/** The packs at hand, the preferred first. Nothing is read until it is called. */
export type Library = () => readonly Pack[];

export const NO_PACKS: Library = () => [];

export const PACK_ENDING = '.starspack';
export const PACK_FORMAT = 'stars-annotations-1';
const LINE_FEED = 10;

/** A pack's file is a line of JSON, then its sections, each gzipped alone so that only those in use cost time. */
export function decodePack(
  file: string,
  read: () => Uint8Array,
  gunzip: (bytes: Uint8Array) => Uint8Array,
): Pack {
  const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  function intact<Value>(decode: () => Value): Value {
    try {
      return decode();
    } catch {
      throw new StarsError(
        'bad-file',
        `The annotation pack ${file} is damaged. Remove it, and add it again.`,
      );
    }
  }
  const starts = new Map<string, number>();
  const info = intact(() => {
    const bytes = read();
    let at = bytes.indexOf(LINE_FEED) + 1;
    const { format, ...header } = JSON.parse(text(bytes.subarray(0, at))) as PackInfo & { format: string };
    for (const [name, length] of Object.entries(header.sections)) {
      starts.set(name, at);
      at += length;
    }
    if (format !== PACK_FORMAT || at !== bytes.length) throw new RangeError('Not a whole pack');
    return header;
  });
  return {
    info,
    section(name) {
      const start = starts.get(name);
      if (start === undefined) return '';
      return intact(() => text(gunzip(read().subarray(start, start + info.sections[name]))));
    },
  };
}

export function findPack(library: Library, source: Published, species: Species): Pack | undefined {
  return library().find(({ info }) => info.source === source && info.species === species);
}

/** Makes a reader that parses each pack once. */
export function oncePerPack<Parsed>(parse: (pack: Pack) => Parsed): (pack: Pack) => Parsed {
  const parsed = new WeakMap<Pack, Parsed>();
  return (pack) => {
    const value = parsed.get(pack) ?? parse(pack);
    parsed.set(pack, value);
    return value;
  };
}
