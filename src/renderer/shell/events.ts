import { fromBridge } from '../../common/bridged.ts';
import type { WorkspaceView } from '../../engine/view.ts';
import type { WindowEvent } from '../../main/messages.ts';
import { showLatestResult } from '../analysis/session.ts';
import { call, desktop, noteProgress } from '../bridge/call.ts';
import { showOrHold } from '../bridge/held-views.ts';
import { queryClient, refreshLiveQueries } from '../bridge/queries.ts';
import { currentProject, receiveView, useView } from '../bridge/view.ts';
import { closeDialogs, isDialogOpen } from '../common/dialogs.tsx';
import { attempt, dismissRefusals, refusals, warn } from '../common/notify.ts';
import { showLocked } from '../licence/show-licence.tsx';
import { showInUse } from '../workspace/InUseDialog.tsx';
import { offerRecovery } from '../workspace/RecoveryDialog.tsx';
import { runCommand } from './commands.tsx';
import { goTo } from './navigation.ts';
import { openDropped } from './workspace-actions.ts';

/** What a refusal may have been about. A job that ends in the background changes none of it. */
function circumstancesOf(view: WorkspaceView | null | undefined): string {
  const { id, dataVersion, configuration } = view?.project ?? {};
  return JSON.stringify([view?.path, view?.saveProblem === null, id, dataVersion, configuration?.groups]);
}

function receive(event: WindowEvent): void {
  switch (event.kind) {
    case 'view': {
      const before = currentProject()?.id;
      if (circumstancesOf(event.view) !== circumstancesOf(useView.getState().view)) dismissRefusals();
      const { path, obstacle } = event.view ?? {};
      if (path && obstacle?.holder && path !== useView.getState().view?.path)
        showInUse({ path, holder: obstacle.holder });
      receiveView(event.view);
      const project = currentProject();
      if (project?.id === before) return;
      showLatestResult();
      if (project?.isTyped && project.results.length === 0) goTo('data');
      return;
    }
    case 'licence-changed':
      return refreshLiveQueries();
    case 'progress':
      return noteProgress(event.id, event.progress);
    case 'command':
      return runCommand(event.command);
    case 'opened':
      if (isDialogOpen()) warn(`Close the dialog first, then open ${event.opened.path} again.`);
      else openDropped(event.opened);
      return;
    case 'engine-restarted':
      closeDialogs();
      void queryClient.resetQueries();
      warn(
        event.problem === null
          ? 'It has been started again, and everything that was saved is still here. If this keeps happening, close other programs to free memory.'
          : `The workspace could not be opened again. ${event.problem}`,
        'The engine stopped unexpectedly',
      );
      attempt(offerRecovery());
  }
}

/** Opens the last workspace before anything is drawn, so that the welcome screen does not flash by. */
async function start(): Promise<void> {
  try {
    const opened = await desktop('firstOpened', {});
    if (opened?.isWorkspace) await call('workspace.open', { file: opened.path });
    else if (opened) openDropped(opened);
    receive({ kind: 'view', view: await call('workspace.view', {}) });
  } finally {
    if (useView.getState().view === undefined) receiveView(null);
    attempt(offerRecovery());
  }
}

/** The log keeps only where in Stars' code it arose. */
function noteFault(error: unknown): void {
  if (error instanceof Error) desktop('noteFault', { stack: error.stack ?? '' }).catch(() => {});
}

export function connect(): void {
  window.addEventListener('error', ({ error }) => noteFault(error));
  window.addEventListener('unhandledrejection', ({ reason }) => noteFault(reason));
  refusals.onLocked = showLocked;
  window.stars.listen((bridged) => {
    const event = fromBridge(bridged);
    if (event.kind === 'progress') receive(event);
    else showOrHold(() => receive(event));
  });
  // While the user was in another program, they may have freed space, or moved or changed the file.
  window.addEventListener('focus', () => void call('workspace.save', {}).catch(() => {}));
  window.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  window.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    window.stars.drop(file);
  });
  attempt(start());
}
