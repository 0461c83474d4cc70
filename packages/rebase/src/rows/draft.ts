import { type Action, type Commit, differenceOf, pathKey, removalOf, type Snapshot } from '@deltawright/core';
import type { FileRows, RowRead } from '@deltawright/files';
import { hasCode } from '@deltawright/schema';
import { NO_ROWS, type RowCounts } from '../options.ts';
import type { PendingChange, Rebased, StagedChange } from '../pending-change.ts';
import { type FileChange, Winners } from '../winners.ts';
import type { WriteContext } from '../write-context.ts';
import { writeChangeFiles } from './change-feed.ts';
import { allRows, findRows } from './find.ts';
import { DELETED, hitsOf, splitAt } from './hits.ts';
import { Ledger } from './ledger.ts';
import { RowTracker } from './row-tracker.ts';
import { Staging } from './staging.ts';

/**
 * Several reads and changes that commit as one. Each sees the earlier ones, through a private snapshot. Nothing is
 * known of how its writes depend on its reads, so a true conflict runs it again whole.
 */
export class Draft implements PendingChange {
  readonly startedMs: number;
  readonly #context: WriteContext;
  readonly #base: Snapshot;
  readonly #reads: RowRead[] = [];
  readonly #steps: (Commit & { readonly changes: readonly FileChange[] })[] = [];
  #view: Snapshot;
  #counts = NO_ROWS;
  #changeFiles?: Action[];
  /** Made on the first lost race: until then, the steps' own actions serve. */
  #rebasing?: { tracker: RowTracker; staging: Staging };

  constructor(context: WriteContext, base: Snapshot) {
    this.startedMs = context.now();
    this.#context = context;
    this.#base = base;
    this.#view = base;
  }

  /** The table as it would be if the draft committed now. */
  get view(): Snapshot {
    return this.#view;
  }

  get isBlindAppend(): boolean {
    return this.#reads.length === 0;
  }

  noteRead(read: RowRead): void {
    this.#reads.push(read);
  }

  /** Takes in a change that was computed on `view`. */
  async add(change: PendingChange): Promise<RowCounts> {
    const { actions, counts } = await change.stage(this.#view);
    const before = this.#view;
    const commit = { version: before.version + 1, actions };
    this.#view = before.apply([commit]);
    this.#steps.push({ ...commit, changes: new Winners(before, this.#view, [commit]).changes });
    this.#counts = {
      rowsInserted: this.#counts.rowsInserted + counts.rowsInserted,
      rowsUpdated: this.#counts.rowsUpdated + counts.rowsUpdated,
      rowsDeleted: this.#counts.rowsDeleted + counts.rowsDeleted,
    };
    return counts;
  }

  async stage(snapshot: Snapshot): Promise<StagedChange> {
    const actions = (await this.#rebasing?.staging.actions(snapshot)) ?? this.#netActions();
    this.#changeFiles ??= await this.#writeChangeFiles();
    return { actions: [...actions, ...this.#changeFiles], counts: this.#counts };
  }

  async rebase(winners: Winners): Promise<Rebased | 'run-again'> {
    try {
      this.#rebasing ??= await this.#openLedger();
    } catch (error) {
      // A later read never saw the rows that an earlier step deleted, and may fail on them.
      if (hasCode(error, 'DELTA_EVALUATION_FAILED')) return 'run-again';
      throw error;
    }
    const caughtUp = await this.#rebasing.tracker.catchUp(winners);
    if (caughtUp === 'run-again' || caughtUp.left.length + caughtUp.arrived.length > 0) return 'run-again';
    return { rowsRelocated: caughtUp.rowsRelocated, rowsRedone: 0 };
  }

  #netChanges() {
    return new Winners(this.#base, this.#view, this.#steps).changes;
  }

  #netActions(): Action[] {
    const removal = { nowMs: this.#context.now(), dataChange: true };
    return this.#netChanges().flatMap(({ before, after }) => [
      ...(before ? [{ remove: removalOf(before, removal) }] : []),
      ...(after ? [{ add: after }] : []),
    ]);
  }

  /** The base's rows that the draft deletes, and the new files. */
  async #netRows(): Promise<{ deleted: Required<FileRows>[]; added: FileRows[] }> {
    const { files, request } = this.#context;
    const deleted: Required<FileRows>[] = [];
    const added: FileRows[] = [];
    for (const { before, after } of this.#netChanges()) {
      if (before) {
        const live = await files.livePositions(before, request);
        deleted.push({
          file: before,
          positions: after ? differenceOf(live, await files.livePositions(after, request)) : live,
        });
      } else if (after) added.push({ file: after });
    }
    return { deleted, added };
  }

  /** The steps' own feeds, unless a step changed a row that an earlier one wrote: then only the net effect is true. */
  async #writeChangeFiles(): Promise<Action[]> {
    const ofSteps = this.#steps.flatMap(({ actions }) => actions.filter((action) => 'cdc' in action));
    if (ofSteps.length === 0) return [];
    const changesOwnFile = ({ key, before }: FileChange) => before !== undefined && !this.#base.files.has(key);
    if (this.#steps.some((step) => step.changes.some(changesOwnFile))) {
      const { deleted, added } = await this.#netRows();
      return writeChangeFiles(this.#context, this.#base, { delete: deleted, insert: added });
    }
    const ofWholeFiles = this.#steps.filter(({ actions }) => !actions.some((action) => 'cdc' in action));
    const changes = ofWholeFiles.flatMap((step) => step.changes);
    const whole = {
      delete: changes.flatMap(({ before }) => (before ? [{ file: before }] : [])),
      insert: changes.flatMap(({ after }) => (after ? [{ file: after }] : [])),
    };
    return [...ofSteps, ...(await writeChangeFiles(this.#context, this.#base, whole))];
  }

  async #openLedger(): Promise<{ tracker: RowTracker; staging: Staging }> {
    const context = this.#context;
    const ledger = new Ledger();
    const { deleted: deletions, added } = await this.#netRows();
    for (const { file } of added)
      ledger.addOutputs([{ file, rowCount: await context.files.rowCount(file, context.request) }]);
    for (const { file, positions } of deletions) {
      const hits = await hitsOf(context, { file, count: positions.length, positions });
      ledger.record({ ...hits, effects: hits.effects.fill(DELETED) });
    }
    for (const match of await findRows(context, this.#base, allRows(this.#base), this.#reads)) {
      const deleted = ledger.matched.get(pathKey(match.file))?.positions ?? new Uint32Array(0);
      ledger.record(splitAt(await hitsOf(context, { ...match, keyIds: undefined }), deleted)[1]);
    }
    const tracker = new RowTracker(context, ledger, { reads: this.#reads, keyCount: 0 });
    return { tracker, staging: new Staging(context, ledger) };
  }
}
