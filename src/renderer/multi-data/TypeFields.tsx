import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { useProject } from '../bridge/view.ts';
import { otherTypeAmong, otherTypeNames, typeLabel } from './type-names.ts';

/** The first of the two types that an analysis sets against each other. */
export function FirstTypeField({
  value,
  onChange,
}: {
  value: string;
  onChange(dataType: string): void;
}): ReactElement {
  const { datasets } = useProject();
  return (
    <NativeSelect
      label="First data type"
      data={datasets.map(({ dataType }) => ({ value: dataType, label: typeLabel(dataType) }))}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface Props {
  label: string;
  own: string;
  value: string;
  onChange(name: string): void;
}

export function OtherTypeField({ label, own, value, onChange }: Props): ReactElement {
  const { datasets } = useProject();
  return (
    <NativeSelect
      label={label}
      data={otherTypeNames(datasets, own)}
      value={otherTypeAmong(datasets, own, value)}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
