import { Option } from 'commander';
import type { Scale } from '../study/dataset.ts';
import { refuse } from '../common/errors.ts';
import { indexOfName } from '../study/lookup.ts';
import type { ParameterValues } from '../analysis/base/parameters.ts';
import { hasSteps, spellOutSteps, STEP_IDS, STEP_PARAMETERS, STEPS } from '../analysis/base/steps.ts';
import type { ProjectView } from '../engine/view.ts';
import { flagOf, parameterOptions, parameterValues } from './parameter-options.ts';
import { note, type Call } from './terminal.ts';

export interface StepOptions extends Record<string, unknown> {
  prepare?: 'suggested' | 'none';
  dataType?: string;
  scale?: Scale;
  by?: string;
}

export function stepOptions(): Option[] {
  const start = new Option(
    '--prepare <steps>',
    'start from the steps suggested for the data, or from none (default: those stored in the workspace)',
  );
  return [start.choices(['suggested', 'none']), ...parameterOptions(STEP_PARAMETERS)].map((option) =>
    option.helpGroup('Preparation:'),
  );
}

/** The options given, on top of the steps that they start from. */
export async function chooseSteps(
  call: Call,
  { preparations, datasets }: ProjectView,
  options: StepOptions,
): Promise<ParameterValues> {
  const { prepare, dataType, scale, by } = options;
  const chosen =
    datasets[
      dataType === undefined
        ? 0
        : indexOfName(
            datasets.map((dataset) => dataset.dataType),
            dataType,
          )
    ];
  let start = prepare ? {} : (preparations[chosen?.dataType] ?? {});
  if (hasSteps(start)) note('Preparation: as stored in the workspace. Give --prepare none to do without.');
  if (prepare === 'suggested') {
    const { text, steps } = await call('preparation.suggest', { dataType, scale, condition: by });
    note(`Preparation: ${text}`);
    start = steps;
  }
  const given = parameterValues(STEP_PARAMETERS, options);
  const steps = { ...start, ...given };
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
