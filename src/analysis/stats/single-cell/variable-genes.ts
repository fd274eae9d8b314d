/** After Stuart et al. (2019): each gene's variance against that of genes of similar mean. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { curveAt, lowess } from '../lowess.ts';
import { GeneReader, type Expression } from './expression.ts';

/** A gene in fewer cells takes no part, and is not tested. */
export const FEWEST_DETECTED = 3;
const SPAN = 0.3;
const LABEL = 'Finding variable genes';

export function momentsOf(
  values: Float64Array,
  count: number,
  cells: number,
): { mean: number; variance: number } {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += values[at];
  const mean = sum / cells;
  let squares = (cells - count) * mean * mean;
  for (let at = 0; at < count; at++) squares += (values[at] - mean) * (values[at] - mean);
  return { mean, variance: squares / (cells - 1) };
}

interface Genes {
  expression: Expression;
  means: Float64Array;
  variances: Float64Array;
}

const momentsKernel = defineKernel<Genes>('gene-moments', ({ expression, means, variances }) => {
  const gene = new GeneReader(expression);
  return (start, end) => {
    for (let row = start; row < end; row++) {
      const count = gene.asRead(row);
      const { mean, variance } = momentsOf(gene.values, count, expression.cells);
      means[row] = mean;
      variances[row] = count >= FEWEST_DETECTED && variance > 0 ? variance : NaN;
    }
  };
});

/** Replaces the expected variances by those of the standardised values, of which no one cell can be much. */
const standardiseKernel = defineKernel<Genes>('gene-standardise', ({ expression, means, variances }) => {
  const gene = new GeneReader(expression);
  const { cells } = expression;
  return (start, end) => {
    for (let row = start; row < end; row++) {
      if (Number.isNaN(variances[row])) continue;
      const [count, mean, expected] = [gene.asRead(row), means[row], variances[row]];
      let squares = ((cells - count) * mean * mean) / expected;
      for (let at = 0; at < count; at++)
        squares += Math.min(cells, ((gene.values[at] - mean) * (gene.values[at] - mean)) / expected);
      variances[row] = squares / (cells - 1);
    }
  };
});

export const VARIABLE_GENE_KERNELS = [momentsKernel, standardiseKernel];

/** The rows of the most variable genes, ascending. Logarithms are ranked by their plain variance. */
export async function variableGenes(
  expression: Expression,
  wanted: number,
  compute: Compute,
): Promise<number[]> {
  const { rows } = expression.sparse;
  const [means, variances] = [sharedFloat64(rows), sharedFloat64(rows)];
  const job = { count: rows, label: LABEL };
  await compute.run(momentsKernel, { expression, means, variances }, { ...job, stretch: [0, 0.5] });
  const varying = [...variances.keys()].filter((row) => !Number.isNaN(variances[row]));
  if (varying.length <= wanted) return varying;
  if (expression.totals) {
    const logMeans = Float64Array.from(varying, (row) => Math.log10(means[row]));
    const trend = lowess(
      logMeans,
      Float64Array.from(varying, (row) => Math.log10(variances[row])),
      SPAN,
    );
    varying.forEach((row, index) => (variances[row] = 10 ** curveAt(trend, logMeans[index])));
    await compute.run(standardiseKernel, { expression, means, variances }, { ...job, stretch: [0.5, 1] });
  }
  return varying
    .sort((a, b) => variances[b] - variances[a])
    .slice(0, wanted)
    .sort((a, b) => a - b);
}
