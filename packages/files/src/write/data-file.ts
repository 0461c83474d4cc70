import { type Batch, columnOf, type EncodedRowGroup, ParquetAssembler, parseFooter } from '@deltawright/columnar';
import { type AddFile, formatStatistics, partitionFolder, type Snapshot, toLogPath } from '@deltawright/core';
import type { Runtime } from '@deltawright/schema';
import type { ObjectStore } from '@deltawright/storage';
import { type FileCache, SMALL_FILE_BYTES } from '../file-cache.ts';
import type { StoredColumn } from '../stored-columns.ts';
import type { WrittenFile } from '../types.ts';
import { joinTags, type TaggedRows } from './tags.ts';
import { STREAM_BYTES, Upload } from './upload.ts';

export interface FileContext {
  readonly snapshot: Snapshot;
  readonly store: ObjectStore;
  readonly runtime: Runtime;
  readonly cache: FileCache;
  readonly signal: AbortSignal;
  readonly dataChange: boolean;
  readonly changeData: boolean;
  /** Told of each put as it begins. */
  onPut(path: string, put: Promise<void>): void;
}

export interface RowGroup {
  /** Its columns, in one or more shares. */
  readonly encoded: readonly EncodedRowGroup[];
  readonly rows: readonly TaggedRows[];
  /** A private copy of a small group's rows, for the cache. */
  readonly copy?: Batch;
}

/** One Parquet file being written. */
export class DataFile {
  readonly columns: readonly StoredColumn[];
  rowCount = 0;
  readonly #context: FileContext;
  readonly #partitionValues: AddFile['partitionValues'];
  readonly #path: string;
  readonly #assembler: ParquetAssembler;
  readonly #upload: Upload;
  readonly #rows: TaggedRows[] = [];
  /** Only of a file that has one row group. */
  #copy?: Batch;

  constructor(context: FileContext, partitionValues: AddFile['partitionValues'], columns: readonly StoredColumn[]) {
    const { snapshot, store, runtime, signal, changeData } = context;
    const folder = partitionFolder(snapshot, partitionValues);
    const prefix = changeData ? `_change_data/${folder}cdc` : `${folder}part`;
    this.columns = columns;
    this.#context = context;
    this.#partitionValues = partitionValues;
    this.#path = `${prefix}-${runtime.uuid()}.${snapshot.properties.codec}.parquet`;
    this.#assembler = new ParquetAssembler(columns.map((each) => each.physical));
    this.#upload = new Upload(store, this.#path, signal, (put) => context.onPut(this.#path, put));
  }

  get size(): number {
    return this.#upload.size;
  }

  /** The memory that closing the file would free. */
  get heldBytes(): number {
    return Math.min(this.size, STREAM_BYTES);
  }

  add({ encoded, rows, copy }: RowGroup): Promise<void> {
    this.#copy = this.#rows.length === 0 ? copy : undefined;
    this.rowCount += encoded[0].rowCount;
    for (const each of rows) this.#rows.push(each);
    return this.#upload.write(this.#assembler.add(...encoded));
  }

  async close(): Promise<WrittenFile> {
    const { snapshot, runtime, cache, dataChange, changeData } = this.#context;
    const { bytes: footer, size, stats } = this.#assembler.finish();
    const bytes = await this.#upload.end(footer);
    const file: AddFile = {
      path: toLogPath(this.#path),
      partitionValues: this.#partitionValues,
      size,
      modificationTime: runtime.now(),
      dataChange,
      stats: changeData ? undefined : formatStatistics(stats, snapshot),
    };
    if (bytes && size <= SMALL_FILE_BYTES) cache.keepBytes(file, bytes);
    else cache.keepFooter(file, parseFooter(footer, file.path));
    const copy = this.#copy;
    if (copy) for (const each of this.columns) cache.keepColumn(file, 0, each, columnOf(copy, each.logical.name));
    return { file, rowCount: stats.rowCount, tags: joinTags(this.#rows) };
  }
}
