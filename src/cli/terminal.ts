import { once } from 'node:events';
import type { Engine } from '../engine/engine.ts';
import type { MethodInput, MethodName, MethodOutput } from '../engine/methods/index.ts';

export type Call = <Name extends MethodName>(
  name: Name,
  input: MethodInput<Name>,
) => Promise<MethodOutput<Name>>;

const CLEAR_LINE = '\r\x1b[K';
const CHUNK_CHARACTERS = 1 << 16;

/** Notes and progress go to standard error, so that standard output is the table alone. */
export function note(text: string): void {
  // Names come from users' files, and a control character in one must not steer the terminal.
  const safe = text.replace(/[^\P{Cc}\n\t]/gu, '�');
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${safe}\n`);
}

const warned = new Set<string>();

export function wasWarnedOf(text: string): boolean {
  return warned.has(text);
}

/** For a warning that the result may repeat. */
export function warnAhead(text: string): void {
  warned.add(text);
  note(`Warning: ${text}`);
}

export async function print(lines: Iterable<string>): Promise<void> {
  let chunk = '';
  for (const line of lines) {
    chunk += line;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
    chunk = '';
  }
  process.stdout.write(chunk);
}

/** Calls that show progress on a terminal, and stop cleanly at Ctrl+C. */
export function connect(engine: Engine): Call {
  return async <Name extends MethodName>(
    name: Name,
    input: MethodInput<Name>,
  ): Promise<MethodOutput<Name>> => {
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    process.once('SIGINT', cancel).once('SIGTERM', cancel);
    try {
      return await engine.call(name, input, {
        signal: controller.signal,
        onProgress({ label, fraction }) {
          if (process.stderr.isTTY)
            process.stderr.write(`${CLEAR_LINE}${label} ${Math.round(fraction * 100)}%`);
        },
      });
    } finally {
      process.off('SIGINT', cancel).off('SIGTERM', cancel);
      if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    }
  };
}
