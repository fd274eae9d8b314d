import { TextInput, type TextInputProps } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { parseNumber } from './parse-number.ts';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: number | null | undefined;
  onChange(value: number | null): void;
}

const REMEDY = 'Write a number such as 0.05, 1000 or 1e-5.';

/**
 * Mantine's NumberInput cannot take 1e-5, which p-values need. Text that is no number is never passed on, but its
 * beginning was: 1,000 leaves 1 in force. So the field shows that value once it is left, or else stops its form.
 */
export function NumberField({ value, onChange, ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const isWrong = typed !== null && Number.isNaN(parseNumber(typed));
  return (
    <TextInput
      {...rest}
      ref={(input) => input?.setCustomValidity(isWrong ? REMEDY : '')}
      inputMode="decimal"
      value={typed ?? String(value ?? '')}
      error={isWrong ? REMEDY : rest.error}
      onBlur={({ currentTarget: { form } }) => {
        if (!isWrong || !form) setTyped(null);
      }}
      onInvalid={(event) => {
        // The remedy is under the field already.
        event.preventDefault();
        event.currentTarget.focus();
      }}
      onChange={({ currentTarget: { value: text } }) => {
        setTyped(text);
        const number = parseNumber(text);
        if (!Number.isNaN(number)) onChange(number);
      }}
    />
  );
}
