import type { RowSource } from '@deltawright/columnar';
import { checkWritable, type Snapshot } from '@deltawright/core';
import type { HistoryEntry } from '@deltawright/log';
import { type CommitOptions, latestSnapshot, type WriteResult } from '@deltawright/rebase';
import {
  declaredType,
  formatType,
  type RowOf,
  type SchemaSpec,
  showValue,
  type TimestampForm,
} from '@deltawright/schema';
import type { RequestOptions } from '@deltawright/storage';
import { type ChangesOptions, scanChanges } from './changes.ts';
import { COMMIT_OPTIONS, checkOptions, invalidArgument } from './check-options.ts';
import type { Handle } from './handle.ts';
import { optimizeRequest, purgeRequest } from './maintenance/optimize.ts';
import { restoreRequest } from './maintenance/restore.ts';
import type { HandleOptions, OptimizeOptions, PurgeOptions, RestoreOptions } from './options.ts';
import { rowArrays } from './read.ts';
import type { ColumnName, InputRow } from './row-api.ts';
import { SchemaApi } from './schema-change/schema-api.ts';
import { publishRequest } from './staging/publish.ts';
import { checkedReceipts, type Receipt } from './staging/receipt.ts';
import { type StageOptions, stage } from './staging/stage.ts';
import { acceptOptions, type WriterOptions } from './stream/options.ts';
import { StreamWriter } from './stream/stream-writer.ts';
import { TableSession } from './table-session.ts';
import { observeRead } from './telemetry/observe.ts';
import { type Transaction, transactionRequest } from './transaction.ts';
import { type VacuumOptions, type VacuumResult, vacuum } from './vacuum.ts';

const INSIDE_TRANSACTION = "Inside transaction(), write through the function's argument, not through the table itself.";

/** What `describe()` tells of one version. */
export interface TableDescription {
  readonly id: string;
  readonly version: number;
  readonly name?: string;
  readonly description?: string;
  /** Each column's type, as `create` takes it. */
  readonly schema: Record<string, string>;
  readonly partitionBy: string[];
  readonly clusterBy: string[];
  /** The protocol's table features, if it lists any. */
  readonly features: string[];
  readonly properties: Record<string, string>;
  readonly fileCount: number;
  readonly sizeInBytes: number;
}

/** A row of the change data feed. */
export type Change<Spec extends SchemaSpec = SchemaSpec, Timestamps extends TimestampForm = 'date'> = RowOf<
  Spec,
  Timestamps
> & {
  _change_type: 'insert' | 'delete' | 'update_preimage' | 'update_postimage';
  _commit_version: bigint;
  _commit_timestamp: Timestamps extends 'string' ? string : Date;
};

/** A transaction's commit, and what its function returned. */
export interface TransactionResult<Value> extends WriteResult {
  /** What the function's last run returned. Absent if it never ran, as the write was a duplicate. */
  readonly value?: Value;
}

/** An open Delta table. Any number of handles, in any number of processes, may use one table at once. */
export class Table<Spec extends SchemaSpec = SchemaSpec> extends SchemaApi<Spec> {
  readonly #handle: Handle;
  readonly #session: TableSession;

  constructor(handle: Handle, { autoCompact }: HandleOptions = {}) {
    const session = new TableSession(handle, autoCompact);
    super(session);
    this.#handle = handle;
    this.#session = session;
  }

  /** The table's root, with no secret. */
  get url(): string {
    return this.#handle.store.url;
  }

