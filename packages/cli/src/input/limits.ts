import { DeltaError } from '@deltawright/schema';

/** Files are read in chunks of about this size, and types and spellings are judged by a file's first. */
export const CHUNK_BYTES = 2 ** 20;
export const MAX_RECORD_BYTES = 16 * 2 ** 20;
export const MAX_JSON_DEPTH = 100;
export const MAX_COLUMNS = 10_000;

export function recordTooLong(place: string, advice: string): DeltaError {
  const limit = `${MAX_RECORD_BYTES / 2 ** 20} MiB`;
  return new DeltaError('DELTA_LIMIT_EXCEEDED', `${place}: the row is longer than ${limit}. ${advice}`);
}

export function checkColumnCount(count: number, fileName: string): void {
  if (count <= MAX_COLUMNS) return;
  throw new DeltaError('DELTA_LIMIT_EXCEEDED', `${fileName} has more than ${MAX_COLUMNS} columns. Load fewer.`);
}
