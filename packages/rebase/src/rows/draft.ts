import { type Action, differenceOf, pathKey, removalOf, type Snapshot } from '@deltawright/core';
import type { RowRead } from '@deltawright/files';
import { hasCode } from '@deltawright/schema';
import { NO_ROWS, type RowCounts } from '../options.ts';
import type { PendingChange, Rebased, StagedChange } from '../pending-change.ts';
import { Winners } from '../winners.ts';
import type { WriteContext } from '../write-context.ts';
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
  readonly #steps: Action[][] = [];
  #view: Snapshot;
  #counts = NO_ROWS;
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
    this.#steps.push([...actions]);
    this.#view = this.#view.apply([{ version: this.#view.version + 1, actions: [...actions] }]);
    this.#counts = {
      rowsInserted: this.#counts.rowsInserted + counts.rowsInserted,
      rowsUpdated: this.#counts.rowsUpdated + counts.rowsUpdated,
      rowsDeleted: this.#counts.rowsDeleted + counts.rowsDeleted,
    };
    return counts;
  }

  async stage(snapshot: Snapshot): Promise<StagedChange> {
    const actions = (await this.#rebasing?.staging.actions(snapshot)) ?? this.#netActions();
    return { actions, counts: this.#counts };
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
    const commits = this.#steps.map((actions, index) => ({ version: this.#base.version + 1 + index, actions }));
    return new Winners(this.#base, this.#view, commits).changes;
  }

  #netActions(): Action[] {
    const removal = { nowMs: this.#context.now(), dataChange: true };
    return this.#netChanges().flatMap(({ before, after }) => [
      ...(before ? [{ remove: removalOf(before, removal) }] : []),
      ...(after ? [{ add: after }] : []),
    ]);
  }

  async #openLedger(): Promise<{ tracker: RowTracker; staging: Staging }> {
    const context = this.#context;
    const { files, request } = context;
    const ledger = new Ledger();
    for (const { before, after } of this.#netChanges()) {
      if (!before) {
        if (after) ledger.addOutputs([{ file: after, rowCount: await files.rowCount(after, request) }]);
        continue;
      }
      const live = await files.livePositions(before, request);
      const positions = after ? differenceOf(live, await files.livePositions(after, request)) : live;
      const hits = await hitsOf(context, { file: before, count: positions.length, positions });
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
