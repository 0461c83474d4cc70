import { type Batch, batchByteLength, sliceBatch } from '@deltawright/columnar';
import type { AddFile } from '@deltawright/core';
import { throwIfAborted } from '@deltawright/schema';
import { followSignal, handled, Limiter } from '../flow.ts';
import { JobRunner } from '../jobs/job-runner.ts';
import type { WorkerPool } from '../jobs/worker-pool.ts';
import type { RowWriter, WriterOptions, WrittenFile } from '../types.ts';
import { DataFile, type FileContext } from './data-file.ts';
import { FileLayout } from './file-layout.ts';
import { Partitioner, type PartitionPiece } from './partitioner.ts';
import { ENCODE_BYTES_PER_MS, PendingGroup, type Piece } from './row-groups.ts';

const MB = 2 ** 20;
export const DEFAULT_TARGET_FILE_SIZE = 128 * MB;
const GROUP_ROWS = 2 ** 17;
const GROUP_BYTES = 24 * MB;
const LEAST_GROUP_BYTES = MB / 4;
/** Rows that pack to almost nothing would otherwise never end a file, whose positions may have to fit in memory. */
const FILE_ROWS = 2 ** 24;
/** Rows waiting for their row group to fill, and files waiting for more rows. Past this, the largest are ended. */
const HELD_BYTES = 256 * MB;
/** Row groups between the start of their encoding and their file, for each thread that encodes. */
const ENCODING_BYTES_PER_THREAD = 32 * MB;
const MAX_ENCODING_GROUPS = 32;
/** Ended files on their way to the store. */
const UPLOADING_BYTES = 64 * MB;
const MAX_UPLOADS = 32;
/** A row group this small is cached as it is written, up to a total for one writer. */
const SEED_GROUP_BYTES = MB;
const SEED_TOTAL_BYTES = 8 * MB;
/** The objects around a column's values, which outweigh them when a batch is split many ways. */
const PIECE_BYTES_PER_COLUMN = 400;

/** A file ends with a row group, so it passes its target by up to one of them. */
function groupBytesFor(fileBytes: number): number {
  return Math.min(GROUP_BYTES, Math.max(fileBytes / 4, Math.min(fileBytes, LEAST_GROUP_BYTES)));
}

/** About how many rows of that size make a row group, in files of that size. */
export function rowsPerGroup(rowBytes: number, fileBytes: number): number {
  return Math.min(Math.ceil(groupBytesFor(fileBytes) / rowBytes), GROUP_ROWS);
}

interface Partition {
  readonly values: AddFile['partitionValues'];
  pending: PendingGroup;
  /** Steps that add to or end the file, one after another. Never rejects. */
  steps: Promise<void>;
  file?: DataFile;
  readonly written: Promise<WrittenFile>[];
}

type WriterContext = Pick<FileContext, 'snapshot' | 'store' | 'runtime' | 'cache'> & { readonly pool?: WorkerPool };

/** Rows go from a partition's pending row group to an encoder, then to its open file, then to the store. */
export class TableWriter implements RowWriter {
  readonly #context: FileContext;
  readonly #control: ReturnType<typeof followSignal>;
  readonly #runner: JobRunner;
  readonly #layout: FileLayout;
  readonly #partitioner: Partitioner;
  readonly #onFile: WriterOptions['onFile'];
  readonly #fileBytes: number;
  readonly #encodingBytes: number;
  readonly #encoding: Limiter;
  readonly #uploading = new Limiter(UPLOADING_BYTES);
  readonly #partitions = new Map<string, Partition>();
  readonly #background = new Set<Promise<void>>();
  readonly #paths: string[] = [];
  #calls: Promise<unknown> = Promise.resolve();
  #heldBytes = 0;
  #seedBytes: number;
  #isFinished = false;
  #failure?: { readonly error: unknown };

