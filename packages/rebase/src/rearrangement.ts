import { rowsWhere } from '@deltawright/columnar';
import {
  type Action,
  type AddFile,
  differenceOf,
  pathKey,
  removalOf,
  type Snapshot,
  unionOf,
  vectorId,
} from '@deltawright/core';
import type { WrittenFile } from '@deltawright/files';
import pMap from 'p-map';
import { ConcurrentDeleteDeleteError, conflictWith } from './errors.ts';
import { NO_ROWS } from './options.ts';
import type { PendingChange, Rebased, StagedChange } from './pending-change.ts';
import { FILES_AT_ONCE, maskFiles } from './rows/staging.ts';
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
  /** The inputs as the change's snapshot has them. */
  readonly current: readonly AddFile[];
  /** The numbers of the rows that winners have deleted since. */
  readonly deleted: Uint32Array;
}

/** The pending change of an operation that moves rows and changes none. It carries the winners' deletes over. */
export class Rearrangement implements PendingChange {
  readonly isBlindAppend = false;
  readonly startedMs: number;
  readonly #context: WriteContext;
  readonly #adds = new WeakMap<BinState, AddFile[]>();
  #bins: BinState[];

  constructor(context: WriteContext, bins: readonly Bin[], startedMs: number) {
    this.startedMs = startedMs;
    this.#context = context;
    this.#bins = bins.map((bin) => ({ ...bin, current: bin.inputs, deleted: new Uint32Array(0) }));
  }

  async stage(): Promise<StagedChange> {
    const stale = this.#bins.filter((bin) => !this.#adds.has(bin));
    const masked = await maskFiles(this.#context, stale.flatMap(maskingsOf), false);
    for (const bin of stale) this.#adds.set(bin, masked.splice(0, bin.outputs.length).flat());
    const removal = { nowMs: this.#context.now(), dataChange: false };
    const actions = this.#bins.flatMap((bin): Action[] => [
      ...bin.current.map((file) => ({ remove: removalOf(file, removal) })),
      ...(this.#adds.get(bin) as AddFile[]).map((add) => ({ add })),
    ]);
    return { actions, counts: NO_ROWS };
  }

  async rebase(winners: Winners): Promise<Rebased> {
    const { after } = winners;
    const hasChanged = (file: AddFile) => {
      const now = after.files.get(pathKey(file));
      return !now || vectorId(now) !== vectorId(file);
    };
    if (this.#context.failsOnConflict && !after.properties.deletionVectors) {
      const changed = this.#bins.flatMap((bin) => bin.current).find(hasChanged);
      if (changed) throw new ConcurrentDeleteDeleteError(conflictWith(winners.responsibleFor(changed)));
    }
    const bins = await pMap(this.#bins, (bin) => (bin.current.some(hasChanged) ? this.#carry(bin, after) : bin), {
      concurrency: FILES_AT_ONCE,
    });
    this.#bins = bins.filter((bin) => bin !== undefined);
    return { rowsRelocated: 0, rowsRedone: 0 };
  }

  /** Undefined if the bin must be dropped: an input is gone, or has rows that the outputs lack. */
  async #carry(bin: BinState, snapshot: Snapshot): Promise<BinState | undefined> {
    const { files, request } = this.#context;
    const current = bin.inputs.flatMap((file) => snapshot.files.get(pathKey(file)) ?? []);
    if (current.length < bin.inputs.length || !snapshot.properties.deletionVectors) return undefined;
    const states = await pMap(
      bin.inputs,
      (input, index) =>
        Promise.all([
          files.deletedRows(input, request),
          files.deletedRows(current[index], request),
          files.rowCount(input, request),
        ]),
      { concurrency: FILES_AT_ONCE },
    );
    let deleted: Uint32Array = new Uint32Array(0);
    let firstRow = 0;
    for (const [was, is, rowCount] of states) {
      if (differenceOf(was, is).length > 0) return undefined;
      if (is.length > was.length) deleted = unionOf(deleted, numberAmongLive(differenceOf(is, was), was, firstRow));
      firstRow += rowCount - was.length;
    }
    return { ...bin, current, deleted };
  }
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
  const flagged = new Uint8Array(deleted.length > 0 ? deleted[deleted.length - 1] + 1 : 0);
  for (const row of deleted) flagged[row] = 1;
  let firstRow = 0;
  return outputs.map(({ file, rowCount, tags }) => {
    const start = firstRow;
    firstRow += rowCount;
    const isDeleted = (position: number) => flagged[tags ? tags[position] : start + position] === 1;
    return { file, rowCount, deleted: deleted.length > 0 ? rowsWhere(rowCount, isDeleted) : deleted };
  });
}
