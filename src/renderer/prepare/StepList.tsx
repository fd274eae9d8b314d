import './prepare.css';
import { Button, Stack, Text } from '@mantine/core';
import { IconEraser } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { toReport } from '../../common/errors.ts';
import { withDefaults, type ParameterValues } from '../../analysis/base/parameters.ts';
import {
  hasSteps,
  isOn,
  optionsOf,
  spellOutSteps,
  STEP_IDS,
  STEP_PARAMETERS,
  type StepId,
} from '../../analysis/base/steps.ts';
import { changeSteps } from '../bridge/changes.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { ErrorText } from '../common/ErrorText.tsx';
import { IconButton } from '../common/IconButton.tsx';
import { attempt } from '../common/notify.ts';
import { Panel } from '../common/Panel.tsx';
import { ParameterField } from '../options/ParameterField.tsx';
import { useSteps } from './use-steps.ts';

interface StepProps {
  id: StepId;
  dataType: string;
  values: ParameterValues;
  /** What the step did, once it has run. */
  outcome?: string;
}

function Step({ id, dataType, values, outcome }: StepProps): ReactElement | null {
  const [problem, setProblem] = useState<string>();
  function change(key: keyof typeof STEP_PARAMETERS, value: ParameterValues[string]): void {
    const mergeKey = STEP_PARAMETERS[key].type === 'number' ? `${dataType} ${key}` : undefined;
    changeSteps(dataType, (now) => ({ ...now, [key]: value }), mergeKey).then(
      () => setProblem(undefined),
      (error: unknown) => setProblem(toReport(error).message),
    );
  }
  const on = isOn(id, values);
  const scale = useProject().datasets.find((dataset) => dataset.dataType === dataType)?.scale;
  if (id === 'referenceGenes' && scale !== 'ct' && !on) return null;
  const options = optionsOf(id, values).filter((key) => key !== 'countsAsValues' || scale === 'counts');
  return (
    <li className="step" data-on={on || undefined} onBlur={() => setProblem(undefined)}>
      <Stack gap={6} flex={1} miw={0}>
        {[id, ...options].map((key) => (
          <ParameterField
            key={key}
            parameter={STEP_PARAMETERS[key]}
            value={values[key]}
            choices={{ dataType, groups: [], parameters: values }}
            onChange={(value) => change(key, value)}
          />
        ))}
        {problem && <ErrorText>{problem}</ErrorText>}
        {on && outcome && (
          <Text size="xs" c="dimmed" role="status">
            {outcome}
          </Text>
        )}
      </Stack>
    </li>
  );
}

/** Every step in the order that they run, each with what it did. */
export function StepList(): ReactElement {
  const { dataType, steps, suggestion } = useSteps();
  const { data } = useEngine('preparation.outcome', { dataType }, { version: useProject().dataVersion });
  const replace = (by: ParameterValues): void => attempt(changeSteps(dataType, () => by));
  const values = withDefaults(STEP_PARAMETERS, steps);
  const isFollowed = JSON.stringify(spellOutSteps(steps)) === JSON.stringify(suggestion?.steps);
  return (
    <Panel
      title="Steps"
      actions={
        <IconButton
          label="Remove all steps"
          icon={IconEraser}
          disabled={!hasSteps(steps)}
          onClick={() => replace({})}
        />
      }
    >
      {suggestion && (
        <Stack gap={6} mb={6}>
          <Text size="xs" c="dimmed">
            {isFollowed ? suggestion.text : 'These are your own steps.'}
          </Text>
          {!isFollowed && (
            <Button variant="default" onClick={() => replace(suggestion.steps)}>
              Go back to the default steps
            </Button>
          )}
        </Stack>
      )}
      <ol className="steps">
        {STEP_IDS.map((id) => (
          <Step key={id} id={id} dataType={dataType} values={values} outcome={data?.[id]} />
        ))}
      </ol>
    </Panel>
  );
}
