import { refuse } from '../../../common/errors.ts';
import type { Side } from '../../shared/explore/correlation-tests.ts';
import { metadataSide } from '../../shared/explore/scatter-plot.ts';
import type { CorrelateInput } from './definition.ts';

export function checkTarget({ parameters: { symbol, column } }: CorrelateInput): void {
  if (symbol === '' && column === '')
    refuse('Choose what to correlate with: a symbol or a metadata column of numbers.', ['symbol', 'column']);
  if (symbol !== '' && column !== '')
    refuse(`Both the symbol “${symbol}” and the metadata column “${column}” are chosen. Clear one of them.`);
}

/** What every symbol is correlated with. */
export function targetOf(input: CorrelateInput, read: (symbol: string) => Float64Array): Side {
  const { symbol, column } = input.parameters;
  return symbol === '' ? metadataSide(input, column) : { name: symbol, values: read(symbol) };
}
