import type { Snapshot } from '@deltawright/core';
import { Draft, type RowCounts, type WriteContext } from '@deltawright/rebase';
import { DeltaError, type SchemaSpec } from '@deltawright/schema';
import { Callbacks } from './callbacks.ts';
import type { Handle } from './handle.ts';
import type { ReadOptions } from './options.ts';
import { type Scan, scan } from './read.ts';
import type { WriteRequest } from './request.ts';
import { RowApi, type Session } from './row-api.ts';

const INSIDE_SOURCE = "A write's source cannot write to the same transaction. Finish one write, then start the next.";

/** Reads and writes of one table that commit as one. Reads see the transaction's own writes. */
export type Transaction<Spec extends SchemaSpec = SchemaSpec> = RowApi<Spec, unknown, RowCounts>;

/** `work` is called once for each run. */
export function transactionRequest<Spec extends SchemaSpec>(
  handle: Handle,
  work: (transaction: Transaction<Spec>) => Promise<void>,
): WriteRequest {
  let latest: Draft | undefined;
  return {
    load: async (context) => ({
      async prepare(snapshot) {
        const run = new TransactionRun(handle, context, snapshot);
        latest = run.draft;
        try {
          await work(new RowApi(run));
        } catch (error) {
          await run.end().catch(() => {});
          throw error;
        }
        await run.end();
        return run.draft;
      },
      get readsRows() {
        return !latest?.isBlindAppend;
      },
      describe: ({ rowsInserted, rowsUpdated, rowsDeleted }) => ({
        operation: 'TRANSACTION',
        metrics: { numInsertedRows: rowsInserted, numUpdatedRows: rowsUpdated, numDeletedRows: rowsDeleted },
      }),
    }),
  };
}

/** One run of a transaction's function. Its steps go one at a time, in call order. */
class TransactionRun implements Session<unknown, RowCounts> {
  readonly isTransaction = true;
  readonly callbacks = new Callbacks();
  readonly draft: Draft;
  readonly #handle: Handle;
  readonly #context: WriteContext;
  readonly #unfinished = new Set<Promise<unknown>>();
  #lastStep: Promise<unknown> = Promise.resolve();
  #hasEnded = false;

  constructor(handle: Handle, context: WriteContext, snapshot: Snapshot) {
    this.draft = new Draft(context, snapshot);
    this.#handle = handle;
    this.#context = context;
  }

  now(): number {
    return this.#context.now();
  }

  write(request: WriteRequest): Promise<RowCounts> {
    this.callbacks.checkOutside();
    return this.#step(async () => {
      const { draft } = this;
      const load = () => request.load(this.#context, draft.view);
      const plan = await (request.source?.isStreamed ? this.callbacks.run(INSIDE_SOURCE, load) : load());
      try {
        return await draft.add(await plan.prepare(draft.view, (read) => draft.noteRead(read)));
      } finally {
        await plan.dispose?.();
      }
    });
  }

  scan(options: ReadOptions): Promise<Scan> {
    const start = async () => {
      const result = scan(this.#handle, this.draft.view, { ...this.#context.request, ...options });
      this.draft.noteRead(result.read);
      return result;
    };
    // The step under way may be waiting for these very rows, as in tx.append(tx.rows()).
    return this.callbacks.areRunning ? start() : this.#step(start);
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