  /**
   * Commits what the function writes through its argument as one version. The function runs again if what it read has
   * changed meanwhile, so it must have no other effects.
   */
  async transaction<Value>(
    work: (transaction: Transaction<Spec>) => Value | Promise<Value>,
    options?: CommitOptions,
  ): Promise<TransactionResult<Value>> {
    if (typeof work !== 'function') throw invalidArgument(`transaction takes a function, not ${showValue(work)}.`);
    checkOptions('transaction', options, COMMIT_OPTIONS);
    let value: Value | undefined;
    const request = transactionRequest<Spec>(this.#handle, async (transaction) => {
      value = await this.#session.callbacks.run(INSIDE_TRANSACTION, () => work(transaction));
    });
    const result = await this.#session.write(request, options, 'transaction');
    return value === undefined || result.skipped === 'duplicate' ? result : { ...result, value };
  }

  /**
   * A Writable that appends its items or, with `on`, upserts them, and commits by size and time. With `appId` and
   * `offset`, each item lands exactly once, however often its source replays it.
   */
  writer<Item = InputRow<Spec>>(
    options: WriterOptions<Item, InputRow<Spec>, ColumnName<Spec>> = {},
  ): StreamWriter<Item> {
    const { runtime, pinned } = this.#handle;
    const accepted = acceptOptions(options);
    this.#session.checkOpen();
    if (pinned)
      throw invalidArgument('A writer follows the table as it grows. Open the table without version or timestamp.');
    const txnVersion = (appId: string) => this.txnVersion(appId, { signal: accepted.signal });
    return new StreamWriter({ session: this.#session, runtime, txnVersion }, accepted);
  }

  /** Uploads rows, and does not add them to the table. Any machine can then `publish` the receipt. */
  async stage(rows: RowSource<InputRow<Spec>>, options?: StageOptions): Promise<Receipt> {
    checkOptions('stage', options, ['onInvalidRow', 'signal', 'onEvent']);
    return this.#session.change(() => stage(this.#handle, rows, { ...options }), 'stage');
  }

  /** Adds the rows of all the receipts in one commit, or none of them. A receipt that was published before is skipped. */
  async publish(receipts: readonly Receipt[], options?: CommitOptions): Promise<WriteResult> {
    checkOptions('publish', options, COMMIT_OPTIONS);
    const names = checkedReceipts(receipts);
    const request = publishRequest(this.#handle.store, names, this.#session.now());
    const result = await this.#session.write(request, options, 'publish');
    return result.skipped && names.length > 0 ? { ...result, skipped: 'duplicate' } : result;
  }

  /** Compacts small files or, with `zOrderBy`, clusters rows. It changes no row, and runs beside writers. */
  async optimize(options: OptimizeOptions<ColumnName<Spec>> = {}): Promise<WriteResult> {
    checkOptions('optimize', options, ['zOrderBy', 'where', 'targetFileSize', ...COMMIT_OPTIONS]);
    return this.#session.maintain(optimizeRequest(options, this.#session.now()), options);
  }

  /** Rewrites the files that have deletion vectors, without their deleted rows. `vacuum` then removes the old files. */
  async purge(options: PurgeOptions<ColumnName<Spec>> = {}): Promise<WriteResult> {
    checkOptions('purge', options, ['where', 'targetFileSize', ...COMMIT_OPTIONS]);
    return this.#session.maintain(purgeRequest(options, this.#session.now()), options, 'purge');
  }

  /** Commits a version that has the rows, schema and properties of an earlier one. */
  async restore(options: RestoreOptions): Promise<WriteResult> {
    checkOptions('restore', options, ['version', 'timestamp', 'force', ...COMMIT_OPTIONS]);
    return this.#session.write(restoreRequest(this.#handle, options), options, 'restore');
  }

  /** Deletes the files that no version within the retention needs. */
  async vacuum(options: VacuumOptions = {}): Promise<VacuumResult> {
    checkOptions('vacuum', options, ['retentionHours', 'dryRun', 'force', 'signal']);
    return this.#session.change(() => vacuum(this.#handle, options), 'vacuum');
  }

  /** Writes a checkpoint of the latest version now. Writes do so by themselves at `delta.checkpointInterval`. */
  checkpoint(options?: RequestOptions): Promise<{ version: number }> {
    return this.#onLatest('checkpoint', options, async (snapshot) => {
      await this.#handle.log.checkpoint(snapshot, options);
      return { version: snapshot.version };
    });
  }

  /** Deletes the log files that are past `delta.logRetentionDuration` now. Writes do so after each checkpoint. */
  cleanUpLog(options?: RequestOptions): Promise<{ filesDeleted: number }> {
    return this.#onLatest('cleanUpLog', options, async (snapshot) => ({
      filesDeleted: await this.#handle.log.cleanUp(snapshot, options),
    }));
  }

  /** The commits that the log still holds, newest first. */
  async history(options?: RequestOptions & { readonly limit?: number }): Promise<HistoryEntry[]> {
    checkOptions('history', options, ['limit', 'signal']);
    return this.#handle.log.history({ ...options, upTo: await this.#snapshot(options) });
  }

  /** Streams the rows that a range of versions changed, by version. The table needs `delta.enableChangeDataFeed`. */
  async *changes<Timestamps extends TimestampForm = 'date'>(
    options: ChangesOptions & { readonly timestamps?: Timestamps },
  ): AsyncGenerator<Change<Spec, Timestamps>> {
    const range = ['startVersion', 'startTimestamp', 'endVersion', 'endTimestamp'] as const;
    checkOptions('changes', options, [...range, 'columns', 'timestamps', 'signal']);
    this.#session.checkOpen();
    const { batches } = await observeRead('changes', this.#handle, () => scanChanges(this.#handle, options ?? {}));
    for await (const some of rowArrays(batches, options)) yield* some as Change<Spec, Timestamps>[];
  }

  /** The version that the last write with this `txn.appId` stored, if any. */
  async txnVersion(appId: string, options?: RequestOptions): Promise<bigint | undefined> {
    if (typeof appId !== 'string') throw invalidArgument(`txnVersion takes an appId, not ${showValue(appId)}.`);
    checkOptions('txnVersion', options, ['signal']);
    return (await this.#snapshot(options)).txnVersion(appId, this.#session.now());
  }

  /** The table's schema, layout, properties and size. */
  async describe(options?: RequestOptions): Promise<TableDescription> {
    checkOptions('describe', options, ['signal']);
    const { version, protocol, metadata, schema, clusterBy, files } = await this.#snapshot(options);
    const types = schema.fields.map((field) => [
      field.name,
      formatType(declaredType(field)) + (field.nullable ? '' : ' not null'),
    ]);
    return {
      id: metadata.id,
      version,
      name: metadata.name,
      description: metadata.description,
      schema: Object.fromEntries(types),
      partitionBy: [...metadata.partitionColumns],
      clusterBy: clusterBy.map((path) => path.join('.')),
      features: [...(protocol.writerFeatures ?? [])],
      properties: { ...metadata.configuration },
      fileCount: files.size,
      sizeInBytes: Array.from(files.values()).reduce((total, { size }) => total + size, 0),
    };
  }

  /** Waits for the writes and compaction under way, and refuses new calls. An idle handle needs no closing. */
  close(): Promise<void> {
    return this.#session.close();
  }

  #snapshot(options: RequestOptions | undefined): Promise<Snapshot> {
    this.#session.checkOpen();
    return this.#handle.snapshotToRead(options?.signal);
  }

  async #onLatest<T>(
    method: string,
    options: RequestOptions | undefined,
    run: (latest: Snapshot) => Promise<T>,
  ): Promise<T> {
    checkOptions(method, options, ['signal']);
    return this.#session.change(async () => {
      const snapshot = await latestSnapshot(this.#handle, options?.signal);
      checkWritable(snapshot);
      return run(snapshot);
    }, method);
  }
}
