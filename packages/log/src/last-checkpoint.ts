import { hasCode } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { LAST_CHECKPOINT_PATH } from './log-files.ts';

export interface LastCheckpoint {
  readonly version: number;
  /** The number of actions. */
  readonly size: number;
  readonly sizeInBytes: number;
  readonly numOfAddFiles: number;
}

/** The version to start listing from. The file is only a hint, so one that makes no sense counts as 0. */
export async function readCheckpointHint(store: ObjectStore, options: RequestOptions): Promise<number> {
  try {
    const version = JSON.parse(new TextDecoder().decode(await store.get(LAST_CHECKPOINT_PATH, options)))?.version;
    return Number.isSafeInteger(version) && version > 0 ? version : 0;
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, 'DELTA_OBJECT_NOT_FOUND')) return 0;
    // S3 denies a read of a missing key to a caller who may not list the whole bucket.
    if (hasCode(error, 'DELTA_STORAGE_DENIED')) return 0;
    throw error;
  }
}

export function writeCheckpointHint(store: ObjectStore, hint: LastCheckpoint, options: RequestOptions): Promise<void> {
  return store.put(LAST_CHECKPOINT_PATH, new TextEncoder().encode(`${JSON.stringify(hint)}\n`), options);
}
