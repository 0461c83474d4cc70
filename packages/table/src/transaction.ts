import { isStreamed, type RowSource } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { Draft, type RowCounts, type WriteContext } from '@deltawright/rebase';
import { DeltaError, type SchemaSpec } from '@deltawright/schema';
import { invalidArgument } from './check-options.ts';
import type { Handle } from './handle.ts';
import type { ReadOptions } from './options.ts';
import { type Scan, scan } from './read.ts';
import type { WriteRequest } from './request.ts';
import { RowApi, type Session } from './row-api.ts';

/** Reads and writes of one table that commit as one. Reads see the transaction's own writes. */
export type Transaction<Spec extends SchemaSpec = SchemaSpec> = RowApi<Spec, unknown, RowCounts>;

/** `work` is called once for each run. */
export function transactionRequest<Spec extends SchemaSpec>(
  handle: Handle,
  work: (transaction: Transaction<Spec>) => Promise<void>,
): WriteRequest {
  const consumed = new WeakSet<object>();
  return {
    load: async (context) => ({
      async prepare(snapshot) {
        const run = new TransactionRun(handle, context, snapshot, consumed);
        try {
          await work(new RowApi(run));
        } catch (error) {
          await run.end().catch(() => {});
          throw error;
        }
        await run.end();
        return run.draft;
      },
      readsRows: true,
      describe: ({ rowsInserted, rowsUpdated, rowsDeleted }) => ({
        operation: 'TRANSACTION',
        metrics: { numInsertedRows: rowsInserted, numUpdatedRows: rowsUpdated, numDeletedRows: rowsDeleted },
      }),
    }),
  };
}

/** One run of a transaction's function. Its steps go one at a time, in call order. */
class TransactionRun implements Session<unknown, RowCounts> {
  readonly writeOptions = [];
  readonly draft: Draft;
  readonly #handle: Handle;
  readonly #context: WriteContext;
  readonly #consumed: WeakSet<object>;
  readonly #unfinished = new Set<Promise<unknown>>();
  #lastStep: Promise<unknown> = Promise.resolve();
  #hasEnded = false;

  constructor(handle: Handle, context: WriteContext, snapshot: Snapshot, consumed: WeakSet<object>) {
    this.draft = new Draft(context, snapshot);
    this.#handle = handle;
    this.#context = context;
    this.#consumed = consumed;
  }

  now(): number {
    return this.#context.now();
  }

  write(request: WriteRequest, _options: unknown, rows?: RowSource): Promise<RowCounts> {
    if (rows && isOneShot(rows)) {
      if (this.#consumed.has(rows)) {
        throw invalidArgument(
          'The transaction has already consumed this stream or iterator, and would now find it empty. ' +
            'The function runs again after a conflict, so make the stream inside it, or pass an array.',
        );
      }
      this.#consumed.add(rows);
    }
    return this.#step(async () => {
      const { draft } = this;
      const plan = await request.load(this.#context, draft.view);
      try {
        return await draft.add(await plan.prepare(draft.view, (read) => draft.noteRead(read)));
      } finally {
        await plan.dispose?.();
      }
    });
  }

  scan(options: ReadOptions): Promise<Scan> {
    return this.#step(async () => {
      const result = scan(this.#handle, this.draft.view, { ...this.#context.request, ...options });
      this.draft.noteRead(result.read);
      return result;
    });
  }

  /** Waits for the steps that the function did not await, and rejects if one of those fails. */
  async end(): Promise<void> {
    this.#hasEnded = true;
    const unfinished = [...this.#unfinished];
    await this.#lastStep;
    await Promise.all(unfinished);
  }

  #step<T>(run: () => Promise<T>): Promise<T> {
    if (this.#hasEnded) {
      throw new DeltaError('DELTA_CLOSED', 'The transaction has ended. Await each of its steps inside its function.');
    }
    const step = this.#lastStep.then(run);
    const finish = () => this.#unfinished.delete(step);
    this.#unfinished.add(step);
    this.#lastStep = step.then(finish, finish);
    return step;
  }
}

function isOneShot(rows: RowSource): boolean {
  return isStreamed(rows) || typeof (rows as Partial<Iterator<unknown>>).next === 'function';
}
