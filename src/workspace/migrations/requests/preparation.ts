import type { ParameterValues } from '../../../analysis/base/parameters.ts';
import type { Scale } from '../../../study/dataset.ts';
import type { Upgrade } from './upgrade.ts';

function withOldCounts(steps: ParameterValues, scale: Scale | undefined): ParameterValues {
  const isNormalised = (steps.normalise ?? 'none') !== 'none';
  return scale === 'counts' && isNormalised ? { ...steps, countsAsValues: true } : steps;
}

/** Normalised counts were analysed as ordinary values, and charts drew logged values as logarithms. */
export const withOldPreparation: Upgrade = (request, { datasets }) => {
  const { analysis, preparation, otherTypes, parameters } = request;
  const dataset = datasets.find(({ dataType }) => dataType === request.dataType) ?? datasets.at(0);
  return {
    ...request,
    ...(preparation && { preparation: withOldCounts(preparation, request.scale ?? dataset?.scale) }),
    ...(otherTypes && {
      otherTypes: otherTypes.map((type) => ({
        ...type,
        preparation: withOldCounts(type.preparation, type.scale),
      })),
    }),
    ...(analysis === 'chart' &&
      preparation?.log2 === true && { parameters: { ...parameters, units: 'log2' } }),
  };
};
