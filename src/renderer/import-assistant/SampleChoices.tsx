import { Select, SimpleGrid, Stack, Table, Text, Textarea } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatCount } from '../../common/wording.ts';
import { useTyped } from '../common/use-typed.ts';
import { splitList, type Choosing } from './choosing.ts';
import { Choice, labelsOf, TypedInput } from './fields.tsx';

const MOST_SHOWN = 100;
const OWN_SUBJECT = '\0';

function TypedMetadata({ survey, choose, text: stored }: Choosing & { text: string }): ReactElement {
  const { text, type, flush } = useTyped(stored, (typed) =>
    choose({ metadata: { from: 'text', text: typed } }),
  );
  const names = new Set(survey.matches.map(({ name, id }) => id ?? name));
  const cell = (name: string): string => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
  const template = ['Sample_ID,Group', ...[...names].map((name) => `${cell(name)},`)].join('\n');
  return (
    <Textarea
      size="xs"
      label="Your table of samples"
      description="Type each sample's group after its comma, or paste a table from a spreadsheet over all of this."
      rows={8}
      wrap="off"
      spellCheck={false}
      value={text || template}
      onChange={(event) => type(event.currentTarget.value)}
      onBlur={flush}
    />
  );
}

function Matches({ survey, choices, choose }: Choosing): ReactElement {
  // Those that need a look come first, and stay there once they are settled.
  const rank = ({ id, how }: (typeof survey.matches)[number]): number =>
    id === null || how === 'you chose so' ? 0 : how ? 1 : 2;
  const matches = [...new Map(survey.matches.map((match) => [match.name, match])).values()].sort(
    (a, b) => rank(a) - rank(b),
  );
  return (
    <>
      <Table fz="xs" layout="fixed" verticalSpacing={3} style={{ overflowWrap: 'anywhere' }}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Name in the data</Table.Th>
            <Table.Th>Is the sample</Table.Th>
            <Table.Th w={210}>Because</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {matches.slice(0, MOST_SHOWN).map(({ name, id, how }) => (
            <Table.Tr key={name}>
              <Table.Td>{name}</Table.Td>
              <Table.Td>
                <Select
                  size="xs"
                  aria-label={`Sample for ${name}`}
                  placeholder="Left out"
                  searchable
                  clearable
                  clearButtonProps={{ 'aria-label': `Leave out ${name}` }}
                  comboboxProps={{ keepMounted: false }}
                  limit={MOST_SHOWN}
                  data={survey.sampleColumn === undefined ? [id ?? name] : survey.sampleIds}
                  value={id}
                  onChange={(chosen) => choose({ matches: { ...choices.matches, [name]: chosen ?? '' } })}
                />
              </Table.Td>
              <Table.Td c="dimmed">
                {how ?? (id === null ? 'not in the metadata' : 'the names are the same')}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {matches.length > MOST_SHOWN && (
        <Text size="xs" c="dimmed">
          {MOST_SHOWN} of {formatCount(matches.length)} names are shown, the unmatched first.
        </Text>
      )}
    </>
  );
}

/** Where the samples' descriptions come from, and which name in the data is which sample. */
export function SampleChoices(choosing: Choosing): ReactElement {
  const { survey, choices, choose } = choosing;
  const { metadata, subjectColumn } = choices;
  const columns = labelsOf(survey.metadataColumns);
  return (
    <Stack gap="sm">
      {metadata?.from === 'text' && <TypedMetadata {...choosing} text={metadata.text} />}
      {metadata?.from === 'names' && (
        <TypedInput
          label="Columns in the names"
          description="Leave it empty to group names that differ only in their replicate number. For names such as WT_day1_3, type Genotype, Day."
          value={metadata.columns?.join(',') ?? ''}
          onCommit={(text) => choose({ metadata: { from: 'names', columns: splitList(text, ',') ?? [] } })}
        />
      )}
      <SimpleGrid cols={2} spacing="xs">
        <Choice<string>
          label="Column with the sample ids"
          automatic={
            survey.sampleColumn && !choices.sampleColumn ? `${survey.sampleColumn} (detected)` : 'Detected'
          }
          labels={columns}
          disabled={survey.metadataFile === undefined && metadata?.from !== 'text'}
          value={choices.sampleColumn}
          onChange={(sampleColumn) => choose({ sampleColumn, matches: undefined })}
        />
        <Choice<string>
          label="Column with the person or animal"
          automatic="Subject_title, where there is one"
          labels={{ [OWN_SUBJECT]: 'Each sample is from a different one', ...columns }}
          value={subjectColumn === '' ? OWN_SUBJECT : subjectColumn}
          onChange={(chosen) => choose({ subjectColumn: chosen === OWN_SUBJECT ? '' : chosen })}
        />
      </SimpleGrid>
      {survey.matches.length > 0 && <Matches {...choosing} />}
    </Stack>
  );
}
