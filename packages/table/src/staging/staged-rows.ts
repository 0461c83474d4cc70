import { type AddFile, formatDuration, type Snapshot, toStorePath } from '@deltawright/core';
import type { WrittenFile } from '@deltawright/files';
import type { FixedFiles, WriteContext } from '@deltawright/rebase';
import { DeltaError, hasCode, InvalidValueError } from '@deltawright/schema';
import { type ObjectStore, type RequestOptions, StorageError } from '@deltawright/storage';
import pMap from 'p-map';
import { UploadedRows } from '../operations/uploaded-rows.ts';
import { type Manifest, readManifest } from './manifest.ts';

/** How far the clock of the machine that staged may be from ours. S3 and Azure allow each client 15 minutes. */
const CLOCK_SKEW_MS = 30 * 60_000;
const PARALLEL_CHECKS = 4;

/** The files of one receipt, on their way into a commit. They are never deleted: a rival may be publishing them. */
export class StagedRows {
  readonly #id: string;
  readonly #manifest: Manifest;
  readonly #context: WriteContext;
  readonly #uploaded: UploadedRows;

  private constructor(context: WriteContext, id: string, manifest: Manifest, nowMs: number) {
    const { snapshot, files, startedMs } = manifest;
    // A clock that is further ahead says nothing of the files' age, so they count as old.
    const earliestMs = startedMs - CLOCK_SKEW_MS > context.now() ? -Infinity : startedMs - CLOCK_SKEW_MS;
    this.#id = id;
    this.#manifest = manifest;
    this.#context = context;
    this.#uploaded = new UploadedRows(context, snapshot, { files, startedMs: earliestMs }, nowMs);
  }

  static async load(context: WriteContext, store: ObjectStore, id: string, nowMs: number): Promise<StagedRows> {
    const manifest = await namingReceipt(id, () => readManifest(store, id, context.request));
    const rows = new StagedRows(context, id, manifest, nowMs);
    await rows.checkStored(store);
    return rows;
  }

  async checkStored(store: ObjectStore): Promise<void> {
    const check = ({ file }: WrittenFile) => checkFile(store, file, this.#context.request);
    await namingReceipt(this.#id, () => pMap(this.#manifest.files, check, { concurrency: PARALLEL_CHECKS }));
  }

  /** The staged files or, if they are old or the table has changed shape, checked copies of them. */
  async filesFor(snapshot: Snapshot): Promise<FixedFiles> {
    this.#checkSameTable(snapshot);
    this.#checkRemembered(snapshot);
    return namingReceipt(this.#id, () => this.#uploaded.filesFor(snapshot));
  }

  #checkSameTable({ metadata }: Snapshot): void {
    const staged = this.#manifest.snapshot.metadata;
    if (staged.id === metadata.id && staged.createdTime === metadata.createdTime) return;
    throw new DeltaError(
      'DELTA_METADATA_CHANGED',
      `The table was replaced after the receipt ${this.#id} was staged. Nothing was committed. Stage its rows again.`,
    );
  }

  /** A table that forgets txn actions may have forgotten that it holds these rows. The other half is for clock skew. */
  #checkRemembered(snapshot: Snapshot): void {
    const { snapshot: staged, startedMs } = this.#manifest;
    const memoryMs = Math.min(...[staged, snapshot].map((each) => each.properties.transactionRetentionMs ?? Infinity));
    if (Math.abs(this.#context.now() - startedMs) < memoryMs / 2) return;
    throw new DeltaError(
      'DELTA_LIMIT_EXCEEDED',
      `The receipt ${this.#id} is older than half of delta.setTransactionRetentionDuration (${formatDuration(memoryMs)}), ` +
        'so the table may not know whether it was published. Nothing was committed. If its rows are missing, stage them again.',
    );
  }
}

/** Asks for the file's last byte and the one after, which shows its size too. */
async function checkFile(store: ObjectStore, { path, size }: AddFile, request: RequestOptions): Promise<void> {
  const range = { start: size - 1, end: size + 1 };
  const end = await store.get(toStorePath(path, store.url), { range, ...request });
  if (end.length === 1) return;
  throw new DeltaError(
    'DELTA_CORRUPT_TABLE',
    `The staged file ${path} is not ${size} bytes long. Stage its rows again.`,
  );
}

/** The caller must learn which of its receipts is at fault. */
async function namingReceipt<T>(id: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const advice = `Leave the receipt ${id} out, and stage its rows again.`;
    if (hasCode(cause, 'DELTA_OBJECT_NOT_FOUND')) {
      const message = `${cause.message} Vacuum may have deleted it. Nothing was committed. ${advice}`;
      throw new StorageError('DELTA_OBJECT_NOT_FOUND', message, { cause });
    }
    if (cause instanceof InvalidValueError) {
      const { column, expected, value } = cause;
      throw new InvalidValueError({ column, expected, value, reason: `The table changed after staging. ${advice}` });
    }
    if (hasCode(cause, 'DELTA_SCHEMA_MISMATCH'))
      throw new DeltaError(cause.code, `${cause.message} ${advice}`, { cause });
    throw cause;
  }
}
