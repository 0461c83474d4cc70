import { rowsWhere } from '@deltawright/columnar';
import {
  type Action,
  type AddFile,
  complementOf,
  differenceOf,
  pathKey,
  removalOf,
  type Snapshot,
  vectorId,
} from '@deltawright/core';
import type { WrittenFile } from '@deltawright/files';
import pMap from 'p-map';
import { ConcurrentDeleteDeleteError, conflictWith } from './errors.ts';
import { NO_ROWS } from './options.ts';
import { KEPT_WHOLE, type PendingChange, type Rebased, type StagedChange } from './pending-change.ts';
import { FILES_AT_ONCE } from './rows/hits.ts';
import { maskFiles } from './rows/staging.ts';
import type { Winners } from './winners.ts';
import type { WriteContext } from './write-context.ts';

/**
 * Files of one partition that were rewritten together. Number the inputs' live rows in order, from 0: an output's
 * tags are those numbers. Outputs without tags hold the rows in that same order.
 */
export interface Bin {
  readonly inputs: readonly AddFile[];
  readonly outputs: readonly WrittenFile[];
}

interface BinState extends Bin {
  /** The inputs as the change's snapshot has them. One that a winner has taken is no longer the bin's concern. */
  readonly current: readonly (AddFile | undefined)[];
  /** For each input, the numbers of the rows that winners have taken from it since. */
  readonly deleted: readonly Uint32Array[];
}

/** The pending change of an operation that moves rows and changes none. It carries the winners' deletes over. */
export class Rearrangement implements PendingChange {
  readonly isBlindAppend = false;
  readonly startedMs: number;
  readonly #context: WriteContext;
  readonly #adds = new WeakMap<BinState, AddFile[]>();
  readonly #mustFinish: boolean;
  #bins: BinState[];

  /** With `mustFinish`, the operation runs again rather than leave a file that it chose as it is. */
  constructor(context: WriteContext, bins: readonly Bin[], startedMs: number, mustFinish: boolean) {
    this.#mustFinish = mustFinish;
    this.startedMs = startedMs;
    this.#context = context;
    this.#bins = bins.map((bin) => ({ ...bin, current: bin.inputs, deleted: [] }));
  }

  async stage(): Promise<StagedChange> {
    const stale = this.#bins.filter((bin) => !this.#adds.has(bin));
    const masked = await maskFiles(this.#context, stale.flatMap(maskingsOf), false);
    for (const bin of stale) this.#adds.set(bin, masked.splice(0, bin.outputs.length).flat());
    const removal = { nowMs: this.#context.now(), dataChange: false };
    const actions = this.#bins.flatMap((bin): Action[] => [
      ...held(bin).map((file) => ({ remove: removalOf(file, removal) })),
      ...(this.#adds.get(bin) as AddFile[]).map((add) => ({ add })),
    ]);
    return { actions, counts: NO_ROWS };
  }

  async rebase(winners: Winners): Promise<Rebased | 'run-again'> {
    const { after } = winners;
    const hasChanged = (file: AddFile) => {
      const now = after.files.get(pathKey(file));
      return !now || vectorId(now) !== vectorId(file);
    };
    if (this.#context.failsOnConflict && !after.properties.deletionVectors) {
      const changed = this.#bins.flatMap(held).find(hasChanged);
      if (changed) throw new ConcurrentDeleteDeleteError(conflictWith(winners.responsibleFor(changed)));
    }
    const bins = await pMap(this.#bins, (bin) => (held(bin).some(hasChanged) ? this.#carry(bin, after) : bin), {
      concurrency: FILES_AT_ONCE,
    });
    const isStillThere = (file: AddFile) => after.files.has(pathKey(file));
    const isUnfinished = (bin: BinState, index: number) => !bins[index] && held(bin).some(isStillThere);
    if (this.#mustFinish && this.#bins.some(isUnfinished)) return 'run-again';
    this.#bins = bins.filter((bin) => bin !== undefined);
    return KEPT_WHOLE;
  }

  /**
   * Undefined if the bin must be dropped: an input has rows that the outputs lack, or half of its rows were in inputs
   * that are gone. Fewer are masked like deleted rows, as an upsert often takes the last row of a small file.
   */
  async #carry(bin: BinState, snapshot: Snapshot): Promise<BinState | undefined> {
    if (!snapshot.properties.deletionVectors) return undefined;
    const { files, request } = this.#context;
    const current = bin.current.map((file) => file && snapshot.files.get(pathKey(file)));
    const states = await pMap(
      bin.inputs,
      (input, index) =>
        Promise.all([
          files.deletedRows(input, request),
          current[index] && files.deletedRows(current[index], request),
          files.rowCount(input, request),
        ]),
      { concurrency: FILES_AT_ONCE },
    );
    const deleted: Uint32Array[] = [];
    let firstRow = 0;
    let rowsGone = 0;
    for (const [was, is, rowCount] of states) {
      if (is && differenceOf(was, is).length > 0) return undefined;
      const lost = is ? differenceOf(is, was) : complementOf(was, rowCount);
      deleted.push(numberAmongLive(lost, was, firstRow));
      if (!is) rowsGone += lost.length;
      firstRow += rowCount - was.length;
    }
    return 2 * rowsGone >= firstRow && rowsGone > 0 ? undefined : { ...bin, current, deleted };
  }
}

function held({ current }: BinState): AddFile[] {
  return current.filter((file) => file !== undefined);
}

/** Turns positions into row numbers, which skip the rows that were deleted already and start at `firstRow`. */
function numberAmongLive(positions: Uint32Array, deleted: Uint32Array, firstRow: number): Uint32Array {
  let skipped = 0;
  return positions.map((position) => {
    while (skipped < deleted.length && deleted[skipped] < position) skipped++;
    return firstRow + position - skipped;
  });
}

function maskingsOf({ outputs, deleted }: BinState) {
  const hasLostRows = deleted.some((rows) => rows.length > 0);
  const flagged = new Uint8Array(hasLostRows ? outputs.reduce((total, { rowCount }) => total + rowCount, 0) : 0);
  for (const rows of deleted) for (const row of rows) flagged[row] = 1;
  let firstRow = 0;
  return outputs.map(({ file, rowCount, tags }) => {
    const start = firstRow;
    firstRow += rowCount;
    const isDeleted = (position: number) => flagged[tags ? tags[position] : start + position] === 1;
    return { file, rowCount, deleted: rowsWhere(hasLostRows ? rowCount : 0, isDeleted) };
  });
}
