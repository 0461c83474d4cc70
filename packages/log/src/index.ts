export type { CommitOptions, CommitResult } from './commit.ts';
export type { TimedCommit } from './commit-range.ts';
export { CommitOutcomeUnknownError } from './conditional-put.ts';
export { DeltaLog } from './delta-log.ts';
export type { HistoryEntry } from './history.ts';
