import type { CommitOptions, WriteResult } from '@deltawright/rebase';
import { throwIfAborted } from '@deltawright/schema';
import type { Handle } from '../handle.ts';
import type { WriteRequest } from '../request.ts';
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
  /** In call order. */
  readonly #waiting = new Map<Job, () => void>();
  readonly #lastByAppId = new Map<string, Job>();
  #isDraining = false;

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  submit(request: WriteRequest, options: CommitOptions): Promise<WriteResult> {
    const job = this.#admit(request, options);
    if (request.source?.isStreamed || job.earlier.some(({ isQueued }) => !isQueued)) {
      this.#whenReady(job, () => this.#enqueue(job));
    } else this.#enqueue(job);
    return job.result;
  }

  /** Runs a long write beside the queue. */
  bypass(request: WriteRequest, options: CommitOptions): Promise<WriteResult> {
    const job = this.#admit(request, options);
    this.#whenReady(job, () => job.run());
    return job.result;
  }

  #admit(request: WriteRequest, options: CommitOptions): Job {
    const job = new Job(this.#handle, request, options);
    const appIds = job.claims.orderedAppIds;
    for (const appId of appIds) {
      const earlier = this.#lastByAppId.get(appId);
      if (earlier) {
        job.earlier.push(earlier);
        job.claims.follow(earlier.claims);
      }
      this.#lastByAppId.set(appId, job);
    }
    const forget = () => {
      for (const appId of appIds) if (this.#lastByAppId.get(appId) === job) this.#lastByAppId.delete(appId);
    };
    job.result.then(forget, forget);
    return job;
  }

  /** A write under an appId never overtakes an earlier one, whose rows its mark would claim to cover. */
  async #whenReady(job: Job, go: () => unknown): Promise<void> {
    try {
      if (job.request.source?.isStreamed) await job.readSource();
      await Promise.allSettled(job.earlier.map(({ result }) => result));
      go();
    } catch (error) {
      await job.fail(error);
    }
  }

  #enqueue(job: Job): void {
    const { signal } = job.options;
    const leave = () => {
      try {
        throwIfAborted(signal);
      } catch (error) {
        this.#remove(job);
        job.fail(error);
      }
    };
    job.isQueued = true;
    this.#waiting.set(job, leave);
    signal?.addEventListener('abort', leave);
    leave();
    if (!this.#isDraining) this.#drain();
  }

  #remove(job: Job): void {
    job.options.signal?.removeEventListener('abort', this.#waiting.get(job) as () => void);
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
