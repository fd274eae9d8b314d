import { Checkbox, MultiSelect, TagsInput } from '@mantine/core';
import type { ReactElement } from 'react';
import type { DuplicateRule, ImportChoices } from '../../formats/choices.ts';
import type { Choosing } from './choosing.ts';
import { Choice } from './fields.tsx';

const DUPLICATES: Record<DuplicateRule, string> = {
  keep: 'Keep all, numbered',
  highest: 'Keep the one with the highest mean',
  first: 'Keep the first',
  mean: 'Average them',
  sum: 'Add them up',
  refuse: 'Stop, and show me',
};
const SOURCES = {
  names: 'Made from the sample names',
  text: 'Typed or pasted',
  data: 'Only what the data files say',
};
const FILE = 'file:';

function metadataOf(source: string | undefined): ImportChoices['metadata'] {
  if (source === 'names' || source === 'data') return { from: source };
  if (source === 'text') return { from: source, text: '' };
  return source === undefined ? undefined : { from: 'file', name: source.slice(FILE.length) };
}

/** The choices that hold for the whole import. */
export function FileChoices({
  survey,
  choices,
  choose,
  onNeedsSamples,
}: Choosing & { onNeedsSamples(): void }): ReactElement {
  const { metadata } = choices;
  const dataFiles = choices.dataFiles ?? survey.dataFiles;
  const others = survey.available.filter(
    (name) => !dataFiles.includes(name) || (metadata?.from === 'file' && metadata.name === name),
  );
  return (
    <>
      <MultiSelect
        size="xs"
        label="Data files"
        placeholder={dataFiles.length === 0 ? 'Pick one or more' : undefined}
        data={survey.available}
        value={dataFiles}
        onChange={(names) => choose({ dataFiles: names.length > 0 ? names : undefined, oneSheet: undefined })}
      />
      {dataFiles.length === 1 && !survey.metadataFile && (
        <Checkbox
          size="xs"
          label="A clinical or survey sheet: each column is a variable"
          checked={choices.oneSheet ?? survey.isOneSheet ?? false}
          onChange={(event) => choose({ oneSheet: event.currentTarget.checked })}
        />
      )}
      <Choice<string>
        label="Metadata"
        automatic={metadata ? 'Detected' : (survey.metadataFile ?? 'No file found')}
        labels={{
          ...Object.fromEntries(
            others
              .filter((name) => metadata || name !== survey.metadataFile)
              .map((name) => [FILE + name, name]),
          ),
          ...SOURCES,
        }}
        value={metadata?.from === 'file' ? FILE + metadata.name : metadata?.from}
        onChange={(source) => {
          // These name columns and samples of the metadata that is being replaced.
          choose({
            metadata: metadataOf(source),
            sampleColumn: undefined,
            subjectColumn: undefined,
            matches: undefined,
            oneSheet: undefined,
          });
          if (source === 'names' || source === 'text') onNeedsSamples();
        }}
      />
      <Choice
        label="A symbol that occurs twice"
        labels={DUPLICATES}
        value={choices.duplicates ?? 'keep'}
        onChange={(duplicates) => choose({ duplicates })}
      />
      {survey.tables.some(({ layout }) => layout === 'long') && (
        <Choice
          label="Rows of one sample and symbol"
          automatic="Detected"
          labels={{ technical: 'Are technical replicates', samples: 'Are separate samples' }}
          value={choices.repeats}
          onChange={(repeats) => choose({ repeats })}
        />
      )}
      <Choice
        label="Zeros"
        automatic="As the format means them"
        labels={{ values: 'Are values', missing: 'Mean “not detected”' }}
        value={choices.zeros}
        onChange={(zeros) => choose({ zeros })}
      />
      <TagsInput
        size="xs"
        label="Other codes for a missing value"
        placeholder="Such as -999"
        value={choices.missing ?? []}
        onChange={(missing) => choose({ missing: missing.length > 0 ? missing : undefined })}
      />
      <Checkbox
        size="xs"
        mt={4}
        label="Short rows end in missing values"
        checked={choices.padShortRows ?? false}
        onChange={(event) => choose({ padShortRows: event.currentTarget.checked || undefined })}
      />
    </>
  );
}
