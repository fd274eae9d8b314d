/** Writes the simulated cells, and the simulated RNA and protein, of workspaces-samples. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { normalQuantile } from '../../src/analysis/stats/distributions.ts';
import { seededUniform } from '../../src/analysis/stats/random.ts';
import { writeSimulatedCells } from './simulate-cells.ts';

const SAMPLES = join(import.meta.dirname, '../../workspaces-samples');

const cells = writeSimulatedCells(join(SAMPLES, 'simulated-cells'), {
  cells: 600,
  genes: 600,
  types: 5,
  depth: 350,
});
writeFileSync(join(cells, 'matrix.mtx.gz'), gzipSync(readFileSync(join(cells, 'matrix.mtx'))));
rmSync(join(cells, 'matrix.mtx'));

const uniform = seededUniform(1);
const normal = (): number => normalQuantile(uniform());
const ids = Array.from({ length: 16 }, (_, sample) => `S${sample + 1}`);
const isTreated = (sample: number): boolean => sample % 2 === 1;
// The last two samples have no protein, and the first two no RNA.
const [rna, protein] = [ids.slice(2), ids.slice(0, -2)].map((own) => [`Symbol,DataType,${own.join()}`]);
for (let gene = 1; gene <= 300; gene++) {
  const [level, change] = [7 + 1.5 * normal(), gene <= 60 ? 1.5 * normal() : 0];
  const truth = ids.map((_, sample) => level + (isTreated(sample) ? change : 0) + 0.4 * normal());
  const counts = truth.map((value) => Math.max(0, Math.round(2 ** value + 2 ** (value / 2) * normal())));
  const levels = truth.map((value) =>
    uniform() < 0.02 ? '' : (16 + 0.7 * value + 0.25 * normal()).toFixed(3),
  );
  rna.push(`GENE${gene},RNA,${counts.slice(2).join()}`);
  if (gene % 3 !== 0) protein.push(`GENE${gene},PROT,${levels.slice(0, -2).join()}`);
}
const metadata = ids.map(
  (id, sample) => `${id},Mouse ${sample + 1},${isTreated(sample) ? 'Treated' : 'Control'}`,
);
const files = { Data_RNA: rna, Data_PROT: protein, Metadata: ['Sample_ID,Subject_title,Group', ...metadata] };
const folder = join(SAMPLES, 'simulated-rna-protein');
mkdirSync(folder, { recursive: true });
for (const [name, lines] of Object.entries(files))
  writeFileSync(join(folder, `${name}.csv`), `${lines.join('\n')}\n`);
