import { setTimeout as wait } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { cancelled } from '../../common/errors.ts';
import { MalformedFile } from '../../formats/annotations/lines.ts';
import type { CallContext } from '../method.ts';
import type { Publishers } from './publishers.ts';

/** Several times the largest of the files, and less than a string can hold. */
const MOST_BYTES = 500_000_000;

export class DownloadFailure extends Error {
  /** Another attempt would meet the same. */
  readonly isFinal: boolean;

  constructor(message: string, isFinal = false) {
    super(message);
    this.isFinal = isFinal;
  }
}

/** Fetches whole files for one pack, with progress, a limit on silence, and a few attempts at each. */
export class Fetcher {
  readonly publishers: Publishers;
  private readonly context: Pick<CallContext, 'signal' | 'progress' | 'fetch'>;

  constructor(publishers: Publishers, context: Pick<CallContext, 'signal' | 'progress' | 'fetch'>) {
    this.publishers = publishers;
    this.context = context;
  }

  /** `parse` throws `MalformedFile` at an error page or half a file, and the file is then asked for again. */
  async get<Parsed>(url: string, label: string, parse: (text: string) => Parsed): Promise<Parsed> {
    const { signal } = this.context;
    const { host } = new URL(url);
    for (let attempt = 0; ; attempt++) {
      try {
        return parse(await this.text(url, `Downloading ${label}`));
      } catch (error) {
        if (signal.aborted) throw cancelled();
        if (!(error instanceof DownloadFailure || error instanceof MalformedFile)) throw error;
        const pause = this.publishers.retryAfterMs.at(attempt);
        if (pause === undefined || (error instanceof DownloadFailure && error.isFinal))
          throw new DownloadFailure(`${host}, asked for ${label}, ${error.message}`, true);
        await wait(pause, undefined, { signal }).catch(() => Promise.reject(cancelled()));
      }
    }
  }

  private async text(url: string, label: string): Promise<string> {
    const bytes = await this.bytes(url, label);
    if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes.toString();
    try {
      return (await promisify(gunzip)(bytes, { maxOutputLength: MOST_BYTES })).toString();
    } catch {
      throw new DownloadFailure('sent a damaged archive');
    }
  }

  private async bytes(url: string, label: string): Promise<Buffer> {
    const { context } = this;
    context.progress(label, 0);
    const stop = new AbortController();
    const silence = setTimeout(() => stop.abort(), this.publishers.silenceMs);
    try {
      const { ok, status, headers, body } = await context.fetch(url, {
        signal: AbortSignal.any([context.signal, stop.signal]),
      });
      if (!ok || !body)
        throw new DownloadFailure(
          `answered with status ${status}`,
          status < 500 && status !== 408 && status !== 429,
        );
      const total = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
      const chunks: Uint8Array[] = [];
      let [size, reported] = [0, 0];
      for await (const chunk of body as AsyncIterable<Uint8Array>) {
        silence.refresh();
        chunks.push(chunk);
        size += chunk.length;
        if (size > MOST_BYTES) throw new DownloadFailure('sent far more than expected', true);
        const megabytes = Math.floor(size / 1e6);
        if (megabytes > reported)
          context.progress(`${label} (${(reported = megabytes)} MB)`, total > 0 ? size / total : 0);
      }
      return Buffer.concat(chunks);
    } catch (error) {
      if (error instanceof DownloadFailure) throw error;
      throw new DownloadFailure(
        stop.signal.aborted ? 'did not answer in time' : 'could not be reached, or broke off',
      );
    } finally {
      clearTimeout(silence);
      stop.abort();
    }
  }
}
