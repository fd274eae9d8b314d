/** Throws when the job was cancelled. It is cheap: a kernel that runs long in one range calls it as it goes. */
export type Checkpoint = () => void;

/** Work that can be split by range. It runs on worker threads, which find it by name. */
export interface Kernel<Input, Output = void> {
  name: string;
  /**
   * Called once per thread and job. The input is cloned for each thread, except for its shared arrays.
   * Hot loops belong in top-level functions or methods: V8 optimises a closure again for the next job.
   */
  prepare(input: Input, checkpoint: Checkpoint): (start: number, end: number) => Output;
}

export type AnyKernel = Kernel<never, unknown>;

export function defineKernel<Input, Output = void>(
  name: string,
  prepare: Kernel<Input, Output>['prepare'],
): Kernel<Input, Output> {
  return { name, prepare };
}

export interface Job {
  /** Items 0 to count − 1 are cut into ranges. Use 1 to move a serial step off the engine's thread. */
  count: number;
  /** Items per range. The ranges never depend on the number of threads, so neither do the results. */
  rangeSize?: number;
  /** Shown beside the progress bar, such as "Testing symbols". */
  label: string;
  /** For a step of a longer task, which reports its own progress. */
  quiet?: boolean;
  /** For one of several jobs under one label: the stretch of the progress bar that it fills, within 0 to 1. */
  stretch?: readonly [from: number, to: number];
}

export interface Compute {
  /** The run varies an earlier one, and may take over what stays the same. */
  isRevision?: boolean;
  /** Resolves to the output of each range, in order. */
  run<Input, Output>(kernel: Kernel<Input, Output>, input: Input, job: Job): Promise<Output[]>;
}

export function rangeSizeOf(job: Job): number {
  return job.rangeSize ?? Math.max(1, Math.min(512, Math.ceil(job.count / 64)));
}

/** Runs kernels on the calling thread. */
export const inlineCompute: Compute = {
  async run(kernel, input, job) {
    const runRange = kernel.prepare(input, () => {});
    const size = rangeSizeOf(job);
    return Array.from({ length: Math.ceil(job.count / size) }, (_, range) =>
      runRange(range * size, Math.min(job.count, (range + 1) * size)),
    );
  },
};
