import type { CommitOptions, WriteResult } from '@deltawright/rebase';
import { DeltaError } from '@deltawright/schema';
import { Callbacks } from './callbacks.ts';
import type { Handle } from './handle.ts';
import { autoCompactRequest, isCompactionDue } from './maintenance/auto-compact.ts';
import type { ReadOptions } from './options.ts';
import { WriteQueue } from './queue/write-queue.ts';
import { type Scan, scan } from './read.ts';
import type { WriteRequest } from './request.ts';
import type { Session } from './row-api.ts';
import { observe, observeRead, observeWrite } from './telemetry/observe.ts';

/** The life of one handle: what it has under way, and whether it takes more. `operation` names a call in telemetry. */
export class TableSession implements Session<CommitOptions, WriteResult> {
  readonly isTransaction = false;
  readonly callbacks = new Callbacks();
  readonly #handle: Handle;
  readonly #queue: WriteQueue;
  readonly #autoCompact?: boolean;
  readonly #underWay = new Set<Promise<unknown>>();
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

  write(request: WriteRequest, options: CommitOptions = {}, operation = 'write'): Promise<WriteResult> {
    return this.#admit(async () => {
      const result = await observeWrite(operation, this.#handle, options, (own) => this.#queue.submit(request, own));
      if (result.committed) this.#compactIfDue(result);
      return result;
    });
  }

  /** A write that holds no place in the queue. */
  maintain(request: WriteRequest, options: CommitOptions = {}, operation = 'optimize'): Promise<WriteResult> {
    return this.#admit(() => this.#bypass(request, options, operation));
  }

  /** Runs anything that changes the table, so that `close` waits for it. */
  change<T>(run: () => Promise<T>, operation = 'change'): Promise<T> {
    return this.#admit(() => observe(operation, this.#handle, run));
  }

  async scan(options: ReadOptions): Promise<Scan> {
    this.checkOpen();
    const handle = this.#handle;
    return observeRead('read', handle, async () => scan(handle, await handle.snapshotToRead(options.signal), options));
  }

  checkOpen(): void {
    if (this.#isClosed) throw new DeltaError('DELTA_CLOSED', 'The handle is closed. Open the table again.');
  }

  async close(): Promise<void> {
    this.callbacks.checkOutside();
    this.#isClosed = true;
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay);
  }

  #admit<T>(run: () => Promise<T>): Promise<T> {
    this.checkOpen();
    this.callbacks.checkOutside();
    return this.#track(run());
  }

  #bypass(request: WriteRequest, options: CommitOptions, operation: string): Promise<WriteResult> {
    return observeWrite(operation, this.#handle, options, (own) => this.#queue.bypass(request, own));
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
      if (!isCompactionDue(known, version, filesAdded)) return;
      await this.#bypass(autoCompactRequest(this.now()), {}, 'autoCompact');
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
