import type { Input } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import type { Figure } from '../../results/figure.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { symbolBoxPlot } from '../plot-symbol.ts';
import { analysedRows, type Preparation } from '../../prepare/analysed-values.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import type { Output } from '../../results/result.ts';

type AnyInput = Omit<Input, 'parameters'>;

export interface SymbolReader extends Preparation {
  source: RowSource;
  /** One symbol as it is analysed, with a value per sample in play. */
  read: (symbol: string) => Float64Array;
}

export async function symbolReader(input: AnyInput, compute: Compute): Promise<SymbolReader> {
  return readerOf(input, await analysedRows(input, compute));
}

export function readerOf(input: AnyInput, prepared: Omit<SymbolReader, 'read'>): SymbolReader {
  const readRow = rowReader(prepared.source);
  return {
    ...prepared,
    read(symbol) {
      const row = readRow(symbolRow(input.dataset, symbol));
      return Float64Array.from(input.columns, (column) => row[column]);
    },
  };
}

/** A `plotSymbol` for analyses that have no test of their own to draw on the box plot. */
export async function plotAnalysedSymbol(
  input: AnyInput,
  symbol: string,
  _output: Output,
  compute: Compute,
): Promise<Figure> {
  const row = symbolRow(input.dataset, symbol);
  const { source, valueLabel, inOwnUnit } = await analysedRows(input, compute);
  return symbolBoxPlot(input, {
    symbol: input.dataset.symbols[row],
    values: rowReader(source)(row),
    valueLabel,
    inOwnUnit,
  });
}
