import type { Batch } from '@deltawright/columnar';
import { type AddFile, type DeletionVector, encodeVectorFile, type Snapshot, toStorePath } from '@deltawright/core';
import type { Expr } from '@deltawright/expression';
import { type Runtime, throwIfAborted } from '@deltawright/schema';
import type { LocalPutOptions, ObjectStore, RequestOptions } from '@deltawright/storage';
import { copyBatch } from './buffers.ts';
import { FileCache } from './file-cache.ts';
import { followSignal } from './flow.ts';
import { JobRunner } from './jobs/job-runner.ts';
import type { WorkerPool } from './jobs/worker-pool.ts';
import { Fetcher } from './read/fetcher.ts';
import { findRows, pruneFiles } from './read/find-rows.ts';
import { EVERY_ROW, Pruner } from './read/prune.ts';
import { type GroupRows, type ReadContext, TableRead } from './read/table-read.ts';
import type { FileBatch, FileMatch, FileRows, RowRead, RowWriter, WriterOptions } from './types.ts';
import { TableWriter } from './write/table-writer.ts';

export interface TableFilesOptions {
  readonly store: ObjectStore;
  readonly runtime: Runtime;
  /** Absent: everything runs on this thread, and results and the order of requests are deterministic. */
  readonly pool?: WorkerPool;
}

export interface ScanOptions extends RequestOptions {
  readonly predicate: Expr;
  readonly columns: readonly string[];
}

/**
 * One table's data files and deletion vectors. All I/O is on this thread. What is returned may be shared with the
 * cache, and must not be changed, except for the batches of `scan`. Columns are named as the schema spells them. `ROW_ID`,
 * `ROW_COMMIT_VERSION` and a change file's `CHANGE_TYPE` can be read beside them, but not tested.
 */
export class TableFiles {
  readonly #store: ObjectStore;
  readonly #runtime: Runtime;
  readonly #pool: WorkerPool | undefined;
  readonly #cache = new FileCache();

  constructor({ store, runtime, pool }: TableFilesOptions) {
    this.#store = store;
    this.#runtime = runtime;
    this.#pool = pool;
  }

  /** In the candidates' order. Files with no match are left out. */
  async findRows(
    snapshot: Snapshot,
    candidates: Iterable<FileRows>,
    read: RowRead,
    { signal }: RequestOptions = {},
  ): Promise<FileMatch[]> {
    const own = followSignal(signal);
    try {
      return await findRows(this.#readContext(snapshot, read, own.signal), candidates, read);
    } catch (error) {
      own.abort();
      return this.#cache.fail(error);
    } finally {
      own.detach();
    }
  }

  /** In order, a row group at a time, never empty. With only partition columns, or none, no data is read. */
  async *readRows(
    snapshot: Snapshot,
    rows: Iterable<FileRows>,
    columns: readonly string[],
    { signal }: RequestOptions = {},
  ): AsyncGenerator<FileBatch> {
    for await (const { source, positions, batch } of this.#read(snapshot, rows, EVERY_ROW, columns, signal)) {
      yield { file: source.file, positions, batch };
    }
  }

  /** The rows for which the predicate is true, in order. The batches are the caller's own. */
  async *scan(snapshot: Snapshot, candidates: Iterable<FileRows>, options: ScanOptions): AsyncGenerator<Batch> {
    const { predicate, columns, signal } = options;
    for await (const { batch, isCached } of this.#read(snapshot, candidates, { predicate }, columns, signal)) {
      yield isCached ? copyBatch(batch) : batch;
    }
  }

  /** Tells by partition values and statistics alone whether a file may hold a row that satisfies the read. */
  mightHold(snapshot: Snapshot, read: RowRead): (file: AddFile) => boolean {
    const pruner = new Pruner(snapshot, read);
    return (file) => pruner.forFile({ file }) !== undefined;
  }

  deletedRows(file: AddFile, { signal }: RequestOptions = {}): Promise<Uint32Array> {
    return this.#fetcher(signal).deletedRows(file);
  }

  /** Deleted rows count too. */
  rowCount(file: AddFile, { signal }: RequestOptions = {}): Promise<number> {
    return this.#fetcher(signal)
      .rowCount(file)
      .catch((error) => this.#cache.fail(error));
  }

  livePositions(file: AddFile, { signal }: RequestOptions = {}): Promise<Uint32Array> {
    return this.#fetcher(signal)
      .livePositions(file)
      .catch((error) => this.#cache.fail(error));
  }

  /** Writes one file that holds a vector for each set of positions. `discard` takes its path. */
  async writeVectors(
    positions: Uint32Array[],
    { signal }: RequestOptions = {},
  ): Promise<{ path: string; vectors: DeletionVector[] }> {
    const { path, bytes, vectors } = await encodeVectorFile(positions, this.#runtime.uuid());
    const options: LocalPutOptions = { signal, isUnannounced: true };
    try {
      await this.#store.put(path, bytes, options);
    } catch (error) {
      await this.discard([path]);
      throw error;
    }
    for (const [index, vector] of vectors.entries()) this.#cache.keepPositions(vector, positions[index]);
    return { path, vectors };
  }

  writer(snapshot: Snapshot, options: WriterOptions = {}): RowWriter {
    const context = { snapshot, store: this.#store, runtime: this.#runtime, pool: this.#pool, cache: this.#cache };
    return new TableWriter(context, options);
  }

  /** Deletes files that were never committed. Never rejects: whatever is left is an orphan for vacuum. */
  async discard(logPaths: readonly string[]): Promise<void> {
    if (logPaths.length === 0) return;
    const remove = async () => this.#store.delete(logPaths.map((path) => toStorePath(path, this.#store.url)));
    await remove().catch(() => {});
  }

  async *#read(
    snapshot: Snapshot,
    candidates: Iterable<FileRows>,
    read: RowRead,
    columns: readonly string[],
    signal: AbortSignal | undefined,
  ): AsyncGenerator<GroupRows> {
    const own = followSignal(signal);
    let isComplete = false;
    try {
      const context = this.#readContext(snapshot, read, own.signal);
      for await (const group of new TableRead(context, await pruneFiles(context, candidates), columns).rowGroups()) {
        throwIfAborted(own.signal);
        if (group.positions.length > 0) yield group;
      }
      isComplete = true;
    } catch (error) {
      this.#cache.fail(error);
    } finally {
      // Stops what was started ahead of a failure, or of a consumer that left.
      if (!isComplete) own.abort();
      own.detach();
    }
  }

  #readContext(snapshot: Snapshot, read: RowRead, signal: AbortSignal): ReadContext {
    throwIfAborted(signal);
    const runner = new JobRunner(this.#pool, signal);
    return { snapshot, cache: this.#cache, fetcher: this.#fetcher(signal), runner, pruner: new Pruner(snapshot, read) };
  }

  #fetcher(signal: AbortSignal | undefined): Fetcher {
    return new Fetcher(this.#store, this.#cache, signal);
  }
}
