import { Anchor, NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { COLLECTIONS } from '../../analysis/shared/enrichment/collections.ts';
import { useEngine } from '../bridge/queries.ts';
import { withChosen } from '../common/with-chosen.ts';
import { showAnnotations } from './AnnotationsDialog.tsx';

interface Props extends Pick<NativeSelectProps, 'label' | 'labelProps'> {
  value: string;
  onChange(value: string): void;
}

export function GeneSetsField({ value, onChange, ...labelled }: Props): ReactElement {
  const packs = useEngine('annotations.list', {}).data?.packs ?? [];
  const options = [
    ...COLLECTIONS.map(({ value, label }) => ({ value, label })),
    ...packs.filter(({ source }) => source === 'gmt').map(({ key, title }) => ({ value: key, label: title })),
  ];
  return (
    <>
      <NativeSelect
        {...labelled}
        data={withChosen(options, value)}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      <Anchor
        component="button"
        size="xs"
        onClick={() => showAnnotations(({ source, key }) => onChange(source === 'gmt' ? key : value))}
      >
        Gene annotations…
      </Anchor>
    </>
  );
}
