import {
  type Batch,
  batchToRows,
  isStreamed,
  type RowSource,
  readSource,
  rowsWhere,
  type SourceOptions as Shape,
  sliceBatch,
  takeBatch,
} from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { type InvalidValue, InvalidValueError } from '@deltawright/schema';
import { invalidArgument } from './check-options.ts';
import { conformBatch } from './columns.ts';
import type { SourceOptions } from './options.ts';
import { addFaults, type Faults, partitionFaults, type Screened } from './rules/faults.ts';

/** What an operation asks of its rows. */
export interface SourceRules extends Pick<Shape, 'fields' | 'extraFields' | 'requiredFields' | 'omitted'> {
  screen(batch: Batch): Screened;
}

/** Where an operation's rows come from. */
export interface BatchSource {
  /** Batches that hold the snapshot's columns, and any extra fields. */
  read(snapshot: Snapshot, signal?: AbortSignal): AsyncIterable<Batch> | Iterable<Batch>;
  /** The caller's index of a row, given its place among the rows that were read. */
  indexOf(place: number): number;
  /** Throws for row `row` of the batch, or resolves if the caller takes bad rows. */
  refuse(place: number, batch: Batch, row: number, fault: InvalidValue): Promise<void>;
}

/** Streams and iterators that a write has taken. A second write would find them empty, and could empty the table. */
const spent = new WeakSet<object>();

/** A caller's rows. */
export class Source implements BatchSource {
  readonly isStreamed: boolean;
  /** Present if the rows are all in memory. */
  readonly size?: number;
  readonly #rows: RowSource;
  readonly #rules: (snapshot: Snapshot) => SourceRules;
  readonly #onInvalidRow: SourceOptions['onInvalidRow'];
  /** The indexes of the rows that were left out, ascending. */
  #skipped: number[] = [];
  /** The caller's own row objects, where they can be found by index. */
  #objects?: readonly unknown[];
  #wasRead = false;
  #loaded?: { snapshot: Snapshot; batches: Batch[] };

  constructor(rows: RowSource, options: SourceOptions | undefined, rules: (snapshot: Snapshot) => SourceRules) {
    // The write may wait its turn, and meanwhile the caller may empty or refill its array.
    this.#rows = Array.isArray(rows) ? rows.slice() : rows;
    this.#rules = rules;
    this.#onInvalidRow = options?.onInvalidRow;
    this.isStreamed = isStreamed(rows);
    this.size = Array.isArray(rows) ? rows.length : (rows as { numRows?: number } | undefined)?.numRows;
    // A stream that fails before it is read must not end the process. Reading it rethrows its error.
    if (this.isStreamed) (rows as Partial<NodeJS.EventEmitter>).on?.('error', () => {});
  }

  /** Whether the caller cannot tell if the rows are read twice. */
  get isRepeatable(): boolean {
    return this.size !== undefined && !this.#onInvalidRow;
  }

  /** Reads the rows into memory, once. Later reads are served from there. */
  async load(snapshot: Snapshot, signal?: AbortSignal): Promise<Batch[]> {
    const batches: Batch[] = [];
    for await (const batch of this.read(snapshot, signal)) batches.push(batch);
    this.#loaded = { snapshot, batches };
    return batches;
  }

  read(snapshot: Snapshot, signal?: AbortSignal): AsyncIterable<Batch> | Iterable<Batch> {
    const loaded = this.#loaded;
    return (
      loaded?.batches.map((batch) => conformBatch(batch, loaded.snapshot, snapshot)) ?? this.#convert(snapshot, signal)
    );
  }

  /** Reading closes a stream, however it ends. One that is never read would leak, and stall whatever feeds it. */
  closeIfUnread(): void {
    if (!this.isStreamed || this.#wasRead) return;
    this.#spend();
    const stream = this.#rows as Partial<Record<'destroy' | 'cancel' | 'return', () => unknown>>;
    new Promise((resolve) => resolve((stream.destroy ?? stream.cancel ?? stream.return)?.call(stream))).catch(() => {});
  }

  indexOf(place: number): number {
    let skippedBefore = 0;
    for (let end = this.#skipped.length; skippedBefore < end; ) {
      const middle = (skippedBefore + end) >>> 1;
      if (this.#skipped[middle] - middle <= place) skippedBefore = middle + 1;
      else end = middle;
    }
    return place + skippedBefore;
  }

  async refuse(place: number, batch: Batch, row: number, fault: InvalidValue): Promise<void> {
    const { column, expected, value, reason } = fault;
    const index = this.indexOf(place);
    const error = new InvalidValueError({ row: index, column, expected, value, reason });
    if (!this.#onInvalidRow) throw error;
    this.#objects ??= Array.isArray(this.#rows) && !this.#rows.some(isArrowLike) ? this.#rows : [];
    const given = this.#objects[index];
    await this.#onInvalidRow(given ?? batchToRows(sliceBatch(batch, row, row + 1))[0], error);
  }

  #spend(): void {
    this.#wasRead = true;
    const rows = this.#rows as Partial<Record<'next' | 'pipe' | 'getReader', unknown>> | undefined;
    if ([rows?.next, rows?.pipe, rows?.getReader].some((method) => typeof method === 'function')) spent.add(this.#rows);
  }

  async *#convert(snapshot: Snapshot, signal: AbortSignal | undefined): AsyncGenerator<Batch> {
    const { screen, ...shape } = this.#rules(snapshot);
    if (spent.has(this.#rows)) {
      throw invalidArgument(
        'This stream or iterator was already consumed by an earlier write, or an earlier run of the transaction. ' +
          'Make a new one for each, or pass an array.',
      );
    }
    this.#spend();
    const takeBadRow = this.#onInvalidRow;
    const onInvalidRow: Shape['onInvalidRow'] =
      takeBadRow &&
      ((row, error) => {
        this.#skipped.push(error.row as number);
        return takeBadRow(row, error);
      });
    let place = 0;
    for await (const converted of readSource(this.#rows, { ...shape, onInvalidRow, signal })) {
      const { batch, faults } = screen(converted);
      addFaults(faults, partitionFaults(batch, snapshot));
      const good = faults.size > 0 ? await this.#withoutFaults(batch, faults, place) : batch;
      place += good.length;
      if (good.length > 0) yield good;
    }
  }

  async #withoutFaults(batch: Batch, faults: Faults, place: number): Promise<Batch> {
    const bad = rowsWhere(batch.length, (row) => faults.has(row));
    for (const row of bad) await this.refuse(place + row, batch, row, faults.get(row) as InvalidValue);
    const indexes = Array.from(bad, (row) => this.indexOf(place + row));
    this.#skipped = this.#skipped.concat(indexes).sort((left, right) => left - right);
    return takeBatch(
      batch,
      rowsWhere(batch.length, (row) => !faults.has(row)),
    );
  }
}

/** Rows that are already columns of the snapshot that they will be read under. */
export function batchSource(batches: readonly Batch[]): BatchSource {
  return {
    read: () => batches,
    indexOf: (place) => place,
    refuse: async (row, _batch, _row, fault) => {
      throw new InvalidValueError({ ...fault, row });
    },
  };
}

function isArrowLike(item: unknown): boolean {
  return typeof (item as { getChild?: unknown } | null)?.getChild === 'function';
}
