/** Serializable tests every row that others add meanwhile. WriteSerializable may order itself before plain appends. */
export type IsolationLevel = 'Serializable' | 'WriteSerializable';

/** A high-water mark that is committed with a write, such as a stream's offset. */
export interface Txn {
  readonly appId: string;
  /** The write is skipped if the stored version has reached this one. */
  readonly version: number | bigint;
  /** The write fails unless this is the stored version. `null` expects none. */
  readonly expectedVersion?: number | bigint | null;
}

/** What a write reports while it runs. No event holds a value from a row or a condition. */
export type WriteEvent =
  /** A data file was uploaded. The totals are the write's so far. */
  | { readonly type: 'progress'; readonly rowsWritten: number; readonly filesWritten: number }
  /** Another writer took the version that this one tried for. */
  | { readonly type: 'lost-race'; readonly attempt: number; readonly version: number; readonly operation?: string }
  /** The write now stands on `version`, and kept its work but for `rowsRedone` rows. */
  | { readonly type: 'rebased'; readonly version: number; readonly rowsRelocated: number; readonly rowsRedone: number }
  /** The write starts over on `version`. */
  | { readonly type: 'run-again'; readonly version: number }
  | { readonly type: 'committed'; readonly version: number; readonly attempts: number };

/** The options of everything that commits. */
export interface CommitOptions {
  /** Stops the write with `DELTA_ABORTED`, unless it has already won its version. */
  readonly signal?: AbortSignal;
  /** How long to keep retrying, from the first attempt to commit. Default: 10 minutes. */
  readonly timeoutMs?: number;
  /** Default: the table's `delta.isolationLevel`, else WriteSerializable. */
  readonly isolationLevel?: IsolationLevel;
  /** On a true conflict, `'retry'` (the default) computes the rows concerned again and `'fail'` throws. */
  readonly onConflict?: 'retry' | 'fail';
  /** Stored with the commit, and shown by `history()`. */
  readonly userMetadata?: string;
  /** Hears of progress and lost races. What it throws is only a warning. */
  readonly onEvent?: (event: WriteEvent) => void;
  /** Names this write to this table. A second write with the same key is skipped. */
  readonly idempotencyKey?: string;
  readonly txn?: Txn | readonly Txn[];
}

/** The rows that a write changed. */
export interface RowCounts {
  readonly rowsInserted: number;
  readonly rowsUpdated: number;
  readonly rowsDeleted: number;
}

export const NO_ROWS: RowCounts = { rowsInserted: 0, rowsUpdated: 0, rowsDeleted: 0 };

/** What a write did. */
export interface WriteResult extends RowCounts {
  /** The version that the write made or, if it made none, the one that it saw. */
  readonly version: number;
  readonly committed: boolean;
  /** Why nothing was committed. */
  readonly skipped?: 'duplicate' | 'no-change';
  /** Data files that joined the table. A file that only got a new deletion vector is neither added nor removed. */
  readonly filesAdded: number;
  readonly filesRemoved: number;
  /** The versions that the write tried for: one more than the races that it lost. */
  readonly attempts: number;
  /** Rows computed again after lost races. Rebased and relocated rows do not count. */
  readonly rowsRedone: number;
}

export function skippedResult(version: number, skipped: 'duplicate' | 'no-change'): WriteResult {
  return { version, committed: false, skipped, ...NO_ROWS, filesAdded: 0, filesRemoved: 0, attempts: 0, rowsRedone: 0 };
}
