import { create } from 'zustand';
import { fromBridge, toBridge } from '../../common/bridged.ts';
import { cancelled, fromReport } from '../../common/errors.ts';
import type { MethodInput, MethodName, MethodOutput } from '../../engine/methods/index.ts';
import type { Progress } from '../../engine/pool/pool.ts';
import type { DesktopInput, DesktopName, DesktopOutput } from '../../main/desktop-methods.ts';
import type { Bridge, Reply } from '../../main/messages.ts';
import { noteReply } from './held-views.ts';

declare global {
  interface Window {
    stars: Bridge;
  }
}

const running = new Set<string>();

/** The calls that have reported progress, by id. */
export const useJobs = create<Record<string, Progress>>(() => ({}));

export function noteProgress(id: string, progress: Progress): void {
  if (running.has(id)) useJobs.setState({ [id]: progress });
}

export function cancelJobs(): void {
  for (const id of Object.keys(useJobs.getState())) window.stars.cancel(id);
}

function outputOf(reply: Reply): unknown {
  if ('error' in reply) throw fromReport(reply.error);
  return reply.output;
}

/** Calls the engine. Its progress shows in the header, where it can be cancelled. */
export async function call<Name extends MethodName>(
  name: Name,
  input: MethodInput<Name>,
  signal?: AbortSignal,
): Promise<MethodOutput<Name>> {
  if (signal?.aborted) throw cancelled();
  const id = crypto.randomUUID();
  const cancel = (): void => window.stars.cancel(id);
  signal?.addEventListener('abort', cancel);
  running.add(id);
  try {
    return outputOf(fromBridge(await window.stars.call(id, name, toBridge(input)))) as MethodOutput<Name>;
  } finally {
    noteReply(signal);
    signal?.removeEventListener('abort', cancel);
    running.delete(id);
    const jobs = Object.entries(useJobs.getState());
    if (jobs.some(([job]) => job === id))
      useJobs.setState(Object.fromEntries(jobs.filter(([job]) => job !== id)), true);
  }
}

/** Calls the main process: dialogs, recent files, the clipboard. */
export async function desktop<Name extends DesktopName>(
  name: Name,
  input: DesktopInput<Name>,
): Promise<DesktopOutput<Name>> {
  return outputOf(await window.stars.desktop(name, input)) as DesktopOutput<Name>;
}
