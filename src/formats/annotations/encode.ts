/** Writes the annotation packs that `analysis/base/genes` reads. */
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { GeneField } from '../../analysis/base/genes/gene-table.ts';
import { PACK_FORMAT, type PackInfo } from '../../analysis/base/genes/pack.ts';

export interface PackContent {
  count: number;
  sections: Record<string, string>;
}

export type PackDraft = Omit<PackInfo, 'key' | 'count' | 'sections'> & PackContent;

export function encodePack({ sections, ...about }: PackDraft): { key: string; bytes: Buffer } {
  const hash = createHash('sha256').update(JSON.stringify([about.title, about.release, sections]));
  const key = [about.source, about.species, hash.digest('hex').slice(0, 10)].filter(Boolean).join('-');
  const packed = Object.entries(sections).map(([name, text]) => [name, gzipSync(text)] as const);
  const info: PackInfo = {
    key,
    ...about,
    sections: Object.fromEntries(packed.map(([name, bytes]) => [name, bytes.length])),
  };
  const header = Buffer.from(`${JSON.stringify({ format: PACK_FORMAT, ...info })}\n`);
  return { key, bytes: Buffer.concat([header, ...packed.map(([, bytes]) => bytes)]) };
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export interface NamedSet {
  id: string;
  name: string;
  category?: string;
  genes: Iterable<string>;
}

/** A gene that a set repeats is kept once, and a set with no genes is dropped. */
export function setsContent(sets: Iterable<NamedSet>): PackContent {
  const numbers = new Map<string, number>();
  const numberOf = (gene: string): number => {
    if (!numbers.has(gene)) numbers.set(gene, numbers.size);
    return numbers.get(gene) ?? 0;
  };
  const headings: string[] = [];
  const members: string[] = [];
  for (const { id, name, category = '', genes } of sets) {
    const sorted = Int32Array.from(new Set(genes), numberOf).sort();
    if (sorted.length === 0) continue;
    headings.push([id, name, category].map(oneLine).join('\t'));
    members.push(`${sorted.map((member, at) => member - (at > 0 ? sorted[at - 1] : 0)).join(' ')} \n`);
  }
  return {
    count: headings.length,
    sections: { genes: [...numbers.keys()].join('\n'), sets: headings.join('\n'), members: members.join('') },
  };
}

/** A gene has one symbol, and any number of its other fields. */
export type GeneRecord = Partial<Record<GeneField, string[]>> & { symbol: [string] };

export function addToGene(gene: GeneRecord, field: Exclude<GeneField, 'symbol'>, value: string): void {
  if (value !== '') (gene[field] ??= []).push(value);
}

export function genesContent(genes: readonly GeneRecord[]): PackContent {
  const fields = new Set(genes.flatMap((gene) => Object.keys(gene) as GeneField[]));
  const section = (field: GeneField): string =>
    genes.map((gene) => [...new Set(gene[field])].map(oneLine).join('\t')).join('\n');
  return {
    count: genes.length,
    sections: Object.fromEntries([...fields].map((field) => [field, section(field)])),
  };
}
