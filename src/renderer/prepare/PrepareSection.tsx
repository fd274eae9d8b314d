import { Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { Definition } from '../../analysis/base/analysis.ts';
import { currentGroups } from '../../study/groups/current.ts';
import { useDefinition } from '../bridge/lookups.ts';
import { useProject } from '../bridge/view.ts';
import { Switcher } from '../common/Switcher.tsx';
import { separateGroups } from '../groups/overlaps.ts';
import { OptionsForm, type Choices } from '../options/OptionsForm.tsx';
import { ResultScreen } from '../result/ResultScreen.tsx';
import { useLiveResult } from '../result/use-live-result.tsx';
import { useDataType } from '../shell/use-data-type.ts';
import { DataTable } from '../table/DataTable.tsx';
import { StepList } from './StepList.tsx';
import { useSteps } from './use-steps.ts';

const QUALITY = 'quality';
const VIEWS = [
  { id: QUALITY, name: 'Quality and design' },
  { id: 'values', name: 'Prepared values' },
];

function PreparedValues(): ReactElement {
  const { dataVersion, exclusions } = useProject();
  const { dataType, steps } = useSteps();
  return (
    <DataTable
      label="Prepared values"
      source={{ kind: 'prepared', dataType }}
      version={dataVersion}
      struckOut={new Set(exclusions.map(({ sample }) => sample))}
      leading={
        <Text size="xs" c="dimmed" flex={1}>
          {steps.impute
            ? 'Values that were filled in are shaded and in italics.'
            : 'The values as read are unchanged, under Data.'}
        </Text>
      }
    />
  );
}

/** The steps beside what they do: the quality check follows every change. */
function Preparing({ definition }: { definition: Definition }): ReactElement {
  const project = useProject();
  const dataType = useDataType();
  const [view, setView] = useState(QUALITY);
  const [chosen, setChosen] = useState<Partial<Choices>>({});
  const choices = {
    dataType,
    groups: chosen.groups
      ? currentGroups(chosen.groups, project.configuration.groups)
      : separateGroups(project),
    parameters: chosen.parameters ?? {},
  };
  const change = ({ groups = chosen.groups, parameters }: Partial<Choices>): void =>
    setChosen({ groups, parameters: { ...chosen.parameters, ...parameters } });
  const { standIn, ...live } = useLiveResult(
    { ...choices, analysis: QUALITY },
    view === QUALITY,
    (parameters) => change({ parameters }),
  );
  return (
    <ResultScreen
      {...live}
      top={
        <div className="bar">
          <Switcher label="View" items={VIEWS} value={view} onChange={setView} />
        </div>
      }
      options={
        <>
          <StepList />
          {view === QUALITY && <OptionsForm definition={definition} choices={choices} onChange={change} />}
        </>
      }
    >
      {view === QUALITY ? standIn : <PreparedValues />}
    </ResultScreen>
  );
}

export function PrepareSection(): ReactElement | null {
  const definition = useDefinition(QUALITY);
  return definition ? <Preparing definition={definition} /> : null;
}
