import { ConcurrentAppendError, ConcurrentDeleteDeleteError, conflictWith } from './errors.ts';
import { NO_ROWS } from './options.ts';
import { KEPT_WHOLE, type PendingChange, type StagedChange } from './pending-change.ts';
import type { FixedFiles } from './rows/row-change.ts';
import { changesData } from './winners.ts';
import type { WriteContext } from './write-context.ts';

/** New files that depend on no row of the table, and so stand on any version. */
export function blindAppend({ files, startedMs }: FixedFiles): PendingChange {
  const staged = {
    actions: files.map(({ file }) => ({ add: file })),
    counts: { ...NO_ROWS, rowsInserted: files.reduce((total, { rowCount }) => total + rowCount, 0) },
  };
  return { isBlindAppend: true, startedMs, stage: async () => staged, rebase: async () => KEPT_WHOLE };
}

/** Actions that were derived from the whole list of files, and must be derived again after any lost race. */
export function wholeTableChange(context: WriteContext, staged: StagedChange): PendingChange {
  return {
    isBlindAppend: false,
    startedMs: context.now(),
    stage: async () => staged,
    async rebase({ commits }) {
      const rival = context.failsOnConflict ? commits.find(changesData) : undefined;
      if (!rival) return 'run-again';
      const Conflict = rival.actions.some((action) => 'remove' in action)
        ? ConcurrentDeleteDeleteError
        : ConcurrentAppendError;
      throw new Conflict(conflictWith(rival));
    },
  };
}
