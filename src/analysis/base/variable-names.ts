import type { Dataset, Samples } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { searchSymbols } from '../../common/search.ts';
import { listOf } from '../../common/wording.ts';

/** The names in a checked `variables` parameter. */
export function namesIn(chosen: string): string[] {
  return chosen.split('\n').filter(Boolean);
}

/** Searches the metadata columns and the symbols. A model must not lose a misspelt covariate, so that is refused. */
export function findVariables(
  { samples, dataset }: { samples: Samples; dataset: Dataset },
  query: string,
): string[] {
  if (query.trim() === '') return [];
  const columns = samples.attributes.map(({ name }) => name);
  const names = [...new Set([...columns, ...dataset.symbols])];
  const { rows, notFound } = searchSymbols(names, query);
  if (notFound.length > 0)
    refuse(`There is no column or symbol “${notFound[0]}”. The columns are ${listOf(columns, 20)}.`);
  return rows.map((row) => names[row]);
}
