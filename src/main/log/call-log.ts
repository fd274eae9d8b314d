import type { Log } from './log.ts';

const SLOW_MS = 1000;
const REPEAT_MS = 10_000;

/** Logs the engine's calls, less the quick repeats with which scrolling a table would fill the log. */
export class CallLog {
  private readonly log: Log;
  private readonly begun = new Map<string, { label: string; at: number }>();
  private readonly lastLogged = new Map<string, number>();

  constructor(log: Log) {
    this.log = log;
  }

  get running(): string[] {
    return Array.from(this.begun.values(), ({ label }) => label);
  }

  begin(id: string, label: string): void {
    this.begun.set(id, { label, at: performance.now() });
  }

  end(id: string, fault?: string): void {
    const call = this.begun.get(id);
    if (!call) return;
    this.begun.delete(id);
    const now = performance.now();
    const milliseconds = Math.round(now - call.at);
    const isRepeat = now - (this.lastLogged.get(call.label) ?? -Infinity) < REPEAT_MS;
    if (isRepeat && !fault && milliseconds < SLOW_MS) return;
    this.lastLogged.set(call.label, now);
    this.log.note(`${call.label} ${milliseconds} ms${fault ? ` failed: ${fault}` : ''}`);
  }
}
