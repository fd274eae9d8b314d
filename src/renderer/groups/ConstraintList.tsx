import { Button, Fieldset, Group, Menu, MultiSelect, Stack, Text, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { Constraint } from '../../study/groups/group.ts';
import { formatCount } from '../../common/wording.ts';
import { useProjectDetails, type ProjectDetails } from '../bridge/lookups.ts';
import { IconButton } from '../common/IconButton.tsx';
import { NumberField } from '../common/NumberField.tsx';
import { SymbolField } from '../search/SymbolField.tsx';
import { useDataType } from '../shell/use-data-type.ts';
import { useWords } from '../bridge/words.ts';

type Attribute = ProjectDetails['attributes'][number];

function constraintOn({ name: attribute, type }: Attribute): Constraint {
  if (type === 'numeric') return { kind: 'range', attribute, min: null, max: null };
  return type === 'date'
    ? { kind: 'dates', attribute, from: null, to: null }
    : { kind: 'category', attribute, levels: [] };
}

function subjectOf(constraint: Exclude<Constraint, { kind: 'symbol' }>): string {
  return constraint.kind === 'picked' ? 'Picked' : constraint.attribute;
}

interface FieldProps {
  constraint: Constraint;
  attributes: Attribute[];
  onChange(constraint: Constraint): void;
}

function Condition({ constraint, attributes, onChange }: FieldProps): ReactElement {
  if (constraint.kind === 'picked')
    return (
      <Text size="sm" flex={1} py={5}>
        The {formatCount(constraint.ids.length)} {constraint.origin}
      </Text>
    );
  const name = constraint.kind === 'symbol' ? 'Symbol' : constraint.attribute;
  const levels = attributes.find((attribute) => attribute.name === name)?.levels ?? [];
  if (constraint.kind === 'category') {
    return (
      <MultiSelect
        flex={1}
        miw={0}
        aria-label={`${name} is`}
        placeholder={constraint.levels.length === 0 ? 'Choose values' : undefined}
        searchable
        limit={200}
        data={[...new Set([...levels, ...constraint.levels])]}
        value={constraint.levels}
        onChange={(chosen) => onChange({ ...constraint, levels: chosen })}
      />
    );
  }
  if (constraint.kind === 'dates') {
    return (
      <>
        {(['from', 'to'] as const).map((end) => (
          <TextInput
            key={end}
            type="date"
            max="9999-12-31"
            flex={1}
            aria-label={`${name} ${end}`}
            leftSection={<Text size="xs">{end}</Text>}
            leftSectionWidth={42}
            value={constraint[end] ?? ''}
            onChange={(event) => onChange({ ...constraint, [end]: event.currentTarget.value || null })}
          />
        ))}
      </>
    );
  }
  const numbers = constraint.kind === 'range' ? levels.map(Number).sort((a, b) => a - b) : [];
  const ends = [
    { key: 'min', sign: '≥', words: 'at least', hint: numbers[0] },
    { key: 'max', sign: '≤', words: 'at most', hint: numbers.at(-1) },
  ] as const;
  return (
    <>
      {ends.map(({ key, sign, words, hint }) => (
        <NumberField
          key={key}
          flex={1}
          aria-label={`${name} ${words}`}
          leftSection={sign}
          placeholder={hint === undefined ? 'any' : `any (${hint})`}
          value={constraint[key]}
          onChange={(bound) => onChange({ ...constraint, [key]: bound })}
        />
      ))}
    </>
  );
}

interface Props {
  title: string;
  help: string;
  constraints: Constraint[];
  onChange(constraints: Constraint[]): void;
}

export function ConstraintList({ title, help, constraints, onChange }: Props): ReactElement {
  const words = useWords();
  const attributes = useProjectDetails()?.attributes ?? [];
  const dataType = useDataType();
  const add = (constraint: Constraint): void => onChange([...constraints, constraint]);
  return (
    <Fieldset legend={title} p="sm" pt={4}>
      <Stack gap={8} align="stretch">
        <Text size="xs" c="dimmed">
          {help}
        </Text>
        {constraints.map((constraint, index) => (
          <Group key={index} gap={6} wrap="nowrap" align="flex-start">
            {constraint.kind === 'symbol' ? (
              <SymbolField
                w={150}
                aria-label={words('Symbol')}
                dataType={constraint.dataType ?? dataType}
                value={constraint.symbol}
                onChange={(symbol) => onChange(constraints.with(index, { ...constraint, symbol }))}
              />
            ) : (
              <Text size="sm" w={150} flex="none" lh="30px" truncate title={subjectOf(constraint)}>
                {subjectOf(constraint)}
              </Text>
            )}
            <Condition
              constraint={constraint}
              attributes={attributes}
              onChange={(changed) => onChange(constraints.with(index, changed))}
            />
            <IconButton
              mt={2}
              label="Remove this constraint"
              icon={IconX}
              onClick={() => onChange(constraints.toSpliced(index, 1))}
            />
          </Group>
        ))}
        <Menu position="bottom-start">
          <Menu.Target>
            <Button
              variant="subtle"
              size="compact-xs"
              leftSection={<IconPlus size={14} />}
              style={{ alignSelf: 'flex-start' }}
            >
              Add a constraint
            </Button>
          </Menu.Target>
          <Menu.Dropdown mah={320} style={{ overflowY: 'auto' }}>
            {attributes.map((attribute) => (
              <Menu.Item key={attribute.name} onClick={() => add(constraintOn(attribute))}>
                {attribute.name}
              </Menu.Item>
            ))}
            <Menu.Divider />
            <Menu.Item onClick={() => add({ kind: 'symbol', symbol: '', dataType, min: null, max: null })}>
              {words('A symbol’s value')}
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Stack>
    </Fieldset>
  );
}
