import { setImmediate } from 'node:timers/promises';
import { DeltaError, type InvalidValue, InvalidValueError, showValue, throwIfAborted } from '@deltawright/schema';
import { ArrowReader } from '../arrow/read-arrow.ts';
import { type ArrowRows, isArrow, recordBatchesOf } from '../arrow/shapes.ts';
import { type Batch, batchByteLength } from '../column.ts';
import { sliceBatch } from '../select.ts';
import { RowBatcher } from './row-batcher.ts';
import { MAX_BATCH_BYTES, MAX_BATCH_ROWS, SourceFields, type SourceOptions } from './source-fields.ts';

/** An array, iterable, async iterable or stream of row objects or of Arrow tables or batches, or one of the last. */
export type RowSource<Row = object> = Iterable<Row | ArrowRows> | AsyncIterable<Row | ArrowRows> | ArrowRows;

/** The event loop gets a turn after this many rows. */
const ROWS_PER_TURN = 16_384;

export function isStreamed(source: unknown): source is AsyncIterable<unknown> {
  return typeof (source as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === 'function';
}

/**
 * Consumes the source once, no further ahead than one batch. No batch is empty. A field that a row leaves out is
 * flagged OMITTED. Extra fields follow the given ones, with the type inferred so far, which later batches may widen.
 */
export function readSource(source: RowSource, options: SourceOptions): AsyncIterable<Batch> {
  const batches = new SourceReader(options).read(source);
  return options.signal && isStreamed(source) ? untilAborted(batches, options.signal) : batches;
}

class SourceReader {
  readonly #options: SourceOptions;
  readonly #fields: SourceFields;
  #rows: RowBatcher | undefined;
  #arrow: ArrowReader | undefined;
  /** Of the next row in the source. */
  #index = 0;
  #nextTurn = ROWS_PER_TURN;
  #knownLength: number | undefined;

  constructor(options: SourceOptions) {
    this.#options = options;
    this.#fields = new SourceFields(options);
  }

  async *read(source: RowSource): AsyncGenerator<Batch> {
    const { signal } = this.#options;
    throwIfAborted(signal);
    if (isStreamed(source)) {
      for await (const item of source) {
        throwIfAborted(signal);
        const rest = this.#take(item);
        if (rest) yield* rest;
      }
    } else {
      if (Array.isArray(source)) this.#knownLength = source.length;
      for (const item of itemsOf(source)) {
        const rest = this.#take(item);
        if (rest) yield* rest;
      }
    }
    const last = this.#flush();
    if (last) yield last;
  }

  /** Most rows need no awaiting, and return nothing. Otherwise returns what remains to be done. */
  #take(item: unknown): AsyncGenerator<Batch> | undefined {
    if (isArrow(item)) return this.#takeArrow(item);
    this.#rows ??= new RowBatcher(this.#fields, this.#expectedRows());
    const fault = this.#rows.add(item);
    this.#index++;
    if (!fault && !this.#rows.isFull && this.#index < this.#nextTurn) return undefined;
    return this.#afterRow(item, fault);
  }

  #expectedRows(): number {
    if (this.#knownLength !== undefined) return this.#knownLength - this.#index;
    return Math.max(16, this.#index);
  }

  async *#afterRow(row: unknown, fault: InvalidValue | undefined): AsyncGenerator<Batch> {
    if (fault) await this.#refuse(row, fault, this.#index - 1);
    const batch = this.#rows?.isFull && this.#flush();
    if (batch) yield batch;
    if (batch || this.#index >= this.#nextTurn) await this.#giveTurn();
  }

  async *#takeArrow(rows: ArrowRows): AsyncGenerator<Batch> {
    const earlier = this.#flush();
    if (earlier) yield earlier;
    this.#arrow ??= new ArrowReader(this.#fields);
    for (const recordBatch of recordBatchesOf(rows)) {
      for (let start = 0; start < recordBatch.numRows; start += MAX_BATCH_ROWS) {
        const length = Math.min(MAX_BATCH_ROWS, recordBatch.numRows - start);
        const { batch, faults } = this.#arrow.read(recordBatch, start, length);
        for (const [row, fault] of faults) {
          await this.#refuse(recordBatch.get(start + row), fault, this.#index + row);
        }
        this.#index += length;
        if (batch.length > 0) yield* withinByteBound(batch);
        if (this.#index >= this.#nextTurn) await this.#giveTurn();
      }
    }
  }

  async #refuse(row: unknown, { column, expected, value, reason }: InvalidValue, index: number): Promise<void> {
    const error = new InvalidValueError({ row: index, column, expected, value, reason });
    const { onInvalidRow } = this.#options;
    if (!onInvalidRow) throw error;
    await onInvalidRow(row, error);
  }

  #flush(): Batch | undefined {
    const rows = this.#rows;
    this.#rows = undefined;
    return rows?.length ? rows.finish() : undefined;
  }

  async #giveTurn(): Promise<void> {
    this.#nextTurn = this.#index + ROWS_PER_TURN;
    await setImmediate();
    throwIfAborted(this.#options.signal);
  }
}

function itemsOf(source: unknown): Iterable<unknown> {
  if (isArrow(source)) return [source];
  const isText = typeof source === 'string' || ArrayBuffer.isView(source);
  const items = source as Iterable<unknown> | undefined;
  if (!isText && typeof items?.[Symbol.iterator] === 'function') return items;
  let advice = 'To write one row, put it in an array: [row].';
  if (isText) advice = 'Parse text or bytes into objects first.';
  if (source instanceof Promise) advice = 'Await it first.';
  if (typeof source === 'function') advice = 'Call it, and pass what it returns.';
  throw new DeltaError(
    'DELTA_INVALID_ARGUMENT',
    `Rows must be an array, iterable or stream of objects, or Arrow data. Got ${showValue(source)}. ${advice}`,
  );
}

function* withinByteBound(batch: Batch): Generator<Batch> {
  if (batch.length === 1 || batchByteLength(batch) <= MAX_BATCH_BYTES) {
    yield batch;
    return;
  }
  const half = batch.length >>> 1;
  yield* withinByteBound(sliceBatch(batch, 0, half));
  yield* withinByteBound(sliceBatch(batch, half, batch.length));
}

/** Stops waiting for a stalled source. The reader closes the source when that next gives it a row. */
async function* untilAborted(batches: AsyncGenerator<Batch>, signal: AbortSignal): AsyncGenerator<Batch> {
  let onAbort = () => {};
  const listener = () => onAbort();
  signal.addEventListener('abort', listener);
  try {
    for (;;) {
      throwIfAborted(signal);
      const step = await new Promise<IteratorResult<Batch> | undefined>((resolve, reject) => {
        onAbort = () => resolve(undefined);
        batches.next().then(resolve, reject);
      });
      if (step?.done) return;
      if (step) yield step.value;
    }
  } finally {
    signal.removeEventListener('abort', listener);
    const closed = batches.return(undefined);
    if (signal.aborted) closed.catch(() => {});
    else await closed;
  }
}
