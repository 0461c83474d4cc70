import type { Batch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import type { RowRead } from '@deltawright/files';
import type { PendingChange, Plan, RowCounts, WriteContext } from '@deltawright/rebase';
import type { Source } from './source.ts';

export interface LoadedPlan extends Plan {
  /** `onRead` is told what the operation reads of the table. */
  prepare(snapshot: Snapshot, onRead?: (read: RowRead) => void): Promise<PendingChange>;
  /** Frees what holds the source. Never rejects. */
  dispose?(): Promise<void>;
}

/** One call of a method that writes, with its arguments checked. */
export interface WriteRequest {
  readonly source?: Source;
  /** True if `load` reads no row of the table, and so need not wait for the latest version. */
  readonly isBlind?: boolean;
  readonly folding?: Folding;
  /** Consumes the source. */
  load(context: WriteContext, snapshot: Snapshot): Promise<LoadedPlan>;
}

/** How neighbouring requests become one. */
export interface Folding {
  /** Requests fold only if this is equal. */
  readonly key: string;
  /** Takes each caller's rows, in call order. Undefined if one request cannot stand for them. */
  fold(parts: readonly Batch[][], snapshot: Snapshot): Folded | undefined;
}

export interface Folded {
  readonly request: WriteRequest;
  /** Each caller's own counts, once the request has run. */
  counts(): RowCounts[];
}

export function countRows(batches: readonly Batch[]): number {
  return batches.reduce((total, { length }) => total + length, 0);
}
