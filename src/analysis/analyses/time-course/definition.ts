import type { Definition, InputOf } from '../../base/analysis.ts';
import { MODEL_PARAMETERS } from '../../shared/model/parameters.ts';
import { NAMED_PAIR_CORRECTION, PAIR_PARAMETERS } from '../../shared/several-groups/parameters.ts';

export const definition = {
  id: 'time-course',
  version: 1,
  name: 'Growth or time course',
  description:
    'Do the groups change differently over time, as tumours or body weights may, and at which times do they differ?',
  section: 'compare',
  entitlement: 'analyse',
  groups: { min: 0 },
  parameters: {
    outcome: {
      type: 'variables',
      automatic: true,
      label: 'Measurement',
      help: 'One column or symbol if each time has its own row; else a column for each time, such as Day*.',
    },
    time: {
      type: 'attribute',
      automatic: true,
      label: 'Time',
      help: 'The column that holds each row’s day, week or visit. None is needed where each time has its own column.',
    },
    subject: {
      type: 'attribute',
      automatic: true,
      label: 'Subject',
      help: 'The column that names the animal or person. By default it is the subject of the study’s design.',
    },
    control: {
      ...PAIR_PARAMETERS.control,
      help: 'Compares each other group with this one only.',
      none: 'None: compare every pair',
    },
    growth: {
      type: 'choice',
      label: 'Compare by',
      help: 'Tumours and cultures grow by a percentage, and spread as they grow, so their logarithms are compared. Automatic does so where that fits clearly better.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'differences', label: 'Differences' },
        { value: 'ratios', label: 'Ratios (log scale)' },
      ],
      default: 'auto',
    },
    errorBars: {
      type: 'choice',
      label: 'Error bars',
      help: 'SD shows how much subjects vary. SEM and the 95% interval show how precisely the mean is known.',
      options: [
        { value: 'sem', label: 'SEM' },
        { value: 'sd', label: 'SD' },
        { value: 'ci', label: '95% confidence interval' },
      ],
      default: 'sem',
    },
    pairs: { ...PAIR_PARAMETERS.pairs, advanced: true },
    pairCorrection: NAMED_PAIR_CORRECTION,
    variation: {
      type: 'choice',
      label: 'Subjects differ by',
      help: 'Automatic allows for as much as the study can measure. A simpler choice gives too small a p where subjects differ in a way that it leaves out.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'unstructured', label: 'Any pattern (unstructured)' },
        { value: 'drifting', label: 'Level, slope, drift and changing noise' },
        { value: 'slopes', label: 'Level and slope' },
        { value: 'intercepts', label: 'Level alone' },
        { value: 'independent', label: 'Nothing: each value is independent' },
      ],
      default: 'auto',
      advanced: true,
    },
    variances: {
      type: 'choice',
      label: 'Variances of the groups',
      help: 'Automatic gives each group its own where the groups differ in size. One for all gives too small a p where a small group is the noisy one.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'equal', label: 'Equal' },
        { value: 'own', label: 'One for each group' },
      ],
      default: 'auto',
      advanced: true,
    },
    adjust: { ...MODEL_PARAMETERS.adjust, advanced: true },
    ignore: MODEL_PARAMETERS.ignore,
  },
} as const satisfies Definition;

export type TimeCourseInput = InputOf<typeof definition>;
