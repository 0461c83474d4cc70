import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { parquetModule } from '@deltawright/columnar';
import { DeltaError, throwIfAborted } from '@deltawright/schema';
import type { JobReply, JobRequest, WorkerSetup } from './serve.ts';
import { errorFromWire } from './wire-error.ts';

/** Each worker holds its own WASM memory, and one thread has to feed them all. */
const MAX_DEFAULT_SIZE = 8;
const DEFAULT_IDLE_MS = 10_000;
/** The estimated work that the main thread does before it lets other events in. */
const SLICE_MS = 8;
/** An operation with less work than this in all is small: it neither starts a worker nor waits for one. */
const SMALL_OPERATION_MS = 30;
/** A job this short costs more to send than to do. */
const TRIVIAL_JOB_MS = 0.15;
/** Even in a small operation, a job this long is worth giving to a worker that has nothing to do. */
const WORTHWHILE_JOB_MS = 4;
/** Short jobs are posted together, up to this much work: waking a worker costs as much as one of them. */
const PARCEL_MS = 4;

interface Job {
  readonly request: JobRequest;
  readonly transfer: readonly ArrayBuffer[];
  readonly signal?: AbortSignal;
  readonly costMs: number;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface Member {
  readonly worker: Worker;
  /** The jobs of each message that are not yet answered, oldest first. */
  readonly parcels: Job[][];
  isReady: boolean;
  idleTimer?: NodeJS.Timeout;
}

interface RunOptions {
  /** These go to the worker, and are empty afterwards. */
  readonly transfer?: readonly ArrayBuffer[];
  readonly signal?: AbortSignal;
  /** A rough estimate. Default: enough to be posted alone. */
  readonly costMs?: number;
}

export interface WorkerPoolOptions {
  /** The text of a script that calls `serveJobs()`. */
  readonly source: () => string;
  /** Default: one worker a core, up to 8. */
  readonly size?: number;
  /** A worker that has had no job for this long is stopped, which frees its memory. */
  readonly idleMs?: number;
}

/** Threads for CPU work. They start on demand, and keep the process alive only while a job waits for them. */
export class WorkerPool {
  readonly size: number;
  readonly #source: () => string;
  readonly #idleMs: number;
  readonly #members = new Set<Member>();
  readonly #kindsRun = new Set<JobRequest['name']>();
  #queue: Job[] = [];
  /** Of the jobs queued since the last dispatch. */
  #gatheredMs = 0;
  #nextDispatch?: Promise<void>;
  #sliceMs = 0;
  #nextSlice?: Promise<void>;

  constructor({ source, size, idleMs = DEFAULT_IDLE_MS }: WorkerPoolOptions) {
    this.size = Math.max(1, size ?? Math.min(availableParallelism(), MAX_DEFAULT_SIZE));
    this.#source = source;
    this.#idleMs = idleMs;
  }

  /** Workers that are running or starting. */
  get workerCount(): number {
    return this.#members.size;
  }

  /** Whether a worker should take a job, given its estimated time and that of its whole operation so far. */
  isWorthSending(name: JobRequest['name'], jobMs: number, operationMs: number): boolean {
    // The first job of its kind has the library's code compiled, for all threads, which would stall this one.
    const isFirst = !this.#kindsRun.has(name);
    if (operationMs > SMALL_OPERATION_MS) return isFirst || jobMs > TRIVIAL_JOB_MS;
    if (isFirst && jobMs > SLICE_MS) return true;
    return (isFirst || jobMs > WORTHWHILE_JOB_MS) && this.#readyWith(0) !== undefined;
  }

  hasRun(name: JobRequest['name']): boolean {
    return this.#kindsRun.has(name);
  }

  noteRun(name: JobRequest['name']): void {
    this.#kindsRun.add(name);
  }

