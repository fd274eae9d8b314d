import { app, dialog, screen, shell } from 'electron';
import { availableParallelism, freemem, totalmem } from 'node:os';
import type { WorkspaceView } from '../../engine/view.ts';
import { VENDOR } from '../../licensing/vendor.ts';
import { copyText } from '../clipboard.ts';
import type { Desktop } from '../desktop-methods.ts';
import { ENGINE_SERVICE } from '../engine-host.ts';

const LOG_LINES = 200;
const gigabytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GB`;

export function describeBuild(): string {
  const kind = !VENDOR ? 'source build' : app.isPackaged ? 'installed' : 'not packaged';
  const system = `${process.platform} ${process.getSystemVersion()} ${process.arch}`;
  return `Stars ${app.getVersion()} (${kind}), Electron ${process.versions.electron}, ${system}`;
}

function describeWorkspace(view: WorkspaceView | null): string {
  if (!view?.project) return 'no project open';
  const { sampleCount, datasets, results } = view.project;
  return [
    `samples ${sampleCount}`,
    ...datasets.map(({ symbolCount, scale }) => `symbols ${symbolCount} (${scale})`),
    `results ${results.length}`,
    `projects ${view.projects.length}`,
    view.saveProblem === null ? 'saved' : 'cannot be saved',
  ].join(', ');
}

/** It asks nothing of the engine or the page, so works when either is stuck. */
function diagnostics({ engine, log, window }: Desktop): string {
  const { size, scaleFactor } = screen.getDisplayMatching(window.getBounds());
  const memory = app
    .getAppMetrics()
    .map(
      ({ type, name, memory }) => [name === ENGINE_SERVICE ? 'Engine' : type, memory.workingSetSize] as const,
    )
    .map(([name, kilobytes]) => `${name} ${Math.round(kilobytes / 1024)} MB`);
  return [
    describeBuild(),
    `Computer: ${availableParallelism()} threads, ${gigabytes(freemem())} free of ${gigabytes(totalmem())}`,
    `Screen: ${size.width} × ${size.height} at ${scaleFactor}×, language ${app.getLocale()}`,
    `Memory: ${memory.join(', ')}`,
    `Workspace: ${describeWorkspace(engine.view)}`,
    `Running: ${engine.running.join(', ') || 'nothing'}`,
    '',
    ...log.lastLines(LOG_LINES),
    '',
  ].join('\n');
}

export async function copyDiagnostics(desktop: Desktop): Promise<void> {
  await copyText(diagnostics(desktop));
  const { response } = await dialog.showMessageBox(desktop.window, {
    message: 'The diagnostics are copied.',
    detail:
      'Paste them into your message to support. They hold versions, the size of your study and what Stars did last, but none of your names, values or files. Nothing has been sent.',
    buttons: ['OK', 'Show the Log'],
    cancelId: 0,
    noLink: true,
  });
  if (response === 1) shell.showItemInFolder(desktop.log.file);
}
