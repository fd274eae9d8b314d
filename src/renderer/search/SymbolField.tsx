import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { useEngine } from '../bridge/queries.ts';
import { useTyped } from '../common/use-typed.ts';
import { useWords } from '../bridge/words.ts';

interface Props extends Omit<AutocompleteProps, 'value' | 'onChange' | 'data'> {
  dataType: string;
  value: string;
  onChange(symbol: string): void;
}

/** One symbol, with suggestions. */
export function SymbolField({ dataType, value, onChange, ...rest }: Props): ReactElement {
  const words = useWords();
  const { text, type, flush } = useTyped(value, onChange);
  const { data } = useEngine('symbols.suggest', { dataType, text }, { keepPrevious: true });
  return (
    <Autocomplete
      placeholder={words('Type a symbol')}
      {...rest}
      data={data}
      filter={({ options }) => options}
      value={text}
      onChange={type}
      onBlur={flush}
    />
  );
}
