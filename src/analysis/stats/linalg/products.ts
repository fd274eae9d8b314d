import { defineKernel, type Compute } from '../../../common/compute.ts';
import { createMatrix, type Matrix } from '../../../study/dataset.ts';
import { blockSums, PRODUCTS, spansOf, STRIDE } from './blocks.ts';
import { countOf, type Vectors } from './vectors.ts';

export const productKernel = defineKernel<{ few: Vectors; many: Vectors; result: Matrix }>(
  'product',
  ({ few, many, result }, checkpoint) => {
    const [rows, columns] = [spansOf(few), spansOf(many, 4)];
    return (index) => {
      const b = columns[index];
      for (const a of rows) {
        const [block] = blockSums(a, b, [PRODUCTS], checkpoint);
        for (let row = a.start; row < a.end; row++) {
          const at = (row - a.start) * STRIDE;
          result.values.set(block.subarray(at, at + b.end - b.start), row * result.columns + b.start);
        }
      }
    };
  },
);

/** Row i, column j of the result is the dot product of vector i of `few` and vector j of `many`. */
export async function product(few: Vectors, many: Vectors, compute: Compute, label: string): Promise<Matrix> {
  const result = createMatrix(countOf(few), countOf(many));
  await compute.run(
    productKernel,
    { few, many, result },
    { count: spansOf(many, 4).length, rangeSize: 1, label },
  );
  return result;
}
