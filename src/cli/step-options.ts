import { Option } from 'commander';
import type { Scale } from '../study/dataset.ts';
import { refuse } from '../common/errors.ts';
import type { Definition } from '../analysis/base/analysis.ts';
import type { ParameterValues } from '../analysis/base/parameters.ts';
import { hasSteps, spellOutSteps, STEP_IDS, STEP_PARAMETERS, STEPS } from '../analysis/base/steps.ts';
import { flagOf, parameterOptions, parameterValues } from './parameter-options.ts';
import { note, type Call } from './terminal.ts';

export interface StepOptions extends Record<string, unknown> {
  prepare?: 'suggested' | 'none';
  dataType?: string;
  scale?: Scale;
}

export function stepOptions(): Option[] {
  const start = new Option(
    '--prepare <steps>',
    'start from the steps that suit the data, or from none (default: those stored in the workspace, or else those that suit the data)',
  );
  return [start.choices(['suggested', 'none']), ...parameterOptions(STEP_PARAMETERS)].map((option) =>
    option.helpGroup('Preparation:'),
  );
}

/** The options given, on top of the steps that they start from. */
export async function chooseSteps(
  call: Call,
  { id: analysis }: Definition,
  options: StepOptions,
): Promise<ParameterValues> {
  const { prepare, dataType, scale } = options;
  const given = parameterValues(STEP_PARAMETERS, options);
  const suggested = prepare === 'suggested';
  const start =
    prepare === 'none'
      ? undefined
      : await call('preparation.steps', { dataType, scale, analysis, suggested });
  if (start && hasSteps(start.steps)) {
    const but = Object.keys(given).length > 0 ? ' The options given go on top of that.' : '';
    note(`Preparation: ${start.text}${but} Give --prepare none to do without.`);
  }
  // Zeros are either missing or kept by an offset, so choosing one drops the other.
  const zeros = given.logOffset ? { zerosMissing: false } : given.zerosMissing ? { logOffset: 0 } : {};
  const steps = { ...start?.steps, ...zeros, ...given } as ParameterValues;
  const used = spellOutSteps(steps);
  for (const id of STEP_IDS) {
    const idle = STEPS[id].find((key: string) => key in given && !(key in used));
    if (idle)
      refuse(
        `${flagOf(idle)} does nothing without ${flagOf(id)}${id === 'impute' ? ' and the method that it belongs to' : ''}. Add that, or leave it out.`,
      );
  }
  return used;
}
