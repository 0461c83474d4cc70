import { checkWritable, type Snapshot } from '@deltawright/core';
import {
  Claims,
  type CommitOptions,
  commitPlan,
  skippedResult,
  WriteContext,
  type WriteEvent,
  type WriteResult,
} from '@deltawright/rebase';
import { DeltaError, showValue } from '@deltawright/schema';
import type { Handle } from '../handle.ts';
import type { LoadedPlan, WriteRequest } from '../request.ts';

/** A source with more rows than this gains nothing from sharing a commit. */
const MAX_FOLDED_SOURCE_ROWS = 100_000;

type OnSettled = (job: Job, failure?: { readonly cause: unknown }) => void;

/** One caller's write, from the call to its result. */
export class Job {
  readonly request: WriteRequest;
  readonly options: CommitOptions;
  readonly claims: Claims;
  readonly result: Promise<WriteResult>;
  /** Equal for writes that can share a commit. */
  readonly foldKey?: string;
  /** Set once an earlier write under one of the appIds has failed. */
  doom?: { readonly appId: string; readonly cause: unknown };
  isQueued = false;
  isSettled = false;
  readonly #onSettled: OnSettled;
  readonly #handle: Handle;
  readonly #context: WriteContext;
  #plan?: Promise<LoadedPlan>;
  #settle = { resolve: (_result: WriteResult) => {}, reject: (_error: unknown) => {} };

  constructor(handle: Handle, request: WriteRequest, options: CommitOptions, onSettled: OnSettled) {
    this.#onSettled = onSettled;
    this.request = request;
    this.options = options;
    this.claims = Claims.of(options);
    this.#handle = handle;
    this.#context = new WriteContext(handle, options);
    this.result = new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
    if (request.folding && (request.source?.size ?? Number.POSITIVE_INFINITY) <= MAX_FOLDED_SOURCE_ROWS) {
      const { timeoutMs, isolationLevel, onConflict = 'retry', userMetadata } = options;
      this.foldKey = JSON.stringify([request.folding.key, timeoutMs, isolationLevel, onConflict, userMetadata]);
    }
  }

  /** Consumes a streamed source, before the write takes a place in the queue. */
  async readSource(): Promise<void> {
    const snapshot = await this.#handle.snapshotToWrite(this.options.signal);
    if (!this.isRecorded(snapshot)) await this.#load(snapshot);
  }

  emit(event: WriteEvent): void {
    this.#context.emit(event);
  }

  isRecorded(snapshot: Snapshot): boolean {
    return this.claims.isRecorded(snapshot, this.#context.now());
  }

  checkEarlierWrites(): void {
    if (!this.doom) return;
    const { appId, cause } = this.doom;
    throw new DeltaError(
      'DELTA_EARLIER_WRITE_FAILED',
      `An earlier write under the appId ${showValue(appId)} failed, so this one was not tried. ` +
        'Read the stored version with txnVersion() and resume from it.',
      { cause },
    );
  }

  /** Runs the write alone, and settles it. Never rejects. */
  async run(): Promise<void> {
    try {
      this.checkEarlierWrites();
      const snapshot = await this.#start();
      if (this.isRecorded(snapshot)) return await this.succeed(skippedResult(snapshot.version, 'duplicate'));
      const plan = await this.#load(snapshot);
      await this.succeed(await commitPlan(this.#context, { plan, claims: this.claims, snapshot }));
    } catch (error) {
      await this.fail(error);
    }
  }

  async succeed(result: WriteResult): Promise<void> {
    await this.#release();
    this.#settle.resolve(result);
  }

  async fail(error: unknown): Promise<void> {
    await this.#release({ cause: error });
    this.#settle.reject(error);
  }

  /** An append uploads while the log is looked at. That work is dropped if the table's definition has moved on. */
  async #start(): Promise<Snapshot> {
    const { request } = this;
    const { log, pinned } = this.#handle;
    const look = this.#handle.snapshotToWrite(this.options.signal);
    const known = pinned ?? log.known;
    if (!known || !request.isBlind || !request.source?.isRepeatable || !isWritable(known)) return look;
    const early = this.#load(known);
    early.catch(() => {});
    const snapshot = await look;
    if (snapshot.metadata !== known.metadata) {
      await early.catch(() => {});
      this.#plan = undefined;
    }
    return snapshot;
  }

  #load(snapshot: Snapshot): Promise<LoadedPlan> {
    this.#plan ??= this.request.load(this.#context, snapshot);
    return this.#plan;
  }

  async #release(failure?: { readonly cause: unknown }): Promise<void> {
    this.isSettled = true;
    this.#onSettled(this, failure);
    const plan = await this.#plan?.catch(() => undefined);
    this.request.source?.closeIfUnread();
    await this.#context.discardUploads();
    await plan?.dispose?.();
  }
}

function isWritable(snapshot: Snapshot): boolean {
  try {
    checkWritable(snapshot);
    return true;
  } catch {
    // The latest snapshot decides, and says why.
    return false;
  }
}
