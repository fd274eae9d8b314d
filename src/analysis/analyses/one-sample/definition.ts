import type { Definition } from '../../base/analysis.ts';
import { CORRECTION } from '../../base/parameters.ts';
import type { ColumnDefinition } from '../../results/result.ts';
import { MODEL_PARAMETERS } from '../../shared/model/parameters.ts';
import { CLOSING_COLUMNS, intervalColumns, TEST_COLUMNS } from '../../shared/two-groups/columns.ts';

export const definition = {
  id: 'one-sample',
  version: 2,
  name: 'One group against a value',
  description:
    'Which symbols differ from a fixed value, such as 0 for log2 ratios or 100 for percent of control?',
  section: 'compare',
  entitlement: 'analyse',
  groups: { min: 0, max: 1 },
  parameters: {
    reference: {
      type: 'number',
      label: 'Reference value',
      help: 'In the units of the data; for sequencing counts, in log2 counts per million.',
      default: 0,
    },
    test: {
      type: 'choice',
      label: 'Test',
      help: 'Recommended is the moderated test for 50 symbols or more on a log scale, and otherwise the safeguarded choice. Automatic checks each symbol, and takes the t-test if its values look normal and the signed-rank test if not; with safeguards, only where that can reach 0.05.',
      options: [
        { value: 'recommended', label: 'Recommended' },
        { value: 'moderated', label: 'Moderated t-test' },
        { value: 'safeguarded', label: 'Automatic, with safeguards' },
        { value: 'auto', label: 'Automatic, for each symbol' },
        { value: 't', label: 'One-sample t-test' },
        { value: 'signed-rank', label: 'Wilcoxon signed-rank test' },
      ],
      default: 'recommended',
    },
    ignore: MODEL_PARAMETERS.ignore,
    correct: CORRECTION,
  },
} as const satisfies Definition;

export const COLUMNS = [
  { key: 'symbol', kind: 'symbol', label: 'Symbol' },
  { key: 'n', kind: 'integer', label: 'n' },
  { key: 'mean', kind: 'number', label: 'Mean' },
  { key: 'sd', kind: 'number', label: 'SD' },
  { key: 'difference', kind: 'number', label: 'Difference', help: 'The mean less the reference value.' },
  ...TEST_COLUMNS,
  ...intervalColumns('difference', 'Difference', false),
  { key: 'hedges_g', kind: 'number', label: 'Hedges’ g', help: 'The difference in standard deviations.' },
  ...intervalColumns('hedges_g', 'Hedges’ g', true),
  ...CLOSING_COLUMNS,
] as const satisfies ColumnDefinition[];
