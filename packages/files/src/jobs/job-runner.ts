import { throwIfAborted } from '@deltawright/schema';
import { type JobInput, type JobName, type JobOutput, runJob } from './jobs.ts';
import type { WorkerPool } from './worker-pool.ts';

const SHORT_JOB_MS = 12;

interface Job<Name extends JobName> {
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

  /** Counts work as soon as it is known, so that a large operation does not begin on the main thread. */
  expect(costMs: number): void {
    this.#totalMs += costMs;
  }

  async run<Name extends JobName>(job: Job<Name>): Promise<JobOutput<Name>> {
    const output = await this.#runSomewhere(job);
    this.#pool?.noteRun(job.name);
    return output;
  }

  async #runSomewhere<Name extends JobName>(job: Job<Name>): Promise<JobOutput<Name>> {
    const { name, costMs } = job;
    const pool = this.#pool;
    if (!pool?.isWorthSending(name, costMs, this.#totalMs)) {
      await this.turn(costMs);
      return runJob(name, job.input);
    }
    // Short jobs go on here while the first worker starts.
    if (costMs < SHORT_JOB_MS && pool.hasRun(name) && !pool.warmUp()) {
      await this.turn(costMs);
      if (!pool.warmUp()) return runJob(name, job.input);
    }
    const { input, transfer } = job.forWorker();
    return (await pool.run({ name, input }, { transfer, signal: this.#signal, costMs })) as JobOutput<Name>;
  }

  /** Await this before doing that much work on the main thread. Throws once the operation is aborted. */
  async turn(costMs: number): Promise<void> {
    await this.#pool?.mainThreadTurn(costMs);
    throwIfAborted(this.#signal);
  }
}
