/** The fields of each kind of derived column. */
import {
  Group,
  MultiSelect,
  NativeSelect,
  Select,
  Stack,
  Table,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useRef, type ReactElement } from 'react';
import { nameText } from '../../study/derived/formula.ts';
import type { AttributeType } from '../../study/meaning.ts';
import type { ProjectDetails } from '../bridge/lookups.ts';
import { NumberField } from '../common/NumberField.tsx';
import { VariablesField } from '../options/VariablesField.tsx';
import type { Form, Kind } from './derive-form.ts';

export interface FieldsProps {
  form: Form;
  change(change: Partial<Form>): void;
  columns: ProjectDetails['attributes'];
  dataType: string;
}

const MOST_LEVELS = 200;
const ONE_OF_MANY = { searchable: true, nothingFoundMessage: 'No such column' };

function namesOf({ columns }: FieldsProps, ...types: AttributeType[]): string[] {
  return columns.filter(({ type }) => types.includes(type)).map(({ name }) => name);
}

function groupings({ columns }: FieldsProps): string[] {
  return columns
    .filter(({ levels }) => levels.length > 0 && levels.length <= MOST_LEVELS)
    .map(({ name }) => name);
}

function levelsIn({ columns }: FieldsProps, column: string): string[] {
  return columns.find(({ name }) => name === column)?.levels.slice(0, MOST_LEVELS) ?? [];
}

function Choice<Key extends 'base' | 'relative' | 'unit' | 'total'>(
  props: FieldsProps & { field: Key; label: string; options: Record<Form[Key], string> },
): ReactElement {
  return (
    <NativeSelect
      label={props.label}
      data={Object.entries<string>(props.options).map(([value, label]) => ({ value, label }))}
      value={props.form[props.field]}
      onChange={(event) => props.change({ [props.field]: event.currentTarget.value })}
    />
  );
}

function Variable({ form, change, dataType }: FieldsProps): ReactElement {
  return (
    <VariablesField single label="Of" dataType={dataType} value={form.of} onChange={(of) => change({ of })} />
  );
}

function Arithmetic({ form, change, dataType }: FieldsProps): ReactElement {
  const input = useRef<HTMLTextAreaElement>(null);
  function insert(name: string): void {
    const { selectionStart = 0, selectionEnd = 0 } = input.current ?? {};
    const before = form.formula.slice(0, selectionStart) + nameText(name);
    change({ formula: before + form.formula.slice(selectionEnd) });
    requestAnimationFrame(() => {
      input.current?.focus();
      input.current?.setSelectionRange(before.length, before.length);
    });
  }
  return (
    <>
      <Textarea
        ref={input}
        label="Formula"
        placeholder="Weight / Height^2"
        description="Use + − * / ^ and brackets, log2( ), log10( ), ln( ), exp( ), sqrt( ), abs( ), floor( ) and if(Age >= 65, 1, 0)."
        inputWrapperOrder={['label', 'input', 'description']}
        rows={2}
        spellCheck={false}
        value={form.formula}
        onChange={(event) => change({ formula: event.currentTarget.value })}
      />
      <VariablesField
        key={form.formula}
        single
        label="Insert a name"
        dataType={dataType}
        value=""
        onChange={insert}
      />
    </>
  );
}

function Logarithm(props: FieldsProps): ReactElement {
  return (
    <>
      <Variable {...props} />
      <Group grow align="flex-start">
        <Choice
          {...props}
          field="base"
          label="Base"
          options={{ log2: '2', log10: '10', ln: 'e (natural)' }}
        />
        <NumberField
          label="Add first, to keep zeros"
          placeholder="Nothing"
          value={props.form.added}
          onChange={(added) => props.change({ added })}
        />
      </Group>
    </>
  );
}

function ToControl(props: FieldsProps): ReactElement {
  const { form, change, columns } = props;
  function chooseColumn(column: string | null): void {
    const { reference, levels = [] } = columns.find(({ name }) => name === column) ?? {};
    change({ column: column ?? '', control: reference ?? levels.at(0) ?? '' });
  }
  return (
    <>
      <Group grow align="flex-start">
        <Variable {...props} />
        <Choice
          {...props}
          field="relative"
          label="As"
          options={{ ratio: 'Ratio', percent: 'Percent', difference: 'Difference (for logs and Ct)' }}
        />
      </Group>
      <Group grow align="flex-start">
        <Select
          {...ONE_OF_MANY}
          label="The controls are told by"
          data={groupings(props)}
          value={form.column || null}
          onChange={chooseColumn}
        />
        <Select
          searchable
          label="Control"
          data={levelsIn(props, form.column)}
          value={form.control || null}
          onChange={(control) => change({ control: control ?? '' })}
        />
      </Group>
      <MultiSelect
        {...ONE_OF_MANY}
        label="Within each"
        description="Such as the experiment or plate. Each row is set against the mean of its own controls."
        inputWrapperOrder={['label', 'input', 'description']}
        placeholder={form.within.length > 0 ? undefined : 'All controls together'}
        data={columns.map(({ name }) => name).filter((name) => name !== form.column)}
        value={form.within}
        onChange={(within) => change({ within })}
      />
    </>
  );
}

