import { DeltaError, showValue } from '@deltawright/schema';
import type { ByteRange } from './object-store.ts';

/** Backslashes count as separators here because Windows and Azure read them as such. */
const LEAVES_ROOT = /(?:^|[/\\])\.\.?(?:[/\\]|$)/;
const EMPTY_SEGMENT_OR_NUL = /^$|^\/|\/\/|\/$|\0/;

/** False for a path that could leave the root, or that two stores would read differently. */
export function isPath(path: string): boolean {
  return !LEAVES_ROOT.test(path) && !EMPTY_SEGMENT_OR_NUL.test(path);
}

export function checkPath(path: string): void {
  if (!isPath(path)) {
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      `${showValue(path)} is not a path inside the table. Use a relative path with no empty, "." or ".." part.`,
    );
  }
}

export function checkFolder(folder: string): void {
  if (folder === '') return;
  if (!folder.endsWith('/')) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `The folder ${showValue(folder)} must end in "/".`);
  }
  checkPath(folder.slice(0, -1));
}

export function checkRange(range: ByteRange | undefined): void {
  if (range === undefined) return;
  const { start, end } = range;
  if (!Number.isSafeInteger(start) || !Number.isSafeInteger(end) || start < 0 || end < start) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `Bytes ${start} to ${end} are not a range of an object.`);
  }
}
