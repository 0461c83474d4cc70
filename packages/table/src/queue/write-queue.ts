import type { CommitOptions, WriteResult } from '@deltawright/rebase';
import { abortError, onAbort, untilAborted } from '@deltawright/schema';
import type { Handle } from '../handle.ts';
import type { WriteRequest } from '../request.ts';
import { AppIdChains } from './app-id-chains.ts';
import { runTogether } from './fold.ts';
import { Job } from './job.ts';

const MAX_FOLDED_WRITES = 10_000;
const MAX_FOLDED_ROWS = 500_000;

/**
 * A table takes one version for each round trip, so one handle's writes wait their turn here rather than race at the
 * store. A write's rows are converted only when its turn comes.
 */
export class WriteQueue {
  readonly #handle: Handle;
  /** In call order, each with what stops it listening to its signal. */
  readonly #waiting = new Map<Job, () => void>();
  readonly #chains = new AppIdChains();
  #isDraining = false;

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  submit(request: WriteRequest, options: CommitOptions): Promise<WriteResult> {
    const job = this.#newJob(request, options);
    const earlier = this.#chains.add(job);
    if (request.source?.isStreamed || earlier.some(({ isQueued }) => !isQueued)) {
      this.#whenReady(job, earlier, () => this.#enqueue(job));
    } else this.#enqueue(job);
    return job.result;
  }

  /** Runs a long write beside the queue. */
  bypass(request: WriteRequest, options: CommitOptions): Promise<WriteResult> {
    const job = this.#newJob(request, options);
    this.#whenReady(job, this.#chains.add(job), () => job.run());
    return job.result;
  }

  #newJob(request: WriteRequest, options: CommitOptions): Job {
    return new Job(this.#handle, request, options, (job, failure) => this.#chains.settle(job, failure));
  }

  async #whenReady(job: Job, earlier: readonly Job[], go: () => unknown): Promise<void> {
    try {
      if (job.request.source?.isStreamed) await job.readSource();
      await untilAborted(Promise.allSettled(earlier.map(({ result }) => result)), job.options.signal);
      go();
    } catch (error) {
      await job.fail(error);
    }
  }

  #enqueue(job: Job): void {
    job.isQueued = true;
    const leave = () => {
      this.#remove(job);
      job.fail(abortError(job.options.signal));
    };
    if (job.options.signal?.aborted) leave();
    else this.#waiting.set(job, onAbort(job.options.signal, leave));
    if (!this.#isDraining) this.#drain();
  }

  #remove(job: Job): void {
    this.#waiting.get(job)?.();
    this.#waiting.delete(job);
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    // Calls that are made together join the queue before the first one leaves it.
    await Promise.resolve();
    while (this.#waiting.size > 0) await runTogether(this.#handle, this.#takeNeighbours());
    this.#isDraining = false;
  }

  #takeNeighbours(): Job[] {
    const jobs: Job[] = [];
    let rows = 0;
    for (const job of this.#waiting.keys()) {
      rows += job.request.source?.size ?? 0;
      const [first] = jobs;
      const hasRoom = jobs.length < MAX_FOLDED_WRITES && rows <= MAX_FOLDED_ROWS;
      if (first && !(hasRoom && first.foldKey !== undefined && first.foldKey === job.foldKey)) break;
      jobs.push(job);
      this.#remove(job);
    }
    return jobs;
  }
}
