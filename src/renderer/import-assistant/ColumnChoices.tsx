import { SimpleGrid, Stack, Text } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { formatCount } from '../../common/wording.ts';
import type { FileChoices, Layout, Role, Separator } from '../../formats/choices.ts';
import { Guidance } from '../common/Guidance.tsx';
import { changed, type Choosing } from './choosing.ts';
import { Choice, labelsOf, TypedInput } from './fields.tsx';
import { RoleTable } from './RoleTable.tsx';

const LAYOUTS: Record<Layout, string> = {
  'symbols-in-rows': 'A row for each symbol',
  'samples-in-rows': 'A row for each sample',
  long: 'A row for each value',
};
const SEPARATORS: Record<Separator, string> = {
  comma: 'Commas',
  semicolon: 'Semicolons',
  tab: 'Tabs',
  bar: 'Bars',
  space: 'Spaces',
};
const ENCODINGS = {
  'windows-1252': 'Western (Windows)',
  macintosh: 'Western (Mac)',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

/** How one data file is laid out. */
export function ColumnChoices({ survey, choices, choose }: Choosing): ReactElement {
  const [picked, setPicked] = useState<string>();
  const { dataFiles, tables } = survey;
  // After a refusal, the last table that was reached is the one at fault.
  const file =
    picked !== undefined && dataFiles.includes(picked) ? picked : (tables.at(-1)?.file ?? dataFiles.at(0));
  if (file === undefined)
    return (
      <Guidance
        icon={IconTable}
        title="No data file yet"
        text="Pick the file with your measurements under Data files."
      />
    );

  const table = tables.find((candidate) => candidate.file === file);
  const own = changed(choices.files?.['*'], choices.files?.[file] ?? {});
  const set = (change: FileChoices): void =>
    choose({ files: { ...choices.files, [file]: changed(choices.files?.[file], change) } });
  // The latest comes last, so that it wins where only one column can have a role.
  const setRole = (key: string, role: Role): void =>
    set({
      roles: Object.fromEntries([
        ...Object.entries(own.roles ?? {}).filter(([other]) => other !== key),
        [key, role],
      ]),
    });
  const detected = (label: string | undefined, isChosen: unknown): string =>
    label && !isChosen ? `${label} (detected)` : 'Detected';
  return (
    <Stack gap="sm" mih={0} key={file}>
      {dataFiles.length > 1 && (
        <Choice label="File" labels={labelsOf(dataFiles)} value={file} onChange={setPicked} />
      )}
      <SimpleGrid spacing="xs" verticalSpacing={6} style={{ gridTemplateColumns: '1.4fr 1fr 1fr' }}>
        <Choice
          label="Layout"
          automatic={detected(table?.format || (table?.layout && LAYOUTS[table.layout]), own.layout)}
          labels={LAYOUTS}
          value={own.layout}
          onChange={(layout) => set({ layout, roles: undefined })}
        />
        <TypedInput
          label="Row with the column names"
          inputMode="numeric"
          placeholder={detected(table?.headerRow?.toString(), own.headerRow)}
          value={own.headerRow?.toString() ?? ''}
          onCommit={(text) =>
            set({ headerRow: /^\s*[1-9]\d{0,8}\s*$/.test(text) ? Number(text) : undefined, roles: undefined })
          }
        />
        <TypedInput
          label="DataType"
          placeholder="Optional, such as RNA"
          maxLength={6}
          value={own.dataType ?? ''}
          onCommit={(text) => set({ dataType: text.trim() || undefined })}
        />
        <Choice
          label="Between cells"
          automatic={detected(table && SEPARATORS[table.separator], own.separator)}
          labels={SEPARATORS}
          value={own.separator}
          onChange={(separator) => set({ separator, roles: undefined })}
        />
        <Choice
          label="Decimal mark"
          automatic="Detected"
          labels={{ point: 'Point, as in 0.5', comma: 'Comma, as in 0,5' }}
          value={own.decimal}
          onChange={(decimal) => set({ decimal })}
        />
        <Choice<string>
          label="Encoding"
          automatic="Detected"
          labels={ENCODINGS}
          value={own.encoding}
          onChange={(encoding) => set({ encoding })}
        />
      </SimpleGrid>
      {table && <RoleTable table={table} onRole={setRole} />}
      {table?.columns && table.width > table.columns.length && (
        <Text size="xs" c="dimmed">
          The first {formatCount(table.columns.length)} of {formatCount(table.width)} columns are shown.
        </Text>
      )}
    </Stack>
  );
}
