import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { listLog } from './listing.ts';
import { isSameFile, type LogFile } from './log-files.ts';
import { FRESH_MS } from './tail.ts';

/**
 * Whether the file now at `version` is the one that the table's history holds. Clean-up frees old version numbers,
 * and a writer that slept can fill one with a commit that no reader sees. `anchor` is a file seen earlier, if any.
 */
export async function isInHistory(
  store: ObjectStore,
  version: number,
  { anchor, signal }: RequestOptions & { readonly anchor?: LogFile },
): Promise<boolean> {
  let coveredBy = Infinity;
  const { files, commits } = await listLog(store, {
    from: Math.max(version - 1, 0),
    signal,
    stopAt: (file) => {
      if (file.kind === 'checkpoint' && file.version > version) coveredBy = Math.min(coveredBy, file.version);
      return file.version > coveredBy;
    },
  });
  const own = commits.find((file) => file.version === version);
  const isPrevious = (file: LogFile) =>
    anchor?.version === version - 1
      ? isSameFile(file, anchor)
      : file.version === version - 1 && (file.kind === 'commit' || file.kind === 'checkpoint');
  if (!own || (version > 0 && !files.some(isPrevious))) return false;
  if (coveredBy === Infinity) return true;
  // Version 0 has no previous one, and a batch of deletes has no order. But a real commit leads up to the checkpoint
  // that allowed the clean-up without a gap, and is older than the commits on the way.
  const later = commits.filter((file) => file.version > version);
  return later.length === coveredBy - version && later.every((file) => file.modifiedMs + FRESH_MS >= own.modifiedMs);
}
