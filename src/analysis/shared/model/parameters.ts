import type { Input } from '../../base/analysis.ts';
import { DROP_INCOMPLETE } from '../../base/incomplete.ts';
import { withDefaults, type Parameters, type ParameterValues, type ValuesOf } from '../../base/parameters.ts';

/** Shared by every analysis that fits a model to each symbol. */
export const MODEL_PARAMETERS = {
  adjust: {
    type: 'attribute',
    several: true,
    label: 'Adjust for',
    help: 'Columns, such as sex or age, whose effects are taken out. The batches of the study’s design are allowed for already.',
  },
  adjustAs: {
    type: 'choice',
    label: 'Treat “Adjust for” columns as',
    help: 'Categories each get their own level, as batches do; a slope is a straight line, as for age.',
    options: [
      { value: 'auto', label: 'What each column means' },
      { value: 'category', label: 'Categories' },
      { value: 'slope', label: 'Slopes' },
      { value: 'counted', label: 'Categories, if these samples have up to 6 whole numbers' },
    ],
    default: 'auto',
    advanced: true,
  },
  dropIncomplete: DROP_INCOMPLETE,
  ignore: {
    type: 'attribute',
    several: true,
    label: 'Leave out of the model',
    help: 'Columns of the study’s design (its subject, batches or covariates) that this analysis is not to allow for.',
    advanced: true,
  },
  findColumns: {
    type: 'boolean',
    label: 'Add balanced columns',
    help: 'Allows for any other column that is balanced across the groups and explains much of the variance, such as a cell line.',
    default: true,
    advanced: true,
  },
  subjects: {
    type: 'choice',
    label: 'A subject in several conditions',
    help: 'Blocking compares each subject with itself. A random effect also uses what differs between subjects. Automatic blocks unless that would lose over half of the information.',
    options: [
      { value: 'auto', label: 'Automatic' },
      { value: 'blocked', label: 'Is blocked on' },
      { value: 'random', label: 'Is a random effect' },
      { value: 'independent', label: 'Counts once in each' },
    ],
    default: 'auto',
    advanced: true,
  },
  variances: {
    type: 'choice',
    label: 'Variances of the groups',
    help: 'With the recommended test, automatic gives each group its own where they differ in spread or size. With a named test it takes them as equal.',
    options: [
      { value: 'auto', label: 'Automatic' },
      { value: 'equal', label: 'Equal' },
      { value: 'by-group', label: 'One for each group, common to all symbols' },
      { value: 'own', label: 'One for each group, in each symbol' },
    ],
    default: 'auto',
    advanced: true,
  },
} as const satisfies Parameters;

export const SPHERICITY = {
  type: 'choice',
  label: 'Changes within subjects',
  help: 'For subjects in three or more conditions. To assume that every change varies alike (sphericity) gives too small a p where some vary more. Automatic assumes it only in a moderated, mixed or adjusted model whose test and subjects were both chosen by hand.',
  options: [
    { value: 'auto', label: 'Automatic' },
    { value: 'corrected', label: 'May differ in spread' },
    { value: 'assumed', label: 'Vary alike' },
  ],
  default: 'auto',
  advanced: true,
} as const satisfies Parameters[string];

export const SLOPES = {
  type: 'choice',
  label: 'Subjects’ slopes',
  help: 'For subjects with three or more values. To take one slope for all gives too small a p where they diverge.',
  options: [
    { value: 'own', label: 'May differ' },
    { value: 'common', label: 'Are the same' },
  ],
  default: 'own',
  advanced: true,
} as const satisfies Parameters[string];

/** The `ignore` of a summary, which allows for nothing but the subject. */
export const COUNT_EVERY_SAMPLE = {
  ...MODEL_PARAMETERS.ignore,
  label: 'Count every sample of',
  help: 'A subject with several samples in a group counts once. Name the subject’s column here to count each sample.',
} as const;

export type ModelParameters = ValuesOf<typeof MODEL_PARAMETERS>;

export type ModelInput = Omit<Input, 'parameters'> & { parameters: Partial<ModelParameters> };

/** An analysis may offer only some of them. */
export function modelParametersOf({ parameters }: ModelInput): ModelParameters {
  return withDefaults(MODEL_PARAMETERS, parameters as ParameterValues) as ModelParameters;
}
