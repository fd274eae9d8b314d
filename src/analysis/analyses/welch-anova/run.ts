import { defineAnalysis } from '../../base/analysis.ts';
import { oneWayAnalysis } from '../../shared/several-groups/one-way-analysis.ts';
import { definition } from './definition.ts';
import { WELCH_TEST } from './test.ts';

export const welchAnova = defineAnalysis({
  definition,
  ...oneWayAnalysis(WELCH_TEST, 'gamesHowell'),
});
