import type { Batch } from '@deltawright/columnar';
import { type Action, type DeletionVector, pathKey, type Snapshot } from '@deltawright/core';
import type { RowWriter, TableFiles, WriterOptions, WrittenFile } from '@deltawright/files';
import type { DeltaLog } from '@deltawright/log';
import type { Runtime } from '@deltawright/schema';
import type { CommitOptions, IsolationLevel, WriteEvent } from './options.ts';
import type { Pacer } from './pacer.ts';

/** What all operations through one handle share. */
export interface TableAccess {
  readonly log: DeltaLog;
  readonly files: TableFiles;
  readonly runtime: Runtime;
  readonly pacer: Pacer;
}

export type WriteRows = (batch: Batch, tags?: Int32Array) => Promise<void>;

type FileOptions = Pick<WriterOptions, 'dataChange' | 'targetFileSize' | 'changeData'>;

/** A table may keep files for no time at all, and no write could be younger than that. */
const LEAST_UPLOAD_LIFE_MS = 3_600_000;

/** One write's options and uploads. Every file goes through it, so that it can remove those that no commit names. */
export class WriteContext {
  readonly table: TableAccess;
  readonly options: CommitOptions;
  readonly #uploading = new Set<Promise<unknown>>();
  /** Log paths, by the key under which an action names the file. */
  readonly #uploaded = new Map<string, string>();
  #rowsWritten = 0;
  #filesWritten = 0;

  constructor(table: TableAccess, options: CommitOptions) {
    this.table = table;
    this.options = options;
  }

  get files(): TableFiles {
    return this.table.files;
  }

  /** The options of a read that this write makes. */
  get request(): { readonly signal?: AbortSignal } {
    return { signal: this.options.signal };
  }

  get failsOnConflict(): boolean {
    return this.options.onConflict === 'fail';
  }

  now(): number {
    return this.table.runtime.now();
  }

  isolationLevel(snapshot: Snapshot): IsolationLevel {
    return this.options.isolationLevel ?? snapshot.properties.isolationLevel;
  }

  /** Whether VACUUM may by now have taken files uploaded at that time for orphans. */
  mayBeVacuumed(uploadedMs: number, snapshot: Snapshot): boolean {
    return this.now() - uploadedMs > Math.max(snapshot.properties.deletedFileRetentionMs, LEAST_UPLOAD_LIFE_MS);
  }

  /** A listener must not be able to fail a write that has won, so what it throws is only a warning. */
  emit(event: WriteEvent): void {
    const { onEvent } = this.options;
    if (!onEvent) return;
    new Promise((resolve) => resolve(onEvent(event))).catch((error) => {
      process.emitWarning(`An onEvent listener threw: ${String(error)}`, 'DeltawrightWarning');
    });
  }

  /** Writes the rows that `produce` gives to new data files. */
  writeFiles(
    snapshot: Snapshot,
    produce: (write: WriteRows) => Promise<void>,
    options: FileOptions = {},
  ): Promise<WrittenFile[]> {
    const onFile = options.changeData ? undefined : (file: WrittenFile) => this.#report(file);
    const writer = this.files.writer(snapshot, { ...options, ...this.request, onFile });
    return this.#track(this.#writeThrough(writer, produce));
  }

  /** Writes one file that holds all the vectors. */
  async writeVectors(positions: Uint32Array[]): Promise<DeletionVector[]> {
    if (positions.length === 0) return [];
    const upload = this.files.writeVectors(positions, this.request).then(({ path, vectors }) => {
      this.#uploaded.set(vectors[0].pathOrInlineDv, path);
      return vectors;
    });
    return this.#track(upload);
  }

  /** Spares the files that the actions name, because they are in the table or may be. */
  keep(actions: readonly Action[]): void {
    for (const action of actions) {
      if ('cdc' in action) this.#uploaded.delete(pathKey(action.cdc));
      if (!('add' in action)) continue;
      this.#uploaded.delete(pathKey(action.add));
      if (action.add.deletionVector) this.#uploaded.delete(action.add.deletionVector.pathOrInlineDv);
    }
  }

  /** Deletes every upload that was not kept. Never rejects. */
  async discardUploads(): Promise<void> {
    while (this.#uploading.size > 0) await Promise.allSettled(this.#uploading);
    const paths = [...this.#uploaded.values()];
    this.#uploaded.clear();
    if (paths.length > 0) await this.files.discard(paths);
  }

  async #writeThrough(writer: RowWriter, produce: (write: WriteRows) => Promise<void>): Promise<WrittenFile[]> {
    try {
      await produce((batch, tags) => writer.write(batch, tags));
      const written = await writer.finish();
      for (const { file } of written) this.#uploaded.set(pathKey(file), file.path);
      return written;
    } catch (error) {
      await writer.abort();
      throw error;
    }
  }

  #track<T>(upload: Promise<T>): Promise<T> {
    const forget = () => this.#uploading.delete(upload);
    this.#uploading.add(upload);
    upload.then(forget, forget);
    return upload;
  }

  #report({ rowCount }: WrittenFile): void {
    this.#rowsWritten += rowCount;
    this.emit({ type: 'progress', rowsWritten: this.#rowsWritten, filesWritten: ++this.#filesWritten });
  }
}
