import { expect, test } from 'vitest';
import { filterCells } from '../../src/analysis/stats/single-cell/quality.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import { sparseOf } from '../../src/study/sparse.ts';
import { studyOf } from '../support/study.ts';

test.each(['MT-CO1', 'mt-Nd1', 'mt:CoI', 'ND4L', 'nduo-5', 'ATMG00160'])(
  '%s is mitochondrial',
  async (gene) => {
    const rows = { [gene]: [5, 50], MT1A: [45, 20], MTOR: [25, 20], COX5A: [25, 10] };
    const [{ matrix, measured, symbols }] = studyOf(
      Object.fromEntries(
        Object.entries(rows).map(([name, [good, dying]]) => [name, [...Array<number>(10).fill(good), dying]]),
      ),
    ).datasets;
    const filters = { minGenes: 1, maxGenes: null, minCounts: null, maxMitochondrial: 20 };
    const cells = { sparse: sparseOf(matrix, measured), symbols, scale: 'counts' as const };
    const { mitochondrial, kept } = await filterCells(cells, [...measured.keys()], filters, inlineCompute);
    expect([mitochondrial[0], mitochondrial[10], kept.length]).toEqual([5, 50, 10]);
  },
);
