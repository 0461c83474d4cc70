import { isHarmlessChange, type Snapshot } from '@deltawright/core';
import type { FixedFiles, WriteContext } from '@deltawright/rebase';
import { conformBatch, namesOf } from '../columns.ts';
import type { BatchSource } from '../source.ts';

/** A source that has gone straight into data files, which stand in for it however often the write runs again. */
export class UploadedRows {
  readonly #context: WriteContext;
  #snapshot: Snapshot;
  #fixed: FixedFiles;

  private constructor(context: WriteContext, snapshot: Snapshot, fixed: FixedFiles) {
    this.#context = context;
    this.#snapshot = snapshot;
    this.#fixed = fixed;
  }

  static async from(context: WriteContext, snapshot: Snapshot, source: BatchSource): Promise<UploadedRows> {
    const startedMs = context.now();
    const files = await context.writeFiles(snapshot, async (write) => {
      for await (const batch of source.read(snapshot, context.options.signal)) await write(batch);
    });
    return new UploadedRows(context, snapshot, { files, startedMs });
  }

  /** Files that are fit to commit on the snapshot. They are copied if the table has changed shape, or they are old. */
  async filesFor(snapshot: Snapshot): Promise<FixedFiles> {
    const context = this.#context;
    const earlier = this.#snapshot;
    if (isHarmlessChange(earlier, snapshot) && !context.mayBeVacuumed(this.#fixed.startedMs, snapshot))
      return this.#fixed;
    const startedMs = context.now();
    const stored = context.files.readRows(earlier, this.#fixed.files, namesOf(earlier.schema.fields), context.request);
    const files = await context.writeFiles(snapshot, async (write) => {
      for await (const { batch } of stored) await write(conformBatch(batch, earlier, snapshot));
    });
    this.#snapshot = snapshot;
    this.#fixed = { files, startedMs };
    return this.#fixed;
  }
}
