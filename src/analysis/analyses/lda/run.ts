import { defineAnalysis } from '../../base/analysis.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import type { Note } from '../../results/result.ts';
import { formatCount, formatNumber, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { definition, type LdaInput } from './definition.ts';
import { baselineOf, beatsGuessing, figuresOf, percentOf } from './figures.ts';
import { FIT_KERNELS, fitAll, type Fit } from './fit.ts';
import { tablesOf } from './tables.ts';

const FISHER =
  'Fisher RA (1936). The use of multiple measurements in taxonomic problems. Annals of Eugenics 7, 179–188.';
const SHRINKAGE =
  'Chen Y, Wiesel A, Eldar YC, Hero AO (2010). Shrinkage algorithms for MMSE covariance estimation. IEEE Transactions on Signal Processing 58, 5016–5029.';
const SELECTION =
  'Ambroise C, McLachlan GJ (2002). Selection bias in gene extraction on the basis of microarray gene-expression data. Proceedings of the National Academy of Sciences 99, 6562–6566.';

function countIncomplete({ rows, candidates, values }: Fit): number {
  return rows.filter((row) => !values.filterReason(row)).length - candidates.length;
}

function notesOf(input: LdaInput, fit: Fit): Note[] {
  const notes: Note[] = [];
  if (!beatsGuessing(input, fit))
    notes.push({
      level: 'warning',
      text: `The accuracy is not clearly above the ${percentOf(baselineOf(input))} of guessing the largest group. This model has not been shown to predict new samples.`,
    });
  const incomplete = countIncomplete(fit);
  if (incomplete > 0)
    notes.push({
      level: 'info',
      text: `${plural(incomplete, 'symbol has', 'symbols have')} missing values and took no part.`,
    });
  return notes;
}

function methodsOf(input: LdaInput, fit: Fit, isSelected: boolean): string {
  const { shrinkage, seed } = input.parameters;
  const { model, candidates, validation } = fit;
  const incomplete = countIncomplete(fit);
  return joinSentences(
    fit.values.methods,
    `Linear discriminant analysis of ${describeSamples(input)} used ${isSelected ? `the ${formatCount(model.chosen.length)} of ${plural(candidates.length, 'symbol')} with the largest one-way ANOVA F` : plural(model.chosen.length, 'symbol')}, with prior probabilities in proportion to the groups.`,
    incomplete > 0 && `${plural(incomplete, 'symbol')} with missing values took no part.`,
    model.shrinkage > 0 &&
      `The pooled within-group correlation matrix was shrunk towards the identity by ${formatNumber(model.shrinkage, 3)}${shrinkage === null ? ' (oracle approximating shrinkage)' : ''}.`,
    `Accuracy was estimated by stratified ${validation.folds}-fold cross-validation (seed ${seed}), in which ${isSelected ? 'the choice of symbols and ' : ''}the model ${isSelected ? 'were' : 'was'} made afresh from the training samples of each fold.`,
    validation.bySubject && 'Samples of one subject were kept in one fold.',
  );
}

export const lda = defineAnalysis({
  definition,
  kernels: FIT_KERNELS,
  async run(input, compute) {
    const { groups, columns, parameters } = input;
    const fit = await fitAll(input, compute);
    const { correct, balanced } = fit.validation;
    const isSelected = parameters.top < fit.candidates.length;
    return {
      title: `LDA of ${listOf(
        groups.map(({ name }) => name),
        4,
      )}`,
      summary: `In cross-validation ${formatCount(correct)} of ${plural(columns.length, 'sample')} were classified correctly (${percentOf(correct / columns.length)}; ${percentOf(balanced)} with the groups weighted equally). Guessing the largest group gives ${percentOf(baselineOf(input))}.`,
      tables: tablesOf(input, fit),
      figures: figuresOf(input, fit),
      notes: [...notesOf(input, fit), ...fit.values.notes],
      methods: methodsOf(input, fit, isSelected),
      references: [
        ...fit.values.references,
        FISHER,
        ...(parameters.shrinkage === null ? [SHRINKAGE] : []),
        ...(isSelected ? [SELECTION] : []),
      ],
    };
  },
  plotSymbol: plotAnalysedSymbol,
});