  /** Starts a worker if there is none. Returns whether any is past starting. */
  warmUp(): boolean {
    if (this.#members.size === 0) {
      this.#start();
      this.#dispatch();
    }
    return [...this.#members].some((member) => member.isReady);
  }

  run(request: JobRequest, { transfer = [], signal, costMs = PARCEL_MS }: RunOptions = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ request, transfer, signal, costMs, resolve, reject });
      this.#gatheredMs += costMs;
      if (this.#gatheredMs >= PARCEL_MS) return this.#dispatch();
      this.#nextDispatch ??= setImmediate().then(() => {
        this.#nextDispatch = undefined;
        this.#dispatch();
      });
    });
  }

  /** Waits for the main thread's turn to do that much work, so that many small jobs in a row do not stall it. */
  async mainThreadTurn(costMs: number): Promise<void> {
    while (this.#sliceMs > SLICE_MS) {
      this.#nextSlice ??= setImmediate().then(() => {
        this.#sliceMs = 0;
        this.#nextSlice = undefined;
      });
      await this.#nextSlice;
    }
    this.#sliceMs += costMs;
  }

  #readyWith(parcelCount: number): Member | undefined {
    for (const member of this.#members) if (member.isReady && member.parcels.length === parcelCount) return member;
    return undefined;
  }

  #dispatch(): void {
    this.#gatheredMs = 0;
    while (this.#queue.length > 0) {
      // With a backlog, a worker holds its next job too, so that it does not wait for a busy main thread.
      const member = this.#readyWith(0) ?? (this.#queue.length >= this.size ? this.#readyWith(1) : undefined);
      if (!member) break;
      this.#post(member, this.#takeParcel());
    }
    let starting = [...this.#members].filter((member) => !member.isReady).length;
    while (starting++ < this.#queue.length && this.#members.size < this.size) this.#start();
    for (const member of this.#members) this.#setLiveness(member);
  }

  /** Aborted jobs are rejected and left out, so it may be empty. */
  #takeParcel(): Job[] {
    const parcel: Job[] = [];
    for (let costMs = 0; this.#queue.length > 0 && (costMs === 0 || costMs + this.#queue[0].costMs <= PARCEL_MS); ) {
      const job = this.#queue.shift() as Job;
      try {
        throwIfAborted(job.signal);
        parcel.push(job);
        costMs += job.costMs;
      } catch (error) {
        job.reject(error);
      }
    }
    return parcel;
  }

  #post(member: Member, parcel: Job[]): void {
    if (parcel.length === 0) return;
    try {
      const requests = parcel.map((job) => job.request);
      member.worker.postMessage(requests, [...new Set(parcel.flatMap((job) => job.transfer))]);
      member.parcels.push(parcel);
    } catch (error) {
      for (const job of parcel) job.reject(error);
    }
  }

  #setLiveness(member: Member): void {
    if (member.parcels.length > 0 || this.#queue.length > 0) {
      clearTimeout(member.idleTimer);
      member.idleTimer = undefined;
      member.worker.ref();
    } else if (!member.idleTimer) {
      member.worker.unref();
      // biome-ignore lint/plugin: the injected sleep would keep the process alive, and no result depends on this timer.
      member.idleTimer = setTimeout(() => this.#remove(member), this.#idleMs).unref();
    }
  }

  #start(): void {
    let worker: Worker;
    try {
      const workerData: WorkerSetup = { parquet: parquetModule() };
      // The parent's flags may load hooks or make the script an ES module.
      worker = new Worker(this.#source(), { eval: true, execArgv: [], workerData });
    } catch (cause) {
      this.#failQueueIfStranded(cause);
      return;
    }
    const member: Member = { worker, parcels: [], isReady: false };
    this.#members.add(member);
    worker.on('message', (reply: JobReply) => this.#receive(member, reply));
    worker.on('messageerror', (cause) => this.#lose(member, cause));
    worker.on('error', (cause) => this.#lose(member, cause));
    worker.on('exit', (code) => this.#lose(member, new Error(`The worker exited with code ${code}`)));
  }

  #receive(member: Member, reply: JobReply): void {
    if (reply.kind === 'ready') member.isReady = true;
    else {
      const [parcel = []] = member.parcels;
      if (reply.kind === 'done') parcel.shift()?.resolve(reply.output);
      else parcel.shift()?.reject(errorFromWire(reply.error));
      if (parcel.length > 0) return;
      member.parcels.shift();
    }
    this.#dispatch();
  }

  #remove(member: Member): void {
    this.#members.delete(member);
    clearTimeout(member.idleTimer);
    void member.worker.terminate();
  }

  #lose(member: Member, cause: unknown): void {
    if (!this.#members.has(member)) return;
    this.#remove(member);
    for (const job of member.parcels.splice(0).flat())
      job.reject(workerFailure('stopped in the middle of a job', cause));
    // Replacing a worker that never started could go on for ever.
    if (member.isReady) this.#dispatch();
    else this.#failQueueIfStranded(cause);
  }

  #failQueueIfStranded(cause: unknown): void {
    if (this.#members.size > 0) return;
    const stranded = this.#queue;
    this.#queue = [];
    for (const job of stranded) job.reject(workerFailure('could not start', cause));
  }
}

function workerFailure(what: string, cause: unknown): DeltaError {
  return new DeltaError(
    'DELTA_LIMIT_EXCEEDED',
    `A worker thread ${what} (${cause instanceof Error ? cause.message : String(cause)}). ` +
      'Check that the process has enough memory and may start threads, then try again.',
    { cause },
  );
}
