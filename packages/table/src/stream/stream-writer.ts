import { Writable } from 'node:stream';
import type { WriteResult } from '@deltawright/rebase';
import { abortError, DeltaError, hasCode, InvalidValueError, onAbort, type Runtime } from '@deltawright/schema';
import { Callbacks } from '../callbacks.ts';
import { upsertRequest } from '../merge/upsert.ts';
import { appendRequest } from '../operations/append.ts';
import type { TableSession } from '../table-session.ts';
import { checkedOffset, Offsets, type Position } from './offsets.ts';
import { oneRowPerKey } from './one-row-per-key.ts';
import { OpenBatch } from './open-batch.ts';
import type { WriterOptions } from './options.ts';

const DEFAULT_MAX_ROWS = 100_000;
const DEFAULT_MAX_BYTES = 64 * 2 ** 20;
const DEFAULT_MAX_DELAY_MS = 5_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const FLUSH = Symbol('flush');
const INSIDE_CALLBACK = 'A callback cannot wait for the writer or handle whose commit waits on it. Do that afterwards.';

/** Node's types pipe only into a stream whose `write` takes text and bytes. */
type Chunk<Item> = Item | string | Uint8Array;
type Done = (error?: Error | null) => void;

/** What a writer has in the table so far. */
export interface Committed {
  /** Of the last batch. Absent before the first. */
  readonly version?: number;
  /** How many of the items written are in the table, counted from the first and without those dropped as replays. */
  readonly items: number;
  /** By appId, the stored offset of each source that the writer has met. */
  readonly offsets: ReadonlyMap<string, bigint>;
}

export interface WriterTable {
  readonly session: TableSession;
  readonly runtime: Runtime;
  txnVersion(appId: string): Promise<bigint | undefined>;
}

/** A Writable in object mode. One batch fills while the one before it commits, and when both are full it waits. */
export class StreamWriter<Item = object> extends Writable {
  readonly #table: WriterTable;
  readonly #options: WriterOptions<Item, unknown>;
  readonly #offsets = new Offsets();
  readonly #callbacks = new Callbacks();
  readonly #stopListening: () => void;
  readonly #closed = new Promise((resolve) => this.once('close', resolve));
  /** What `'error'` gave, which may say more than the reason that destroyed the stream. */
  #failure?: Error | null;
  #batch = new OpenBatch();
  #timer = new AbortController();
  /** The last commit begun. A failure stays here, so that nothing commits after it. */
  #commit: Promise<void> = Promise.resolve();
  #version?: number;
  #itemsCommitted = 0;
  #rowsBefore = 0;
  #itemsDropped = 0;

  /** Use `table.writer()`. */
  constructor(table: WriterTable, options: WriterOptions<Item, unknown>) {
    super({ objectMode: true });
    const { signal } = options;
    const abort = () => this.destroy(abortError(signal));
    this.#table = table;
    this.#options = options;
    this.#stopListening = onAbort(signal, abort);
    if (signal?.aborted) abort();
  }

