import type { Action, Snapshot } from '@deltawright/core';
import type { RowCounts } from './options.ts';
import type { Winners } from './winners.ts';

export interface StagedChange {
  /** Empty if the change comes to nothing. */
  readonly actions: readonly Action[];
  readonly counts: RowCounts;
}

export interface Rebased {
  readonly rowsRelocated: number;
  readonly rowsRedone: number;
}

export const KEPT_WHOLE: Rebased = { rowsRelocated: 0, rowsRedone: 0 };

/** Work that has been computed on one snapshot and is not yet committed. */
export interface PendingChange {
  /** True only if the change has read nothing of the table. */
  readonly isBlindAppend: boolean;
  /** No file of the change was uploaded before this time. */
  readonly startedMs: number;
  /** Uploads whatever depends on the snapshot, which is the one that the change stands on. */
  stage(snapshot: Snapshot): Promise<StagedChange>;
  /**
   * Moves the change onto `winners.after`, whose metadata differs harmlessly at most. Throws a ConflictError where
   * the caller asked for one. After `'run-again'` or an error, the change is not used again.
   */
  rebase(winners: Winners): Promise<Rebased | 'run-again'>;
}

/** What the history shows of a commit. It holds no value from a row or a condition. */
export interface Description {
  readonly operation: string;
  readonly parameters?: Record<string, string>;
  readonly metrics?: Record<string, number>;
}

/** An operation as the retry loop sees it. */
export interface Plan {
  /** Whether its result depends on the values of the table's rows. */
  readonly readsRows?: boolean;
  /** Called again each time that the operation runs again whole. */
  prepare(snapshot: Snapshot): Promise<PendingChange>;
  describe(counts: RowCounts): Description;
}
