import type { Upgrade } from './upgrade.ts';

const COMPARISONS = ['compare', 'volcano', 'most-changed', 'housekeeping', 'cross-compare', 'all'];

/**
 * The recommended test was moderated for counts or with a covariate, and else automatic. A covariate
 * was categories or a slope by the values of the compared samples alone.
 */
export const withOldTest: Upgrade = (request) => {
  const { analysis, parameters } = request;
  if (analysis === 'one-sample') return { ...request, parameters: { test: 'auto', ...parameters } };
  if (!COMPARISONS.includes(analysis)) return request;
  const { test = 'recommended', adjust = '', adjustAs = 'auto' } = parameters;
  return {
    ...request,
    parameters: {
      ...parameters,
      ...(test === 'recommended' && { test: 'by-scale' }),
      ...(adjust !== '' && adjustAs === 'auto' && { adjustAs: 'counted' }),
    },
  };
};