  get committed(): Committed {
    return { version: this.#version, items: this.#itemsCommitted, offsets: this.#offsets.stored };
  }

  /** How many items were dropped as replays. */
  get itemsDropped(): number {
    return this.#itemsDropped;
  }

  /** Takes an item into the batch, and does not commit it. False asks the caller to wait for `'drain'`. */
  override write(item: Chunk<Item>, done?: Done): boolean;
  override write(item: Chunk<Item>, encoding: BufferEncoding, done?: Done): boolean;
  override write(item: Chunk<Item>, encoding?: BufferEncoding | Done, done?: Done): boolean {
    return super.write(item, encoding as BufferEncoding, done);
  }

  /** Resolves once every item written so far is committed. */
  async flush(): Promise<Committed> {
    this.#callbacks.checkOutside();
    const isOpen = !this.writableEnded && !this.destroyed;
    if (isOpen && (await new Promise((resolve) => super.write(FLUSH, (error) => resolve(!error)))))
      return this.committed;
    await this.#closed;
    if (!this.writableFinished) throw this.#failure ?? destroyedError();
    return this.committed;
  }

  /** @internal */
  override _write(item: Item | typeof FLUSH, _encoding: BufferEncoding, done: Done): void {
    let waiting: Promise<void> | undefined;
    try {
      waiting = item === FLUSH ? this.#commitAll() : this.#accept(item);
    } catch (error) {
      waiting = Promise.reject(error);
    }
    if (waiting) settle(waiting, done);
    else done();
  }

  /** @internal */
  override _final(done: Done): void {
    settle(this.#commitAll(), done);
  }

  /**
   * Lets the commit under way end, so that `committed` is final by `'close'`. The open batch is dropped.
   * @internal
   */
  override _destroy(reason: Error | null, done: Done): void {
    this.#stopListening();
    this.#timer.abort();
    this.#batch = new OpenBatch();
    settle(this.#commit, (failure) => {
      // After an abort, the commit's own error says whether its outcome is known.
      this.#failure = hasCode(reason, 'DELTA_ABORTED') ? (failure ?? reason) : (reason ?? failure);
      if (failure && failure.message !== this.#failure?.message) {
        process.emitWarning(`A writer's last commit failed too: ${String(failure)}`, 'DeltawrightWarning');
      }
      done(this.#failure);
    });
  }

  /** Returns a promise only if the next item must wait. */
  #accept(item: Item): Promise<void> | undefined {
    const { appId, offset } = this.#options;
    if (appId === undefined || !offset) return this.#add(item);
    const position = { appId: typeof appId === 'string' ? appId : appId(item), offset: checkedOffset(offset(item)) };
    if (this.#offsets.knows(position.appId)) return this.#add(item, position);
    return this.#offsets.start(position.appId, this.#table.txnVersion).then(() => this.#add(item, position));
  }

  #add(item: Item, position?: Position): Promise<void> | undefined {
    if (this.destroyed) return undefined;
    const { toRows, maxRows = DEFAULT_MAX_ROWS, maxBytes = DEFAULT_MAX_BYTES } = this.#options;
    const rowsOf = () => (toRows ? toRows(item) : item);
    if (position && this.#offsets.isReplay(position, rowsOf)) {
      this.#itemsDropped++;
      return undefined;
    }
    const rows = rowsOf();
    const batch = this.#batch;
    batch.add(rows);
    if (position) {
      this.#offsets.take(position, rows);
      batch.offsets.set(position.appId, position.offset);
    }
    if (batch.rowCount >= maxRows || batch.bytes >= maxBytes) return this.#send(batch);
    if (batch.items === 1) this.#sendWhenDue(batch);
    return undefined;
  }

  #sendWhenDue(batch: OpenBatch): void {
    const { maxDelayMs = DEFAULT_MAX_DELAY_MS } = this.#options;
    if (maxDelayMs === Infinity) return;
    this.#timer = new AbortController();
    this.#table.runtime
      .sleep(Math.min(maxDelayMs, LONGEST_TIMER_MS), this.#timer.signal)
      .then(() => this.#send(batch))
      // The batch went earlier, or a commit failed, which has destroyed the stream.
      .catch(() => {});
  }

  /** Resolves once the batch's commit has begun. Until the one before has ended, the batch stays open. */
  async #send(batch: OpenBatch): Promise<void> {
    await this.#commit;
    if (batch !== this.#batch || batch.items === 0) return;
    this.#timer.abort();
    this.#batch = new OpenBatch();
    this.#commit = this.#write(batch);
    settle(this.#commit, (error) => error && this.destroy(error));
  }

  async #commitAll(): Promise<void> {
    const batch = this.#batch;
    await this.#send(batch);
    await this.#commit;
    if (!batch.isCommitted && batch.items > 0) throw destroyedError();
  }

  async #write(batch: OpenBatch): Promise<void> {
    const { offsets } = batch;
    const { onCommit } = this.#options;
    const result = await this.#submit(batch).catch((error) => {
      throw error instanceof InvalidValueError ? this.#renumbered(error) : error;
    });
    batch.isCommitted = true;
    this.#offsets.confirm(offsets);
    this.#version = result.version;
    this.#itemsCommitted += batch.items;
    this.#rowsBefore += batch.rowCount;
    if (onCommit) await this.#callbacks.run(INSIDE_CALLBACK, () => onCommit({ ...result, offsets }));
  }

  async #submit({ rows, offsets }: OpenBatch): Promise<WriteResult> {
    const { session } = this.#table;
    const { on, latestBy, onInvalidRow: takeBadRow } = this.#options;
    const onInvalidRow: typeof takeBadRow =
      takeBadRow &&
      ((row, error) =>
        session.callbacks.run(INSIDE_CALLBACK, () =>
          this.#callbacks.run(INSIDE_CALLBACK, () => takeBadRow(row, this.#renumbered(error))),
        ));
    const options = { ...this.#options, onInvalidRow, txn: this.#offsets.claims(offsets) };
    const request = on
      ? upsertRequest(
          rows,
          { ...options, on },
          session.now(),
          latestBy ? undefined : (origin) => oneRowPerKey(origin, on),
        )
      : appendRequest(rows, options, session.now());
    return session.write(request, options, 'writer');
  }

  /** The caller does not know where batches begin, so rows are counted from the writer's first. */
  #renumbered(error: InvalidValueError): InvalidValueError {
    if (error.row === undefined) return error;
    const { row, column, expected, value, reason } = error;
    return new InvalidValueError({ row: this.#rowsBefore + row, column, expected, value, reason });
  }
}

function destroyedError(): DeltaError {
  return new DeltaError('DELTA_CLOSED', 'The writer was destroyed. Resume from its `committed` with a new one.');
}

/** A stream takes a falsy error for success, and a caller's function can throw one. */
function settle(work: Promise<void>, done: Done): void {
  work.then(
    () => done(),
    (error) => done(error || new Error(`A writer's callback threw ${String(error)}.`)),
  );
}
