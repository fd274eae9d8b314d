import { ColorInput, type ColorInputProps } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { GROUP_COLOURS } from '../../common/colours.ts';

interface Props extends Omit<ColorInputProps, 'value' | 'onChange'> {
  value: string;
  onChange(colour: string): void;
}

/** Offers the colour-blind-safe set first, and passes on only whole colours. */
export function ColourField({ value, onChange, ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <ColorInput
      {...rest}
      value={typed ?? value}
      swatches={[...GROUP_COLOURS]}
      swatchesPerRow={10}
      withEyeDropper={false}
      fixOnBlur={false}
      onBlur={() => setTyped(null)}
      onChange={(text) => {
        setTyped(text);
        if (/^#[0-9a-f]{6}$/i.test(text)) onChange(text);
      }}
    />
  );
}
