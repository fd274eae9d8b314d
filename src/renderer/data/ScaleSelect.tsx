import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { SCALE_LABELS, SCALES, type Scale } from '../../study/dataset.ts';

interface Props {
  dataType: string;
  value: Scale;
  description?: string;
  onChange(scale: Scale): void;
}

export function ScaleSelect({ dataType, value, description, onChange }: Props): ReactElement {
  return (
    <NativeSelect
      label={dataType ? `Scale of ${dataType}` : 'Scale'}
      description={description}
      inputWrapperOrder={['label', 'input', 'description']}
      data={SCALES.map((scale) => ({ value: scale, label: SCALE_LABELS[scale] }))}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Scale)}
    />
  );
}
