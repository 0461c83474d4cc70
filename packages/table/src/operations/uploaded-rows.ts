import { isHarmlessChange, type Snapshot } from '@deltawright/core';
import { type FixedFiles, MetadataChangedError, type WriteContext } from '@deltawright/rebase';
import { conformBatch, namesOf } from '../columns.ts';
import { RowRules } from '../rules/row-rules.ts';
import type { BatchSource, SourceRules } from '../source.ts';

/** The rules for a source whose every row is inserted. */
export function insertRules(snapshot: Snapshot, nowMs: number): SourceRules {
  const rules = new RowRules(snapshot, nowMs);
  return {
    fields: snapshot.schema.fields,
    extraFields: 'refuse',
    // Where the table supplies a value, only the rules can tell whether a row may do without one.
    omitted: rules.supplied.size > 0 ? 'keep' : 'null',
    screen: (batch) => rules.screen(batch, 'insert'),
  };
}

/** A source that has gone straight into data files, which stand in for it however often the write runs again. */
export class UploadedRows {
  readonly #context: WriteContext;
  readonly #nowMs: number;
  #snapshot: Snapshot;
  #fixed: FixedFiles;

  /** The files must have been written under `snapshot`. */
  constructor(context: WriteContext, snapshot: Snapshot, fixed: FixedFiles, nowMs: number) {
    this.#context = context;
    this.#nowMs = nowMs;
    this.#snapshot = snapshot;
    this.#fixed = fixed;
  }

  static async from(
    context: WriteContext,
    snapshot: Snapshot,
    source: BatchSource,
    nowMs: number,
  ): Promise<UploadedRows> {
    const startedMs = context.now();
    const rules = new RowRules(snapshot, nowMs);
    const files = await context.writeFiles(snapshot, async (write) => {
      for await (const batch of source.read(snapshot, context.options.signal)) {
        await write(await rules.enforce(context, batch, 'insert'));
      }
    });
    return new UploadedRows(context, snapshot, { files, startedMs }, nowMs);
  }

  /** Files that are fit to commit on the snapshot. They are copied if the table has changed shape, or they are old. */
  async filesFor(snapshot: Snapshot): Promise<FixedFiles> {
    const context = this.#context;
    const earlier = this.#snapshot;
    const isFit = isHarmlessChange(earlier, snapshot) && !context.mayBeVacuumed(this.#fixed.startedMs, snapshot);
    if (isFit) return this.#fixed;

    const rules = new RowRules(snapshot, this.#nowMs);
    const isReplaced =
      earlier.metadata.id !== snapshot.metadata.id || earlier.metadata.createdTime !== snapshot.metadata.createdTime;
    // The files hold identity values that the new table has not reserved.
    if (isReplaced && rules.identities.size > 0) throw new MetadataChangedError({ winningVersion: snapshot.version });
    const startedMs = context.now();
    const stored = context.files.readRows(earlier, this.#fixed.files, namesOf(earlier.schema.fields), context.request);
    const files = await context.writeFiles(snapshot, async (write) => {
      for await (const { batch } of stored)
        await write(await rules.enforce(context, conformBatch(batch, earlier, snapshot), 'update'));
    });
    this.#snapshot = snapshot;
    this.#fixed = { files, startedMs };
    return this.#fixed;
  }
}