function Recode(props: FieldsProps): ReactElement {
  const { form, change } = props;
  const newNames = new Map(form.newNames);
  const levels = [...new Set([...levelsIn(props, form.of), ...newNames.keys()])];
  function rename(level: string, to: string): void {
    newNames.set(level, to);
    change({
      newNames: levels.flatMap((from) =>
        (newNames.get(from) ?? from) === from ? [] : [[from, newNames.get(from) ?? '']],
      ),
    });
  }
  return (
    <>
      <Select
        {...ONE_OF_MANY}
        label="Of"
        data={groupings(props)}
        value={form.of || null}
        onChange={(of) => change({ of: of ?? '', newNames: [] })}
      />
      <Text size="xs" c="dimmed">
        Levels with the same new name are merged. One with no name becomes missing.
      </Text>
      <Table.ScrollContainer minWidth={0} maxHeight={190} type="native">
        <Table withRowBorders={false} verticalSpacing={2} horizontalSpacing={0} layout="fixed">
          <Table.Tbody>
            {levels.map((level) => (
              <Table.Tr key={level}>
                <Table.Td style={{ overflowWrap: 'anywhere' }}>{level}</Table.Td>
                <Table.Td>
                  <TextInput
                    aria-label={`New name of ${level}`}
                    placeholder="Missing"
                    value={newNames.get(level) ?? level}
                    onChange={(event) => rename(level, event.currentTarget.value)}
                  />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </>
  );
}

function Bands(props: FieldsProps): ReactElement {
  return (
    <>
      <Variable {...props} />
      <TextInput
        label="Cut at"
        placeholder="40, 65"
        description="A value at a cut point goes in the band above it."
        inputWrapperOrder={['label', 'input', 'description']}
        value={props.form.cuts}
        onChange={(event) => props.change({ cuts: event.currentTarget.value })}
      />
    </>
  );
}

function Time(props: FieldsProps): ReactElement {
  const { form, change } = props;
  const dates = namesOf(props, 'date');
  return (
    <>
      <Group grow align="flex-start">
        <Select
          {...ONE_OF_MANY}
          label="From"
          data={dates}
          value={form.start || null}
          onChange={(start) => change({ start: start ?? '' })}
        />
        <Select
          {...ONE_OF_MANY}
          label="To"
          data={dates}
          value={form.end || null}
          onChange={(end) => change({ end: end ?? '' })}
        />
      </Group>
      <Choice
        {...props}
        field="unit"
        label="In"
        options={{ days: 'Days', weeks: 'Weeks', months: 'Months', years: 'Years' }}
      />
      {dates.length < 2 && (
        <Text size="xs" c="dimmed">
          This needs two columns of dates. To make a column one of dates, change its type from its heading.
        </Text>
      )}
    </>
  );
}

function Score(props: FieldsProps): ReactElement {
  const { form, change } = props;
  const reversed = form.reversed.filter((item) => form.items.includes(item));
  return (
    <>
      <MultiSelect
        {...ONE_OF_MANY}
        hidePickedOptions
        label="Items"
        data={namesOf(props, 'numeric', 'ordered')}
        value={form.items}
        onChange={(items) => change({ items })}
      />
      <MultiSelect
        hidePickedOptions
        label="Reversed items"
        placeholder={reversed.length > 0 ? undefined : 'None'}
        data={form.items}
        value={reversed}
        onChange={(items) => change({ reversed: items })}
      />
      {reversed.some((item) => namesOf(props, 'numeric').includes(item)) && (
        <Group grow align="flex-start">
          <NumberField
            label="Lowest possible answer"
            value={form.lowest}
            onChange={(lowest) => change({ lowest })}
          />
          <NumberField
            label="Highest possible answer"
            value={form.highest}
            onChange={(highest) => change({ highest })}
          />
        </Group>
      )}
      <Group grow align="flex-start">
        <Choice {...props} field="total" label="Score" options={{ mean: 'Mean', sum: 'Sum' }} />
        <NumberField
          label="Least number answered"
          placeholder="All"
          value={form.least}
          onChange={(least) => change({ least })}
        />
      </Group>
      <Text size="xs" c="dimmed">
        Worded answers count as 1, 2, 3 in their order. A sum with unanswered items is prorated.
      </Text>
    </>
  );
}

function First({ form, change, columns }: FieldsProps): ReactElement {
  return (
    <MultiSelect
      {...ONE_OF_MANY}
      hidePickedOptions
      label="Columns, in order"
      description="Such as days to death, then days to the last follow-up."
      inputWrapperOrder={['label', 'input', 'description']}
      data={columns.map(({ name }) => name)}
      value={form.items}
      onChange={(items) => change({ items })}
    />
  );
}

const FIELDS: Record<Kind, (props: FieldsProps) => ReactElement> = {
  formula: Arithmetic,
  log: Logarithm,
  control: ToControl,
  recode: Recode,
  bands: Bands,
  time: Time,
  score: Score,
  first: First,
};

export function DeriveFields(props: FieldsProps): ReactElement {
  const Fields = FIELDS[props.form.kind];
  return (
    <Stack gap="xs" flex={1} miw={0}>
      <Fields {...props} />
    </Stack>
  );
}