  constructor(
    { pool, ...context }: WriterContext,
    { signal, dataChange = true, changeData = false, targetFileSize, onFile }: WriterOptions,
  ) {
    this.#layout = new FileLayout(context.snapshot, changeData);
    this.#seedBytes = changeData ? 0 : SEED_TOTAL_BYTES;
    this.#control = followSignal(signal);
    this.#context = {
      ...context,
      dataChange,
      changeData,
      signal: this.#control.signal,
      onPut: (path, put) => {
        this.#paths.push(path);
        void this.#inBackground(put);
      },
    };
    this.#runner = new JobRunner(pool, this.#control.signal);
    this.#partitioner = new Partitioner(context.snapshot, this.#layout, this.#runner);
    this.#onFile = onFile;
    this.#fileBytes = targetFileSize ?? context.snapshot.properties.targetFileSize ?? DEFAULT_TARGET_FILE_SIZE;
    this.#encodingBytes = ENCODING_BYTES_PER_THREAD * (pool?.size ?? 1);
    this.#encoding = new Limiter(this.#encodingBytes);
  }

  write(batch: Batch, tags?: Int32Array): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isFinished) throw new RangeError('The writer has finished');
      if (tags && tags.length !== batch.length) throw new RangeError('Each row takes one tag');
      this.#runner.expect(batchByteLength(batch) / ENCODE_BYTES_PER_MS);
      for (let start = 0; start < batch.length; start += GROUP_ROWS) {
        const end = Math.min(start + GROUP_ROWS, batch.length);
        const rows = this.#layout.conform(sliceBatch(batch, start, end));
        await this.#place(await this.#partitioner.split({ batch: rows, tags: tags?.slice(start, end) }));
      }
    });
  }

  finish(): Promise<WrittenFile[]> {
    return this.#inTurn(async () => {
      this.#isFinished = true;
      await this.#place(await this.#partitioner.drain());
      for (const partition of this.#partitions.values()) await this.#end(partition);
      await this.#settled();
      this.#check();
      this.#control.detach();
      return Promise.all([...this.#partitions.values()].flatMap((partition) => partition.written));
    });
  }

  async abort(): Promise<void> {
    this.#control.abort();
    this.#control.detach();
    await this.#calls;
    await this.#settled();
    this.#partitions.clear();
    // Whatever cannot be deleted is an orphan for vacuum.
    if (this.#paths.length > 0) await this.#context.store.delete(this.#paths.splice(0)).catch(() => {});
  }

  async #place(pieces: readonly PartitionPiece[]): Promise<void> {
    for (const piece of pieces) {
      await this.#append(this.#partitionOf(piece.values), piece);
      if (this.#heldBytes > HELD_BYTES) await this.#makeRoom();
    }
  }

  #partitionOf(values: Partition['values']): Partition {
    const key = JSON.stringify(values);
    let partition = this.#partitions.get(key);
    if (!partition) {
      partition = { values, pending: new PendingGroup(), steps: Promise.resolve(), written: [] };
      this.#partitions.set(key, partition);
    }
    return partition;
  }

  async #append(partition: Partition, { batch, tags }: Piece): Promise<void> {
    const groupBytes = groupBytesFor(this.#fileBytes);
    const rowBytes = batchByteLength(batch) / batch.length;
    for (let start = 0; start < batch.length; ) {
      const { pending } = partition;
      const room = Math.min(GROUP_ROWS - pending.rowCount, Math.ceil((groupBytes - pending.bytes) / rowBytes));
      const end = Math.min(start + room, batch.length);
      const piece = end - start === batch.length ? batch : sliceBatch(batch, start, end);
      const bytes = batchByteLength(piece);
      const heldBytes = bytes + PIECE_BYTES_PER_COLUMN * piece.columns.size;
      pending.add({ batch: piece, tags: tags?.subarray(start, end) }, bytes, heldBytes);
      this.#heldBytes += heldBytes;
      start = end;
      pending.isFull = pending.rowCount === GROUP_ROWS || pending.bytes >= groupBytes;
      if (pending.isFull) await this.#flush(partition);
    }
  }

  /** Ends the files of the partitions that hold the most, which leaves the fewest files for the memory. */
  async #makeRoom(): Promise<void> {
    const holders = Array.from(this.#partitions.values(), (partition) => {
      return { partition, bytes: partition.pending.heldBytes + (partition.file?.heldBytes ?? 0) };
    });
    const ending: Promise<void>[] = [];
    let excess = this.#heldBytes - 0.75 * HELD_BYTES;
    for (const { partition, bytes } of holders.sort((a, b) => b.bytes - a.bytes)) {
      if (excess <= 0) break;
      excess -= bytes;
      await this.#end(partition);
      ending.push(partition.steps);
    }
    await Promise.all(ending);
  }

  /** Resolves when the pending rows are on their way to an encoder, which is where back-pressure is felt. */
  async #flush(partition: Partition): Promise<void> {
    const { pending } = partition;
    if (pending.rowCount === 0) return;
    partition.pending = new PendingGroup();
    this.#check();
    const weight = Math.max(pending.bytes, this.#encodingBytes / MAX_ENCODING_GROUPS);
    // Each thread can always have one row group to encode and one waiting.
    const release = await this.#encoding.acquire(Math.min(weight, ENCODING_BYTES_PER_THREAD / 2));
    this.#heldBytes -= pending.heldBytes;
    const withCopy = pending.bytes <= Math.min(SEED_GROUP_BYTES, this.#seedBytes);
    if (withCopy) this.#seedBytes -= pending.heldBytes;
    const { columns } = this.#layout;
    const encoding = handled(pending.encode(this.#layout, this.#runner, withCopy));
    this.#addStep(partition, async () => {
      try {
        const group = await encoding;
        this.#check();
        if (partition.file && partition.file.columns !== columns) await this.#closeFile(partition);
        partition.file ??= new DataFile(this.#context, partition.values, columns);
        const { file } = partition;
        const before = file.heldBytes;
        await file.add(group);
        this.#heldBytes += file.heldBytes - before;
        if (file.size >= this.#fileBytes || file.rowCount >= FILE_ROWS) await this.#closeFile(partition);
      } finally {
        release();
      }
    });
  }

  async #end(partition: Partition): Promise<void> {
    await this.#flush(partition);
    this.#addStep(partition, () => this.#closeFile(partition));
  }

  /** Resolves when the file's upload has been let begin, so that the next file is encoded meanwhile. */
  async #closeFile(partition: Partition): Promise<void> {
    const { file } = partition;
    if (!file) return;
    const release = await this.#uploading.acquire(Math.max(file.heldBytes, UPLOADING_BYTES / MAX_UPLOADS));
    partition.file = undefined;
    this.#heldBytes -= file.heldBytes;
    const written = file.close().finally(release);
    partition.written.push(written);
    void this.#inBackground(written.then(this.#onFile));
  }

  #addStep(partition: Partition, step: () => Promise<void>): void {
    partition.steps = this.#inBackground(partition.steps.then(step));
  }

  /** Runs the caller's calls one after another, even if they are not awaited. */
  #inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    const result = this.#calls.then(async () => {
      try {
        this.#check();
        return await call();
      } catch (error) {
        throw this.#fail(error);
      }
    });
    this.#calls = result.catch(() => {});
    return result;
  }

  /** The result never rejects: a failure is kept for the caller's next call. */
  #inBackground(work: Promise<unknown>): Promise<void> {
    const tracked: Promise<void> = work
      .catch((error) => this.#fail(error))
      .then(() => void this.#background.delete(tracked));
    this.#background.add(tracked);
    return tracked;
  }

  async #settled(): Promise<void> {
    while (this.#background.size > 0) await Promise.all(this.#background);
  }

  /** Stops all work. Returns the first failure, of which later ones are only effects. */
  #fail(error: unknown): unknown {
    this.#failure ??= { error };
    this.#control.abort();
    this.#control.detach();
    return this.#failure.error;
  }

  #check(): void {
    if (this.#failure) throw this.#failure.error;
    throwIfAborted(this.#control.signal);
  }
}
