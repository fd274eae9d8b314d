/**
 * Changes to the project's settings. The view lags while the engine is busy, and a change made from it alone
 * would take back the one before. So each is made from the view and the changes that are still on their way.
 */
import type { ParameterValues } from '../../analysis/base/parameters.ts';
import type { ProjectView } from '../../engine/view.ts';
import type { Configuration } from '../../workspace/document.ts';
import { call } from './call.ts';
import { currentProject } from './view.ts';

interface Change {
  configuration?: Partial<Configuration>;
  preparations?: ProjectView['preparations'];
}

const unanswered = new Set<Change>();

function intended(): Pick<ProjectView, keyof Change> {
  const project = currentProject();
  if (!project) throw new Error('No project is open');
  let { configuration, preparations } = project;
  for (const change of unanswered) {
    configuration = { ...configuration, ...change.configuration };
    preparations = { ...preparations, ...change.preparations };
  }
  return { configuration, preparations };
}

function track(change: Change, sent: Promise<void>): Promise<void> {
  unanswered.add(change);
  return sent.finally(() => unanswered.delete(change));
}

/** `label` completes "Undo …". */
export async function configure(
  edit: (now: Configuration) => Partial<Configuration>,
  label: string,
  continuous = false,
): Promise<void> {
  const change = edit(intended().configuration);
  await track({ configuration: change }, call('configuration.change', { change, label, continuous }));
}

export async function changeSteps(
  dataType: string,
  edit: (now: ParameterValues) => ParameterValues,
  mergeKey?: string,
): Promise<void> {
  const steps = edit(intended().preparations[dataType] ?? {});
  await track(
    { preparations: { [dataType]: steps } },
    call('preparation.set', { dataType, steps, mergeKey }),
  );
}
