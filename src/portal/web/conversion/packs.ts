import { gunzipSync } from 'fflate';
import { refuse } from '../../../common/errors.ts';
import { decodePack, PACK_ENDING, SPECIES, type Pack } from '../../../analysis/base/genes/pack.ts';
import { parsePlatform } from '../../../analysis/base/genes/platform.ts';
import { decodeText } from '../../../common/text.ts';
import { gunzipped } from '../../../containers/grids.ts';
import { addressOf } from '../content/downloads.ts';

let identifiers: Pack[] | undefined;

async function fetchPack(file: string): Promise<Pack> {
  const response = await fetch(addressOf(file));
  if (!response.ok) throw new Error(`Status ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return decodePack(file, () => bytes, gunzipSync);
}

/** Every species' pack, whatever the file holds, so that the requests tell the server nothing. */
export async function identifierPacks(): Promise<Pack[]> {
  identifiers ??= await Promise.all(
    SPECIES.map((species) => fetchPack(`identifiers-${species}${PACK_ENDING}`)),
  ).catch(() => refuse('The gene tables could not be loaded. Check your connection, and try again.'));
  return identifiers;
}

export async function platformPack(file: File): Promise<Pack> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decodeText(gunzipped(file.name, bytes));
  const { probes, count } = parsePlatform(file.name, text.split(/\r\n?|\n/));
  const { name } = file;
  return {
    info: {
      key: name,
      source: 'platform',
      title: name,
      release: name,
      date: '',
      credit: '',
      count,
      sections: {},
    },
    section: () => probes,
  };
}
