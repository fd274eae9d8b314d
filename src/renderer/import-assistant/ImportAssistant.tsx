import { Alert, Button, Group, Loader, Stack, Tabs, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import type { ErrorReport } from '../../common/errors.ts';
import { plural } from '../../common/wording.ts';
import type { ImportPreview } from '../../engine/methods/import.ts';
import type { ImportChoices } from '../../formats/choices.ts';
import type { Survey } from '../../formats/survey.ts';
import { ReceiptView } from '../import/ReceiptView.tsx';
import { questionOf, type Action } from '../../study/questions.ts';
import { ChoiceButtons } from '../common/ChoiceButtons.tsx';
import { changed, type Choosing, answered } from './choosing.ts';
import { ColumnChoices } from './ColumnChoices.tsx';
import { FileChoices } from './FileChoices.tsx';
import { SampleChoices } from './SampleChoices.tsx';
import { TypeChoices } from './TypeChoices.tsx';

/** The outcome of one reading. */
export interface Outcome {
  survey: Survey;
  preview?: ImportPreview;
  problem?: ErrorReport;
}

interface Props {
  /** The reading that the assistant was opened from. */
  first: Outcome;
  /** Absent while the files are being read. */
  latest?: Outcome;
  choices: ImportChoices | undefined;
  onChoose(choices: ImportChoices): void;
  onCancel(): void;
  onDone(): void;
}

function summaryOf({ receipt: { datasets, entries }, survey }: ImportPreview): string {
  const sizes = datasets.map(
    ({ dataType, symbols, samples }) =>
      `${dataType && `${dataType}: `}${plural(symbols, 'symbol')} × ${plural(samples, 'sample')}`,
  );
  const warnings = entries.filter(({ kind }) => kind === 'warning').length;
  const sheet = `${plural(survey.sampleIds.length, 'row')} × ${plural(survey.metadataColumns.length, 'variable')}`;
  return `${sizes.join('; ') || sheet}${warnings > 0 ? `, with ${plural(warnings, 'note')} to check` : ''}`;
}

/** Shows how the files were understood, and reads them again after each correction. */
export function ImportAssistant({
  first,
  latest,
  choices: given,
  onChoose,
  onCancel,
  onDone,
}: Props): ReactElement {
  const [shown, setShown] = useState(first);
  if (latest && latest.survey !== shown.survey) setShown(latest);
  const { survey, preview, problem } = shown;
  const [tab, setTab] = useState<string | null>(
    problem && (problem.details?.unmatched || problem.details?.file === survey.metadataFile)
      ? 'samples'
      : 'columns',
  );
  const choices = given ?? survey.choices;
  const choosing: Choosing = { survey, choices, choose: (change) => onChoose(changed(choices, change)) };
  const question = problem && questionOf(problem);
  const answer = (action: Action): void => onChoose(answered(choices, action));
  const scrolling = { pt: 'sm', pr: 4, tabIndex: 0, style: { overflowY: 'auto' } } as const;
  return (
    <>
      <div className="row" style={{ gap: 20 }}>
        <Stack w={260} flex="none" gap="sm" pr={4} style={{ overflowY: 'auto' }}>
          <FileChoices {...choosing} onNeedsSamples={() => setTab('samples')} />
        </Stack>
        <Tabs
          value={survey.isOneSheet && tab === 'columns' ? 'types' : tab}
          onChange={setTab}
          keepMounted={false}
          className="fill"
        >
          <Tabs.List>
            <Tabs.Tab value="columns" disabled={survey.isOneSheet}>
              Columns
            </Tabs.Tab>
            <Tabs.Tab value="samples">Samples</Tabs.Tab>
            <Tabs.Tab value="types">Metadata</Tabs.Tab>
            <Tabs.Tab value="receipt" disabled={!preview}>
              What was read
            </Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="columns" pt="sm" className="fill">
            <ColumnChoices {...choosing} />
          </Tabs.Panel>
          <Tabs.Panel value="samples" {...scrolling}>
            <SampleChoices {...choosing} />
          </Tabs.Panel>
          <Tabs.Panel value="types" {...scrolling}>
            <TypeChoices {...choosing} />
          </Tabs.Panel>
          <Tabs.Panel value="receipt" {...scrolling}>
            {preview && <ReceiptView receipt={preview.receipt} ofCells={preview.ofCells} onChoose={answer} />}
          </Tabs.Panel>
        </Tabs>
      </div>
      {problem && (
        <Alert
          mt="sm"
          p="xs"
          flex="none"
          color="orange"
          icon={<IconAlertTriangle size={18} />}
          style={{ overflowWrap: 'anywhere' }}
        >
          {problem.message}
          {question && (
            <Group gap={6} mt={6}>
              <ChoiceButtons choices={question.choices} isQuiet onChoose={answer} />
            </Group>
          )}
        </Alert>
      )}
      <Group pt="sm" gap="xs" wrap="nowrap">
        <Group flex={1} miw={0} gap={6} wrap="nowrap" role="status">
          {!latest && <Loader size="xs" />}
          <Text size="sm" truncate>
            {latest ? preview && summaryOf(preview) : 'Reading…'}
          </Text>
        </Group>
        <Button
          variant="subtle"
          size="sm"
          disabled={Object.keys(choices).length === 0}
          onClick={() => onChoose({})}
        >
          Reset my choices
        </Button>
        <Button variant="default" size="sm" onClick={onCancel}>
          Cancel
        </Button>
        <Button size="sm" disabled={!latest?.preview} onClick={onDone}>
          Continue
        </Button>
      </Group>
    </>
  );
}
