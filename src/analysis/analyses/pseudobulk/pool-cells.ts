import { defineKernel, type Compute } from '../../../common/compute.ts';
import {
  createMatrix,
  sharedInt32,
  type Attribute,
  type Matrix,
  type SparseMatrix,
} from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import { cellMatrixOf } from '../../stats/single-cell/expression.ts';
import { subjectColumns } from '../../shared/single-cell/subjects.ts';
import type { ComparisonInput } from '../../shared/two-groups/parameters.ts';
import { listOf, plural } from '../../../common/wording.ts';
import type { PseudobulkInput } from './definition.ts';
import { pooledSamples } from './pooled-samples.ts';

export interface Pooled {
  /** A sample for each subject in each group. */
  input: ComparisonInput;
  methods: string;
  leftOut: string[];
}

const NO_REPLICATES =
  'Cells of one subject are not replicates: a test between cells would call almost any gene significant.';

export const sumCellsKernel = defineKernel<{ sparse: SparseMatrix; poolOf: Int32Array; sums: Matrix }>(
  'sum-cells',
  ({ sparse: { starts, indexes, values }, poolOf, sums }) =>
    (start, end) => {
      for (let row = start; row < end; row++)
        for (let at = starts[row]; at < starts[row + 1]; at++)
          if (poolOf[indexes[at]] >= 0) sums.values[row * sums.columns + poolOf[indexes[at]]] += values[at];
    },
);

function subjectsOf({ samples, parameters }: PseudobulkInput): Attribute {
  const found = parameters.subject
    ? attributeNamed(samples, parameters.subject)
    : subjectColumns(samples).at(0);
  return (
    found ??
    refuse(`${NO_REPLICATES} Choose the metadata column that names each cell’s subject.`, ['subject'])
  );
}

export async function poolCells(input: PseudobulkInput, compute: Compute): Promise<Pooled> {
  const { dataset, groups, parameters } = input;
  if (dataset.scale !== 'counts')
    refuse(
      'Pseudobulk adds up counts, and these values are not counts. Import the counts as they were measured.',
    );
  const subjects = subjectsOf(input);
  const all = groups.flatMap(({ name, members }, group) =>
    Array.from(
      Map.groupBy(members, (cell) => subjects.values[cell]),
      ([subject, cells]) => ({ group, subject, cells, id: `${subject || 'No subject'} (${name})` }),
    ),
  );
  const pools = all.filter(({ subject, cells }) => subject !== '' && cells.length >= parameters.minCells);
  const pooledGroups = groups.map((group, index) => ({
    ...group,
    members: [...pools.keys()].filter((pool) => pools[pool].group === index),
  }));
  for (const { name, members } of pooledGroups)
    if (members.length < 2)
      refuse(
        `“${name}” has ${plural(members.length, 'subject')} (${subjects.name}) with at least ${plural(parameters.minCells, 'cell')}, and a test needs 2. ${NO_REPLICATES}`,
      );

  if (2 * pools.filter(({ cells }) => cells.length === 1).length > pools.length)
    refuse(
      `Most values of “${subjects.name}” belong to a single cell, so it names cells and no subjects. ${NO_REPLICATES} Choose the column that names the person, animal or culture.`,
      ['subject'],
    );

  const sparse = cellMatrixOf(dataset);
  const poolOf = sharedInt32(sparse.columns).fill(-1);
  pools.forEach(({ cells }, pool) => cells.forEach((cell) => (poolOf[cell] = pool)));
  const sums = createMatrix(sparse.rows, pools.length);
  await compute.run(
    sumCellsKernel,
    { sparse, poolOf, sums },
    { count: sparse.rows, label: 'Adding up cells' },
  );
  const values = pools.map(({ subject }) => subject);
  const inBoth = values.length - new Set(values).size;
  const leftOut = all
    .filter((pool) => !pools.includes(pool))
    .map(({ id, cells }) => `${id}, with ${plural(cells.length, 'cell')}`);
  return {
    input: {
      library: input.library,
      dataset: { ...dataset, sparse: undefined, matrix: sums, measured: pools.map(() => true) },
      ...pooledSamples(input, subjects, pools),
      groups: pooledGroups,
      columns: [...pools.keys()],
      // With no design, subjects are paired or else independent.
      parameters: { ...parameters, test: 'moderated', paired: !input.design && inBoth > 0 },
    },
    methods: `The counts of ${plural(pools.flatMap(({ cells }) => cells).length, 'cell')} were summed by subject (${subjects.name}) and group into ${plural(pools.length, 'pseudobulk sample')} of at least ${plural(parameters.minCells, 'cell')}.${leftOut.length > 0 ? ` Left out: ${listOf(leftOut, Infinity)}.` : ''}`,
    leftOut,
  };
}
