import type { ByteRange, ObjectInfo } from '../object-store.ts';

/**
 * One bucket or container, as single requests on whole keys. RemoteStore adds all that the services have in common.
 * Methods throw their SDK's errors, which `diagnose` explains.
 */
export interface RemoteService {
  /** Names the server and bucket, unless it is a vendor's own, which is known to honour conditional puts. */
  readonly unproven: string | undefined;
  /** Strings that must never appear in an error. */
  readonly secrets: readonly (string | undefined)[];
  /** False if a listing's pages are not in UTF-8 order. */
  readonly listsInOrder: boolean;
  readonly keysPerDelete: number;

  /** The range is never empty. Resolves to nothing if it starts at or past the object's end. */
  get(key: string, range: ByteRange | undefined, signal: AbortSignal): Promise<Download | undefined>;
  put(key: string, body: Uint8Array, signal: AbortSignal): Promise<unknown>;
  putIfAbsent(key: string, body: Uint8Array, signal: AbortSignal): Promise<'created' | 'exists'>;
  /** `id` is unique to this upload. */
  startUpload(key: string, id: string, signal: AbortSignal): Promise<Upload>;
  /** The page may hold keys at or before `startAfter` too. */
  listPage(query: ListQuery, signal: AbortSignal): Promise<ListPage>;
  delete(keys: readonly string[], signal: AbortSignal): Promise<unknown>;
  diagnose(error: Error): Diagnosis;
}

export interface Download {
  readonly body: AsyncIterable<Uint8Array>;
  readonly length: number | undefined;
  /** False if the server sends the whole object, whatever range was asked for. */
  readonly partial: boolean;
}

/** An object sent in parts. Each request is safe to repeat. */
export interface Upload {
  /** Parts count from 0. */
  readonly putPart: (index: number, body: Uint8Array, signal: AbortSignal) => Promise<unknown>;
  readonly complete: (signal: AbortSignal) => Promise<unknown>;
  readonly abort: (signal: AbortSignal) => Promise<unknown>;
}

export interface ListQuery {
  readonly prefix: string;
  readonly startAfter?: string;
  readonly token?: string;
}

export interface ListPage {
  /** Their paths are whole keys. */
  readonly objects: readonly ObjectInfo[];
  /** Present while there are more pages, even after an empty one. */
  readonly token?: string;
}

export interface Diagnosis {
  /** By default, what the status or the network error means on any server. */
  readonly verdict?: 'missing' | 'denied' | 'unsafe' | 'refused' | 'transient';
  readonly status?: number;
  readonly code?: string;
  readonly requestId?: string;
  /** What to do about it. */
  readonly advice?: string;
}

/** Wraps the failure of a request that a caller's client sent more than once: an earlier try may have landed. */
export class RepeatedRequestError extends Error {
  constructor(override readonly cause: Error) {
    super(cause.message);
  }
}
