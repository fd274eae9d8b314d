import type { Definition } from '../../analysis/base/analysis.ts';
import type { ParameterValues } from '../../analysis/base/parameters.ts';

type Datasets = readonly { dataType: string }[];

export const typeLabel = (dataType: string): string => dataType || 'Untagged';

export function otherTypeNames(datasets: Datasets, own: string): string[] {
  return datasets.filter(({ dataType }) => dataType !== own).map(({ dataType }) => typeLabel(dataType));
}

/** The chosen type if it is still among the others, else the first of them. */
export function otherTypeAmong(datasets: Datasets, own: string, chosen: unknown): string {
  const names = otherTypeNames(datasets, own);
  return names.find((name) => name === chosen) ?? names.at(0) ?? '';
}

/** The parameters, with the other data type as the form shows it. */
export function withOtherType(
  { parameters }: Definition,
  values: ParameterValues,
  datasets: Datasets,
  own: string,
): ParameterValues {
  const key = Object.keys(parameters).find((key) => parameters[key].type === 'data-type');
  return key === undefined ? values : { ...values, [key]: otherTypeAmong(datasets, own, values[key]) };
}
