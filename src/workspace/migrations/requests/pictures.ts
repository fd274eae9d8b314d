import type { ParameterValues } from '../../../analysis/base/parameters.ts';
import type { Upgrade } from './upgrade.ts';

const OLD_DEFAULTS = new Map<string, ParameterValues>([
  ['pca', { use: 'significant', scaling: 'centred', gaps: 'leave-out' }],
  ['all', { use: 'significant', gaps: 'leave-out' }],
  ['cluster', { samplesBy: 'shown' }],
]);

/** A PCA chose among the complete symbols by their p-values, and samples were clustered on the most variable symbols alone. */
export const withOldPictures: Upgrade = (request) => ({
  ...request,
  parameters: { ...OLD_DEFAULTS.get(request.analysis), ...request.parameters },
});
