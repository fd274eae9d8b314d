import { CloseButton, Combobox, Text, TextInput, useCombobox, type TextInputProps } from '@mantine/core';
import type { ClipboardEvent, ReactElement } from 'react';
import { useEngine } from '../bridge/queries.ts';
import { useTyped } from '../common/use-typed.ts';
import { typeLabel } from '../multi-data/type-names.ts';
import { pastedTerms, splitLastTerm } from './terms.ts';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  dataType: string;
  value: string;
  onChange(query: string): void;
  /** With this, suggestions come from every data type, and it hears the type of the one that is picked. */
  onPickType?: (dataType: string) => void;
}

/** Symbols separated by commas, with wildcards, and suggestions for the one being typed. */
export function SearchField({ dataType, value, onChange, onPickType, ...rest }: Props): ReactElement {
  const { text, type, flush } = useTyped(value, onChange);
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const { before, term } = splitLastTerm(text);
  const wantsSuggestions = combobox.dropdownOpened && term !== '';
  const { data: own = [] } = useEngine(
    'symbols.suggest',
    { dataType, text: term, withGeneNames: true },
    { enabled: wantsSuggestions && !onPickType, keepPrevious: true },
  );
  const { data: ofAllTypes = [] } = useEngine(
    'symbols.suggestInTypes',
    { text: term },
    { enabled: wantsSuggestions && Boolean(onPickType), keepPrevious: true },
  );
  const suggestions = onPickType ? ofAllTypes : own.map((symbol) => ({ symbol, dataType }));

  function commit(query: string): void {
    type(query);
    flush();
    combobox.closeDropdown();
  }

  function pick(index: string): void {
    const picked = suggestions[Number(index)];
    onPickType?.(picked.dataType);
    commit(before + picked.symbol);
  }

  function paste(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData('text');
    if (!/[\r\n\t]/.test(pasted)) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    const parts = [text.slice(0, selectionStart ?? 0), pastedTerms(pasted), text.slice(selectionEnd ?? 0)];
    commit(
      parts
        .map((part) => part.replace(/^[\s,]+|[\s,]+$/g, ''))
        .filter(Boolean)
        .join(', '),
    );
  }

  return (
    <Combobox store={combobox} size="xs" onOptionSubmit={pick}>
      <Combobox.Target>
        <TextInput
          {...rest}
          value={text}
          rightSection={
            text !== '' && <CloseButton size="sm" aria-label="Clear the search" onClick={() => commit('')} />
          }
          onChange={(event) => {
            type(event.currentTarget.value);
            combobox.openDropdown();
            combobox.resetSelectedOption();
          }}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && combobox.getSelectedOptionIndex() < 0) commit(text);
          }}
          onPaste={paste}
          onBlur={() => {
            flush();
            combobox.closeDropdown();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!wantsSuggestions || suggestions.length === 0}>
        <Combobox.Options aria-label="Suggestions">
          {suggestions.map(({ symbol, dataType }, index) => (
            <Combobox.Option key={`${dataType} ${symbol}`} value={String(index)}>
              {symbol}
              {onPickType && <Text span inherit opacity={0.75}>{` (${typeLabel(dataType)})`}</Text>}
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
