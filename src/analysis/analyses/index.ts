import type { AnyAnalysis } from '../analysis.ts';
import { all } from './all/index.ts';
import { anova } from './anova/index.ts';
import { cells } from './cells/index.ts';
import { chart } from './chart/index.ts';
import { cluster } from './cluster/index.ts';
import { compare } from './compare/index.ts';
import { correlate } from './correlate/index.ts';
import { symbolCorrelation } from './correlation-matrix/index.ts';
import { cox } from './cox/index.ts';
import { coxScreen } from './cox-screen/index.ts';
import { crossChart } from './cross-chart/index.ts';
import { crossCompare } from './cross-compare/index.ts';
import { crossCorrelate } from './cross-correlate/index.ts';
import { crosstab } from './crosstab/index.ts';
import { dataMap } from './data-map/index.ts';
import { describe } from './describe/index.ts';
import { enrich } from './enrich/index.ts';
import { gsea } from './gsea/index.ts';
import { housekeeping } from './housekeeping/index.ts';
import { jointPca } from './joint-pca/index.ts';
import { kruskalWallis } from './kruskal-wallis/index.ts';
import { lda } from './lda/index.ts';
import { likert } from './likert/index.ts';
import { linearRegression } from './linear-regression/index.ts';
import { logisticRegression } from './logistic-regression/index.ts';
import { mostChanged } from './most-changed/index.ts';
import { multiSelect } from './multi-select/index.ts';
import { oneSample } from './one-sample/index.ts';
import { pca } from './pca/index.ts';
import { preparedValues } from './prepare/index.ts';
import { pseudobulk } from './pseudobulk/index.ts';
import { quality } from './quality/index.ts';
import { quantifiability } from './quantifiability/index.ts';
import { reliability } from './reliability/index.ts';
import { roc } from './roc/index.ts';
import { sampleCorrelation } from './sample-correlation/index.ts';
import { survival } from './survival/index.ts';
import { tableOne } from './table-one/index.ts';
import { twoWayAnova } from './two-way-anova/index.ts';
import { venn } from './venn/index.ts';
import { visits } from './visits/index.ts';
import { volcano } from './volcano/index.ts';
import { welchAnova } from './welch-anova/index.ts';

/** The registry. An analysis listed here has a form, a verb, exports and a place in the R cross-check. */
export const ANALYSES: readonly AnyAnalysis[] = [
  compare,
  volcano,
  mostChanged,
  housekeeping,
  oneSample,
  anova,
  welchAnova,
  kruskalWallis,
  twoWayAnova,
  all,
  describe,
  quantifiability,
  pca,
  lda,
  correlate,
  symbolCorrelation,
  sampleCorrelation,
  cluster,
  enrich,
  gsea,
  tableOne,
  crosstab,
  survival,
  cox,
  coxScreen,
  linearRegression,
  logisticRegression,
  roc,
  visits,
  likert,
  multiSelect,
  reliability,
  chart,
  venn,
  quality,
  preparedValues,
  dataMap,
  crossChart,
  crossCompare,
  crossCorrelate,
  jointPca,
  cells,
  pseudobulk,
];
