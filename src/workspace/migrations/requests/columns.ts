import { searchSymbols } from '../../../common/search.ts';
import { REGISTRY_BLANK } from '../../../study/cells/missing-words.ts';
import { suspectedCodes } from '../../../study/codes.ts';
import { levelsOf, type Attribute, type Samples } from '../../../study/dataset.ts';
import { NO_EDITS, withMeanings } from '../../../study/edits.ts';
import { constraintsOf } from '../../../study/groups/group.ts';
import type { MeaningChange } from '../../../study/meaning.ts';
import { cellsOf } from '../../../study/typing.ts';
import { groupsBehind, type AnalysisRequest } from '../../../analysis/base/request.ts';
import type { Upgrade } from './upgrade.ts';

/** Those that the text of a parameter finds. */
export function columnsFound({ attributes }: Samples, ...texts: unknown[]): Attribute[] {
  const names = attributes.map(({ name }) => name);
  const rows = texts.flatMap((text) =>
    typeof text === 'string' && text !== '' ? searchSymbols(names, text).rows : [],
  );
  return attributes.filter((_, index) => rows.includes(index));
}

export function columnsOfParameters({ parameters }: AnalysisRequest, samples: Samples): Attribute[] {
  return columnsFound(samples, ...Object.values({ ...parameters, symbols: '' }));
}

export function stating(
  request: AnalysisRequest,
  columns: readonly Attribute[],
  meaningOf: (column: Attribute) => MeaningChange | undefined,
): AnalysisRequest {
  const changes = columns.flatMap((column) => {
    const meaning = meaningOf(column);
    return meaning ? { column: column.name, meaning } : [];
  });
  return changes.length > 0
    ? { ...request, edits: withMeanings(request.edits ?? NO_EDITS, changes) }
    : request;
}

/** Such as "[Not Available]", which was a level like any other. */
export function oldWords(column: Attribute): string[] {
  return column.type === 'numeric'
    ? []
    : levelsOf(cellsOf(column)).filter((cell) => REGISTRY_BLANK.test(cell));
}

/** An age of 999 was an age, and every numeric column of a sheet was a measurement. */
export const withOldColumns: Upgrade = (request, { samples, datasets }) => {
  const isSheet = datasets.length === 0;
  const defining = groupsBehind(request)
    .flatMap(constraintsOf)
    .flatMap((constraint) => ('attribute' in constraint ? constraint.attribute : []));
  const named = columnsOfParameters(request, samples);
  const used = samples.attributes.filter(
    (column) =>
      (isSheet && column.type === 'numeric') || named.includes(column) || defining.includes(column.name),
  );
  return stating(isSheet ? { ...request, everyColumn: true } : request, used, (column) => {
    const real = [...suspectedCodes(column), ...oldWords(column)];
    return real.length > 0 ? { real } : undefined;
  });
};
