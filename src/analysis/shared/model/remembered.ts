/** The verdicts fit the models that a user is likely to try next, and a user comes back to those already tried. */
import type { Compute } from '../../../common/compute.ts';
import type { Matrix } from '../../../study/dataset.ts';
import type { RowSource } from '../../prepare/read-rows.ts';

type Numbers = Float64Array | Int32Array;

/** All that a step reads. */
type Given = { step: string; source: RowSource } & Record<string, unknown>;

interface Done {
  key: string;
  /** Which symbols were kept. It is long, and is never changed, so only the same array counts as equal. */
  status?: Int32Array;
  written: Numbers[];
  output: unknown;
}

/** The latest first. */
const recent = new WeakMap<Matrix, Done[]>();
/** A comparison has up to four steps, which together hold some 120 bytes for each symbol. */
const MOST_RECENT = 24;
/** A fit with more, such as that of all pairs of many groups, is too large to keep a copy of. */
const MOST_TARGETS = 16;

/**
 * Runs a step that fills `targets`. A revision takes over an earlier run that was given the very same, and so gets
 * its digits. The output is not copied, and must not be changed.
 */
export async function remembered<Output>(
  { source: { matrix, transform }, ...rest }: Given,
  targets: readonly Numbers[],
  compute: Compute,
  run: () => Promise<Output>,
): Promise<Output> {
  if (targets.length > MOST_TARGETS) return run();
  const status = transform?.status;
  const key = JSON.stringify([rest, transform], (_, value: unknown) =>
    value === status ? undefined : ArrayBuffer.isView(value) ? String(value) : value,
  );
  const known = recent.get(matrix)?.find((other) => other.key === key && other.status === status);
  let done = compute.isRevision ? known : undefined;
  if (done) done.written.forEach((numbers, index) => targets[index].set(numbers));
  else done = { key, status, output: await run(), written: targets.map((numbers) => numbers.slice()) };
  const others = (recent.get(matrix) ?? []).filter((other) => other !== known);
  recent.set(matrix, [done, ...others.slice(0, MOST_RECENT - 1)]);
  return done.output as Output;
}
