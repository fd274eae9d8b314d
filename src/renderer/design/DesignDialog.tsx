import { MultiSelect, NativeSelect, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { call } from '../bridge/call.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { showDialog, type DialogProps } from '../common/dialogs.tsx';
import { FormDialog } from '../common/FormDialog.tsx';

interface Column {
  value: string;
  label: string;
}

function DesignDialog({ onClose }: DialogProps): ReactElement {
  const { design: found, dataVersion: version } = useProject();
  const [design, setDesign] = useState({
    subject: found.subject,
    batches: found.batches,
    covariates: found.covariates,
  });
  const { data: columns } = useEngine('design.columns', {}, { version });
  const { data: sentence } = useEngine('design.describe', design, { version, keepPrevious: true });
  const { subject, batches, covariates } = design;
  const without = (offered: Column[] = [], ...taken: (string | undefined)[]): Column[] =>
    offered.filter(({ value }) => !taken.includes(value));
  return (
    <FormDialog
      title="Design of the study"
      action="Use this design"
      size={500}
      onClose={onClose}
      onSubmit={() => call('design.set', design)}
    >
      <NativeSelect
        data-autofocus
        label="Subject"
        description="The column that names the person, animal or culture. Its samples in one condition count as one, and those in different conditions are compared with each other."
        data={[
          { value: '', label: 'None: every sample is independent' },
          ...without(columns?.subjects, ...batches, ...covariates),
        ]}
        value={subject ?? ''}
        onChange={({ currentTarget: { value } }) => setDesign({ ...design, subject: value || undefined })}
      />
      <MultiSelect
        label="Batches"
        description="Columns that say which samples were processed together, such as a run or a plate. Tests allow for them."
        placeholder={batches.length === 0 ? 'None' : undefined}
        searchable
        hidePickedOptions
        data={without(columns?.batches, subject, ...covariates)}
        value={batches}
        onChange={(chosen) => setDesign({ ...design, batches: chosen })}
      />
      <MultiSelect
        label="Covariates"
        description="Other things to allow for, such as age or sex. Leave out whatever the treatment itself may change."
        placeholder={covariates.length === 0 ? 'None' : undefined}
        searchable
        hidePickedOptions
        data={without(columns?.covariates, subject, ...batches)}
        value={covariates}
        onChange={(chosen) => setDesign({ ...design, covariates: chosen })}
      />
      <Text size="sm" fw={600} px="sm" py="xs" bdrs={6} bg="var(--stars-surface)" role="status">
        {sentence ?? found.sentence}
      </Text>
    </FormDialog>
  );
}

export function showDesign(): void {
  showDialog('design', (onClose) => <DesignDialog onClose={onClose} />);
}
