import { DeltaError } from '@deltawright/schema';

export interface RequestOptions {
  readonly signal?: AbortSignal;
}

/** Bytes `start` to `end`, exclusive. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

export interface GetOptions extends RequestOptions {
  readonly range?: ByteRange;
}

export interface ListOptions extends RequestOptions {
  /** A path from the root, like those listed. No object need have it. */
  readonly startAfter?: string;
}

/** One object in a listing. */
export interface ObjectInfo {
  readonly path: string;
  readonly size: number;
  /** By the store's clock, in milliseconds since the epoch. */
  readonly modifiedMs: number;
}

/**
 * The objects under one table's root. Paths are relative to it, use `/`, and are not URL-encoded.
 * A failure is a StorageError and is never reported as absence. Every request ends in bounded time.
 */
export interface ObjectStore {
  /** The root, with no trailing slash and no secret. */
  readonly url: string;

  /**
   * The object or a range of it, cut short at the object's end. Throws ObjectNotFoundError if there is none.
   * The caller owns the result.
   */
  get(path: string, options?: GetOptions): Promise<Uint8Array>;

  /** Writes or replaces an object, atomically and durably. If a streamed body throws, that error is rethrown. */
  put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, options?: RequestOptions): Promise<void>;

  /**
   * Creates the object unless it exists, atomically across all writers. After `'exists'`, a transient error or an
   * abort the object may still be this caller's own, now or later: only reading it back tells.
   */
  putIfAbsent(path: string, body: Uint8Array, options?: RequestOptions): Promise<'created' | 'exists'>;

  /**
   * The objects at any depth under `folder` (`''`, or a path ending in `/`) whose paths sort after `startAfter`,
   * in UTF-8 order. A missing folder is empty. A listing is no snapshot: of two objects created while it runs, it
   * may hold the later one alone.
   */
  list(folder: string, options?: ListOptions): AsyncIterable<ObjectInfo>;

  /** Deletes any number of objects. Missing ones count as deleted. */
  delete(paths: readonly string[], options?: RequestOptions): Promise<void>;
}

type StorageCode = 'DELTA_STORAGE_FAILED' | 'DELTA_STORAGE_DENIED' | 'DELTA_STORAGE_UNSAFE' | 'DELTA_OBJECT_NOT_FOUND';

/** A request to the store failed. */
export class StorageError extends DeltaError {
  override readonly name: string = 'StorageError';
  /** True if the same request may succeed later, and may have taken effect. False if it was refused. */
  readonly transient: boolean;

  constructor(code: StorageCode, message: string, options: { transient?: boolean; cause?: unknown } = {}) {
    super(code, message, options);
    this.transient = options.transient ?? false;
  }
}

/** The store said that the object does not exist. No other failure counts as that. */
export class ObjectNotFoundError extends StorageError {
  override readonly name = 'ObjectNotFoundError';

  constructor(url: string, options?: { cause?: unknown }) {
    super('DELTA_OBJECT_NOT_FOUND', `${url} does not exist.`, options);
  }
}

export function isTransient(error: unknown): error is StorageError {
  return error instanceof StorageError && error.transient;
}
