import { DeltaError } from '@deltawright/schema';
import { StorageError } from './object-store.ts';

const DENIED = new Set(['EACCES', 'EPERM', 'EROFS']);
/** After these the call may have taken effect, or may work a moment later. */
const PASSING = new Set(['EAGAIN', 'EBUSY', 'EINTR', 'EIO', 'EMFILE', 'ENFILE', 'ESTALE', 'ETIMEDOUT']);

export function errnoOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** True if nothing is at the path, or a file stands where one of its folders would. */
export function isMissing(error: unknown): boolean {
  return errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR';
}

/** A rejection handler that turns absence, and nothing else, into `undefined`. */
export function ignoreMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}

export function diskError(error: unknown, action: string, file: string): DeltaError {
  if (error instanceof DeltaError) return error;
  const errno = errnoOf(error);
  const problem = `Could not ${action} ${file}: ${error instanceof Error ? error.message : error}.`;
  // On Windows a virus scanner that has the file open looks like a lack of permission.
  const transient = PASSING.has(errno) || (process.platform === 'win32' && DENIED.has(errno));
  if (DENIED.has(errno)) {
    const advice = "Give this user access to the table's folder.";
    return new StorageError('DELTA_STORAGE_DENIED', `${problem} ${advice}`, { transient, cause: error });
  }
  return new StorageError('DELTA_STORAGE_FAILED', problem, { transient, cause: error });
}
