import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeSimulatedCells } from '../../scripts/samples/simulate-cells.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import type { Study } from '../../src/study/dataset.ts';
import type { GroupDefinition } from '../../src/study/groups/group.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';

export const SMALL = { cells: 300, genes: 400, types: 3, depth: 300 };

export function pickedGroup(name: string, ids: string[]): GroupDefinition {
  return {
    id: name,
    name,
    colour: '#009e73',
    allOf: [{ kind: 'picked', origin: 'selected by hand', ids }],
    anyOf: [],
  };
}

export async function simulatedCells(): Promise<Study> {
  const folder = mkdtempSync(join(tmpdir(), 'stars-cells-'));
  try {
    return (await readDataFolder(writeSimulatedCells(folder, SMALL), inlineCompute)).study;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
