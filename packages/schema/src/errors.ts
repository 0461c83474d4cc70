import { inspect } from 'node:util';
import { onAbort } from './on-abort.ts';

/** What went wrong, by the caller's next step. Codes are stable across releases. */
export type ErrorCode =
  | 'DELTA_INVALID_ARGUMENT'
  | 'DELTA_INVALID_SCHEMA'
  | 'DELTA_SCHEMA_MISMATCH'
  | 'DELTA_INVALID_VALUE'
  | 'DELTA_INVALID_EXPRESSION'
  | 'DELTA_EVALUATION_FAILED'
  | 'DELTA_DUPLICATE_KEY'
  | 'DELTA_LIMIT_EXCEEDED'
  | 'DELTA_APPEND_ONLY'
  | 'DELTA_UNSUPPORTED_FEATURE'
  | 'DELTA_TABLE_NOT_FOUND'
  | 'DELTA_TABLE_EXISTS'
  | 'DELTA_VERSION_NOT_FOUND'
  | 'DELTA_CORRUPT_TABLE'
  | 'DELTA_OBJECT_NOT_FOUND'
  | 'DELTA_STORAGE_FAILED'
  | 'DELTA_STORAGE_DENIED'
  | 'DELTA_STORAGE_UNSAFE'
  | 'DELTA_COMMIT_OUTCOME_UNKNOWN'
  | 'DELTA_ABORTED'
  | 'DELTA_TIMEOUT'
  | 'DELTA_CLOSED'
  | 'DELTA_EARLIER_WRITE_FAILED'
  | 'DELTA_CONCURRENT_APPEND'
  | 'DELTA_CONCURRENT_DELETE_DELETE'
  | 'DELTA_CONCURRENT_DELETE_READ'
  | 'DELTA_CONCURRENT_TRANSACTION'
  | 'DELTA_METADATA_CHANGED'
  | 'DELTA_PROTOCOL_CHANGED';

/** The base of every error that deltawright throws. Branch on `code`; the message says what to do next. */
export class DeltaError extends Error {
  override readonly name: string = 'DeltaError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** Where a bad value stands and what its column takes. */
export interface InvalidValue {
  /** The row's index in its source, from 0. Absent for a value that is not from a source row. */
  readonly row?: number;
  /** The column, or a path into it such as `address.lines[2]`. */
  readonly column: string;
  readonly expected: string;
  readonly value: unknown;
  /** Why the value does not fit, where the type alone does not say. */
  readonly reason?: string;
}

/** A value that its column cannot hold exactly. Nothing was committed. */
export class InvalidValueError extends DeltaError implements InvalidValue {
  override readonly name = 'InvalidValueError';
  readonly row?: number;
  readonly column: string;
  readonly expected: string;
  readonly value: unknown;
  readonly reason?: string;

  constructor({ row, column, expected, value, reason }: InvalidValue) {
    const place = row === undefined ? `Column ${column}` : `Row ${row}, column ${column}`;
    super(
      'DELTA_INVALID_VALUE',
      `${place}: expected ${expected}, got ${showValue(value)}.${reason ? ` ${reason}` : ''}`,
    );
    this.row = row;
    this.column = column;
    this.expected = expected;
    this.value = value;
    this.reason = reason;
  }
}

/** The table or file uses something that this release cannot handle correctly. Nothing was written. */
export class UnsupportedFeatureError extends DeltaError {
  override readonly name = 'UnsupportedFeatureError';
  readonly feature: string;

  constructor(feature: string, message: string) {
    super('DELTA_UNSUPPORTED_FEATURE', message);
    this.feature = feature;
  }
}

/** A short one-line form of any value, for messages. */
export function showValue(value: unknown): string {
  return inspect(value, { depth: 2, breakLength: Infinity, compact: true, maxArrayLength: 8, maxStringLength: 80 });
}

/** Its cause is the signal's reason. */
export function abortError(signal: AbortSignal | undefined): DeltaError {
  return new DeltaError('DELTA_ABORTED', 'The operation was aborted by its signal.', { cause: signal?.reason });
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortError(signal);
}

/** Settles as `work` does, but rejects with `DELTA_ABORTED` as soon as the signal aborts. */
export async function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  let stop = () => {};
  const aborted = new Promise<void>((resolve) => {
    stop = onAbort(signal, resolve);
    if (signal?.aborted) resolve();
  });
  try {
    await Promise.race([work, aborted]);
    throwIfAborted(signal);
    return work;
  } finally {
    stop();
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is DeltaError {
  return error instanceof DeltaError && error.code === code;
}
