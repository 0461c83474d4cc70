import type { Commit } from '@deltawright/core';
import { DeltaError, type ErrorCode, showValue } from '@deltawright/schema';

/** The commit that a write lost to. */
export interface Conflict {
  readonly winningVersion: number;
  /** As the table's history names it, such as `MERGE`. */
  readonly winningOperation?: string;
  /** Some columns of one row that both writes concern. */
  readonly example?: Record<string, unknown>;
}

const RETRY_ADVICE = "Nothing was committed. Run the write again, or let it retry by itself with onConflict: 'retry'.";

/** Another writer got there first. Nothing was committed. */
export class ConflictError extends DeltaError implements Conflict {
  override readonly name: string = 'ConflictError';
  readonly winningVersion: number;
  readonly winningOperation?: string;
  readonly example?: Record<string, unknown>;

  constructor(code: ErrorCode, conflict: Conflict, whatHappened: string, advice = RETRY_ADVICE) {
    const operation = conflict.winningOperation ? ` (${conflict.winningOperation})` : '';
    const example = conflict.example ? `, such as ${showValue(conflict.example)}` : '';
    super(code, `Version ${conflict.winningVersion}${operation} ${whatHappened}${example}. ${advice}`);
    this.winningVersion = conflict.winningVersion;
    this.winningOperation = conflict.winningOperation;
    this.example = conflict.example;
  }
}

export class ConcurrentAppendError extends ConflictError {
  override readonly name = 'ConcurrentAppendError';

  constructor(conflict: Conflict) {
    super('DELTA_CONCURRENT_APPEND', conflict, 'added data that this write would have read');
  }
}

export class ConcurrentDeleteDeleteError extends ConflictError {
  override readonly name = 'ConcurrentDeleteDeleteError';

  constructor(conflict: Conflict) {
    super('DELTA_CONCURRENT_DELETE_DELETE', conflict, 'changed or removed data that this write changes too');
  }
}

export class ConcurrentDeleteReadError extends ConflictError {
  override readonly name = 'ConcurrentDeleteReadError';

  constructor(conflict: Conflict) {
    super('DELTA_CONCURRENT_DELETE_READ', conflict, 'changed or removed data that this write has read');
  }
}

export class MetadataChangedError extends ConflictError {
  override readonly name = 'MetadataChangedError';

  constructor(conflict: Conflict) {
    super('DELTA_METADATA_CHANGED', conflict, "changed the table's schema or properties");
  }
}

export class ProtocolChangedError extends ConflictError {
  override readonly name = 'ProtocolChangedError';

  constructor(conflict: Conflict) {
    super('DELTA_PROTOCOL_CHANGED', conflict, 'created the table or changed its protocol');
  }
}

export class ConcurrentTransactionError extends ConflictError {
  override readonly name = 'ConcurrentTransactionError';
  readonly appId: string;

  constructor(conflict: Conflict, appId: string, detail: string) {
    super(
      'DELTA_CONCURRENT_TRANSACTION',
      conflict,
      `holds ${detail}`,
      'Nothing was committed, as the rows may overlap what is already there. ' +
        'Read the stored version with txnVersion() and resume from it.',
    );
    this.appId = appId;
  }
}

export function conflictWith(commit: Commit, example?: Conflict['example']): Conflict {
  return { winningVersion: commit.version, winningOperation: commit.info?.operation, example };
}
