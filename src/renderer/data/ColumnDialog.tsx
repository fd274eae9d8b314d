import { Group, NativeSelect, TagsInput, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { ColumnDetails } from '../../engine/editing/marks.ts';
import { call } from '../bridge/call.ts';
import { showDialog, type DialogProps } from '../common/dialogs.tsx';
import { FormDialog } from '../common/FormDialog.tsx';
import { NumberField } from '../common/NumberField.tsx';
import { editOf, fieldsOf, hasLevels, type ColumnFields } from './column-change.ts';
import { LevelList } from './LevelList.tsx';

type Options<Key extends keyof ColumnFields> = Record<Extract<ColumnFields[Key], string>, string>;

const TYPES: Options<'type'> = {
  codes: 'Codes for categories',
  numeric: 'Amounts',
  category: 'Categories',
  ordered: 'Ordered categories',
  date: 'Dates',
  text: 'Free text',
};
const ROLES: Options<'role'> = {
  '': 'As Stars finds',
  subject: 'Subject: the person or animal',
  batch: 'Batch',
  covariate: 'Covariate, in every model',
  visit: 'Visit or time point',
  time: 'Time to an event',
  event: 'Whether the event happened',
  outcome: 'Outcome',
  none: 'None',
};
const BELOW_LIMIT: Options<'belowLimit'> = {
  half: 'Half the limit',
  limit: 'The limit',
  zero: 'Zero',
  missing: 'Missing',
};
const DATE_ORDERS: Options<'dateOrder'> = {
  '': 'As the dates show',
  'day-first': 'Day first',
  'month-first': 'Month first',
};

function ColumnDialog({ details, onClose }: { details: ColumnDetails } & DialogProps): ReactElement {
  const [before] = useState(() => fieldsOf(details));
  const [fields, setFields] = useState(before);
  const change = (changed: Partial<ColumnFields>): void => setFields({ ...fields, ...changed });
  const { type, role, levels, reference, event } = fields;
  const typed = (key: 'name' | 'label' | 'unit', label: string, placeholder?: string): ReactElement => (
    <TextInput
      label={label}
      placeholder={placeholder}
      data-autofocus={key === 'name' || undefined}
      value={fields[key]}
      onChange={({ currentTarget }) => change({ [key]: currentTarget.value })}
    />
  );
  const chosen = (
    key: 'type' | 'role' | 'event' | 'belowLimit' | 'dateOrder',
    label: string,
    options: [string, string][],
  ): ReactElement => (
    <NativeSelect
      label={label}
      data={options.map(([value, text]) => ({ value, label: text }))}
      value={fields[key]}
      onChange={({ currentTarget }) => change({ [key]: currentTarget.value })}
    />
  );
  const present = levels.filter(({ count }) => count > 0);
  const hasEvent =
    event !== '' || present.length === 2 || (hasLevels(fields) && (role === 'event' || role === 'outcome'));
  const isInOrder = levels.every(({ name }, index) => name === before.levels[index].name);
  return (
    <FormDialog
      title={`Column ${before.name}`}
      action="Save"
      size={580}
      isReady={fields.name.trim() !== ''}
      onSubmit={() => call('study.editColumn', editOf(before, fields))}
      onClose={onClose}
    >
      <Group grow align="flex-start">
        {typed('name', 'Name')}
        {chosen(
          'type',
          'Type',
          Object.entries(TYPES).filter(([value]) => value !== 'codes' || details.isCoded),
        )}
      </Group>
      <Group grow align="flex-start">
        {typed('label', 'Label, for figures and tables', fields.name)}
        {(type === 'numeric' || fields.unit !== '') && typed('unit', 'Unit')}
        {type === 'date' &&
          before.type !== 'date' &&
          chosen('dateOrder', 'Written with', Object.entries(DATE_ORDERS))}
      </Group>
      {hasLevels(fields) && (
        <LevelList
          levels={levels}
          isOrdered={type === 'ordered'}
          reference={reference || (isInOrder ? details.reference : present.at(0)?.name)}
          onChange={(changed) => change({ levels: changed })}
          onReference={(level) => change({ reference: level })}
        />
      )}
      {details.hasLimits && type === 'numeric' && (
        <Group grow align="flex-start">
          <NumberField
            label="Limit of detection"
            value={fields.detectionLimit}
            onChange={(detectionLimit) => change({ detectionLimit })}
          />
          {chosen('belowLimit', 'A value below it counts as', Object.entries(BELOW_LIMIT))}
        </Group>
      )}
      <Group grow align="flex-start">
        {chosen('role', 'Role', Object.entries(ROLES))}
        {hasEvent &&
          chosen('event', 'Value that means the event, or yes', [
            ['', 'Not stated'],
            ...present.map(({ name, newName }): [string, string] => [name, newName || name]),
          ])}
      </Group>
      <TagsInput
        size="xs"
        label="Codes for a missing value"
        placeholder={fields.missing.length > 0 ? undefined : 'Such as 999'}
        splitChars={[';']}
        value={fields.missing}
        onChange={(missing) => change({ missing })}
      />
      <TagsInput
        label="Values that only look like such codes"
        placeholder={fields.real.length > 0 ? undefined : 'Such as an age of 99, or the region NA'}
        splitChars={[';']}
        value={fields.real}
        onChange={(real) => change({ real })}
      />
    </FormDialog>
  );
}

export async function editColumn(column: string): Promise<void> {
  const details = await call('study.column', { column });
  showDialog('column', (onClose) => <ColumnDialog details={details} onClose={onClose} />);
}
