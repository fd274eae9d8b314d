import { z } from 'zod';
import type { Entitlement } from '../analysis/base/analysis.ts';
import type { Compute } from '../common/compute.ts';
import type { Licence } from '../licensing/licence.ts';
import type { Licensee } from '../licensing/licensee.ts';
import type { AnnotationStore } from './annotation-store.ts';
import type { Publishers } from './annotations/publishers.ts';
import type { Fetch } from './network.ts';
import type { Session } from './session.ts';

/** Marks a top-level input as a path. The dispatcher takes only those that the user picked. */
export const pickedPath = z.string().min(1);

export interface CallContext {
  session: Session;
  licence: Licence;
  licensee?: Licensee;
  annotations: AnnotationStore;
  /** In place of the usual ones. */
  publishers?: Publishers;
  fetch: Fetch;
  compute: Compute;
  signal: AbortSignal;
  /** Reports progress, and throws if the call was cancelled. */
  progress(label: string, fraction: number): void;
}

export interface Method<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  input: Input;
  /** What the licence must allow; null where every plan may call it. */
  entitlement: Entitlement | null | { of(input: z.output<Input>): Entitlement };
  handle(input: z.output<Input>, context: CallContext): Output | Promise<Output>;
}

export function defineMethod<Input extends z.ZodObject, Output>(
  method: Method<Input, Output>,
): Method<Input, Output> {
  return method;
}

export const noInput = z.object({});
