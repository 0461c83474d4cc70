import { AsyncLocalStorage } from 'node:async_hooks';
import type { CommitOptions, WriteResult } from '@deltawright/rebase';
import { DeltaError } from '@deltawright/schema';
import { COMMIT_OPTIONS, invalidArgument } from './check-options.ts';
import type { Handle } from './handle.ts';
import { autoCompactRequest, isCompactionDue } from './maintenance/auto-compact.ts';
import type { ReadOptions } from './options.ts';
import { WriteQueue } from './queue/write-queue.ts';
import { type Scan, scan } from './read.ts';
import type { WriteRequest } from './request.ts';
import type { Session } from './row-api.ts';

/** The life of one handle: what it has under way, and whether it takes more. */
export class TableSession implements Session<CommitOptions, WriteResult> {
  readonly writeOptions = COMMIT_OPTIONS;
  readonly #handle: Handle;
  readonly #queue: WriteQueue;
  readonly #autoCompact?: boolean;
  readonly #underWay = new Set<Promise<unknown>>();
  /** Set while a transaction's function runs, which only one does at a time. */
  #insideTransaction?: AsyncLocalStorage<true>;
  #isCompacting = false;
  #isClosed = false;

  constructor(handle: Handle, autoCompact: boolean | undefined) {
    this.#handle = handle;
    this.#queue = new WriteQueue(handle);
    this.#autoCompact = autoCompact;
  }

  now(): number {
    return this.#handle.runtime.now();
  }

  write(request: WriteRequest, options: CommitOptions = {}): Promise<WriteResult> {
    return this.change(async () => {
      const result = await this.#queue.submit(request, { ...options });
      if (result.committed) this.#compactIfDue(result);
      return result;
    });
  }

  /** A write that holds no place in the queue. */
  maintain(request: WriteRequest, options: CommitOptions = {}): Promise<WriteResult> {
    return this.change(() => this.#queue.bypass(request, { ...options }));
  }

  /** Runs anything that changes the table, so that `close` waits for it. */
  change<T>(run: () => Promise<T>): Promise<T> {
    this.checkOpen();
    this.#checkOutsideTransaction();
    return this.#track(run());
  }

  async scan(options: ReadOptions): Promise<Scan> {
    this.checkOpen();
    return scan(this.#handle, await this.#handle.snapshotToRead(options.signal), options);
  }

  /** Runs a transaction's function, from which a write through this handle would wait for ever. */
  async guarded<T>(run: () => T): Promise<Awaited<T>> {
    const marker = new AsyncLocalStorage<true>();
    this.#insideTransaction = marker;
    try {
      return await marker.run(true, run);
    } finally {
      // While one is enabled, every promise in the process pays for it.
      marker.disable();
      this.#insideTransaction = undefined;
    }
  }

  checkOpen(): void {
    if (this.#isClosed) throw new DeltaError('DELTA_CLOSED', 'The handle is closed. Open the table again.');
  }

  async close(): Promise<void> {
    this.#checkOutsideTransaction();
    this.#isClosed = true;
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay);
  }

  #checkOutsideTransaction(): void {
    if (this.#insideTransaction?.getStore()) {
      throw invalidArgument(
        "Inside transaction(), write through the function's argument, not through the table itself.",
      );
    }
  }

  #track<T>(work: Promise<T>): Promise<T> {
    const forget = () => this.#underWay.delete(work);
    this.#underWay.add(work);
    work.then(forget, forget);
    return work;
  }

  /** Runs beside later writes. The write that set it off has won, so its failure is only a warning. */
  #compactIfDue({ version, filesAdded }: WriteResult): void {
    const { log, pinned } = this.#handle;
    const { known } = log;
    if (this.#isCompacting || pinned || !known || !(this.#autoCompact ?? known.properties.autoCompact)) return;
    this.#isCompacting = true;
    const compact = async () => {
      if (isCompactionDue(known, version, filesAdded)) await this.#queue.bypass(autoCompactRequest(this.now()), {});
    };
    this.#track(
      compact()
        .catch((error) => process.emitWarning(`Auto-compaction failed: ${String(error)}`, 'DeltawrightWarning'))
        .finally(() => {
          this.#isCompacting = false;
        }),
    );
  }
}
