import type { Definition } from '../../base/analysis.ts';
import { REPEATS, ONE_ROW_EACH } from '../../shared/clinical/cases.ts';
import { CLINICAL_ANALYSIS } from '../../shared/clinical/define.ts';

export const definition = {
  ...CLINICAL_ANALYSIS,
  id: 'table-one',
  name: 'Table 1',
  description:
    'What are the participants like, overall and in each group? The first table of a paper, ready for Word.',
  groups: ONE_ROW_EACH,
  leadsWithTable: true,
  parameters: {
    variables: {
      type: 'variables',
      required: true,
      label: 'Characteristics',
      help: 'Columns or symbols, in the order of the table.',
    },
    summary: {
      type: 'choice',
      label: 'Numbers as',
      help: 'Automatic takes the mean where every group looks normal, and the median otherwise. The test follows the summary.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'mean', label: 'Mean (SD)' },
        { value: 'median', label: 'Median [quartiles]' },
      ],
      default: 'auto',
    },
    categorical: {
      type: 'variables',
      label: 'Numbers that are codes',
      help: 'These are counted as categories. Up to six whole numbers that repeat are anyway, unless the column is said to be numeric.',
    },
    tests: {
      type: 'boolean',
      label: 'P-values',
      help: 'Tests each characteristic across the groups. Reports of randomised trials usually leave these out.',
      default: true,
    },
    smd: {
      type: 'boolean',
      label: 'Standardised differences',
      help: 'How far the groups differ in units of their spread, whatever their size. Above 0.1 is often read as an imbalance.',
      default: true,
    },
    rankTest: {
      type: 'choice',
      label: 'Test of medians',
      help: 'Mann-Whitney and Kruskal-Wallis give too small a p where a small group is the wider. Automatic then takes a rank test that lets the spreads differ.',
      options: [
        { value: 'safeguarded', label: 'Automatic' },
        { value: 'classical', label: 'Always Mann-Whitney or Kruskal-Wallis' },
      ],
      default: 'safeguarded',
      advanced: true,
    },
    repeats: REPEATS,
  },
} as const satisfies Definition;
