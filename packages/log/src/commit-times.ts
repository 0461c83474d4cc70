import type { Snapshot } from '@deltawright/core';
import type { LogFile } from './log-files.ts';

/** Each commit's time by its version: its file's, raised where needed to 1 ms after the one before, as in Spark. */
export function fileTimes(commits: readonly LogFile[]): Map<number, number> {
  const times = new Map<number, number>();
  let timeMs = -Infinity;
  for (const file of commits) {
    timeMs = Math.max(Math.floor(file.modifiedMs), timeMs + 1);
    times.set(file.version, timeMs);
  }
  return times;
}

/** From this version on, a commit's time is the one written inside it. Infinity if the table does not do that. */
export function firstInCommitVersion({ metadata: { configuration } }: Snapshot): number {
  if (configuration['delta.enableInCommitTimestamps']?.toLowerCase() !== 'true') return Infinity;
  return Number(configuration['delta.inCommitTimestampEnablementVersion']) || 0;
}
