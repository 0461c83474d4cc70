import { throwIfAborted } from '@deltawright/schema';
import { type JobInput, type JobName, type JobOutput, runJob } from './jobs.ts';
import type { WorkerPool } from './worker-pool.ts';

/** An operation with less work than this in all is small: it neither starts a worker nor waits for one. */
const SMALL_OPERATION_MS = 30;
/** A job this short costs more to send than to do. */
const TRIVIAL_JOB_MS = 0.15;
/** Even in a small operation, a job this long is worth giving to a worker that has nothing to do. */
const WORTHWHILE_JOB_MS = 4;

export interface Job<Name extends JobName> {
  readonly name: Name;
  /** A rough estimate. It decides only where the job runs. */
  readonly costMs: number;
  readonly input: JobInput<Name>;
  /** The input as a worker takes it, and the buffers in it that are ours to give away. */
  forWorker(): { readonly input: JobInput<Name>; readonly transfer: readonly ArrayBuffer[] };
}

/** Decides where each job of one operation runs. With no pool, all run at once on this thread. */
export class JobRunner {
  readonly #pool: WorkerPool | undefined;
  readonly #signal: AbortSignal;
  #totalMs = 0;

  constructor(pool: WorkerPool | undefined, signal: AbortSignal) {
    this.#pool = pool;
    this.#signal = signal;
  }

  async run<Name extends JobName>(job: Job<Name>): Promise<JobOutput<Name>> {
    const { name, costMs } = job;
    const pool = this.#pool;
    this.#totalMs += costMs;
    const isLarge = this.#totalMs > SMALL_OPERATION_MS && costMs > TRIVIAL_JOB_MS;
    if (pool && (isLarge || (costMs > WORTHWHILE_JOB_MS && pool.hasIdleWorker))) {
      const { input, transfer } = job.forWorker();
      return (await pool.run({ name, input }, transfer, this.#signal)) as JobOutput<Name>;
    }
    await this.turn(costMs);
    return runJob(name, job.input);
  }

  /** Await this before doing that much work on the main thread. Throws once the operation is aborted. */
  async turn(costMs: number): Promise<void> {
    await this.#pool?.mainThreadTurn(costMs);
    throwIfAborted(this.#signal);
  }
}
