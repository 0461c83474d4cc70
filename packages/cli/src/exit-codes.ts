import { constants } from 'node:os';
import type { ErrorCode } from '@deltawright/schema';

/** Stable across releases, as scripts branch on them. */
export const EXIT = {
  success: 0,
  unexpected: 1,
  usage: 2,
  badInput: 3,
  conflict: 4,
  storage: 5,
  unknownOutcome: 6,
  table: 7,
} as const;

/** The reason of the command's abort signal. */
export class Interruption extends Error {
  readonly signal: NodeJS.Signals;
  /** As a shell reports a process that the signal ended. */
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`Received ${signal}.`);
    this.signal = signal;
    this.exitCode = 128 + constants.signals[signal];
  }
}

const BY_CODE: Partial<Record<ErrorCode, number>> = {
  DELTA_INVALID_ARGUMENT: EXIT.usage,
  DELTA_INVALID_SCHEMA: EXIT.usage,
  DELTA_INVALID_EXPRESSION: EXIT.usage,
  DELTA_SCHEMA_MISMATCH: EXIT.badInput,
  DELTA_INVALID_VALUE: EXIT.badInput,
  DELTA_EVALUATION_FAILED: EXIT.badInput,
  DELTA_DUPLICATE_KEY: EXIT.badInput,
  DELTA_LIMIT_EXCEEDED: EXIT.badInput,
  DELTA_TIMEOUT: EXIT.conflict,
  DELTA_CONCURRENT_APPEND: EXIT.conflict,
  DELTA_CONCURRENT_DELETE_DELETE: EXIT.conflict,
  DELTA_CONCURRENT_DELETE_READ: EXIT.conflict,
  DELTA_CONCURRENT_TRANSACTION: EXIT.conflict,
  DELTA_METADATA_CHANGED: EXIT.conflict,
  DELTA_PROTOCOL_CHANGED: EXIT.conflict,
  DELTA_STORAGE_FAILED: EXIT.storage,
  DELTA_STORAGE_DENIED: EXIT.storage,
  DELTA_STORAGE_UNSAFE: EXIT.storage,
  DELTA_OBJECT_NOT_FOUND: EXIT.storage,
  DELTA_COMMIT_OUTCOME_UNKNOWN: EXIT.unknownOutcome,
  DELTA_TABLE_NOT_FOUND: EXIT.table,
  DELTA_TABLE_EXISTS: EXIT.table,
  DELTA_VERSION_NOT_FOUND: EXIT.table,
  DELTA_APPEND_ONLY: EXIT.table,
  DELTA_UNSUPPORTED_FEATURE: EXIT.table,
  DELTA_CORRUPT_TABLE: EXIT.table,
};

export function exitCodeOf(code: ErrorCode): number {
  return BY_CODE[code] ?? EXIT.unexpected;
}
