import { defineAnalysis } from '../../base/analysis.ts';
import { oneWayAnalysis } from '../../shared/several-groups/one-way-analysis.ts';
import { definition } from './definition.ts';
import { ANOVA_TEST } from './test.ts';

export const anova = defineAnalysis({
  definition,
  ...oneWayAnalysis(ANOVA_TEST, 'tukey'),
});
