import type { Action, Snapshot } from '@deltawright/core';
import type { RowRead } from '@deltawright/files';
import { NO_ROWS } from './options.ts';
import { KEPT_WHOLE, type PendingChange } from './pending-change.ts';
import { Ledger } from './rows/ledger.ts';
import { RowTracker } from './rows/row-tracker.ts';
import { Winners } from './winners.ts';
import { WriteContext } from './write-context.ts';

/** The snapshot as it would be with these actions, which touch no file, applied. */
export function viewWith(snapshot: Snapshot, actions: readonly Action[]): Snapshot {
  return actions.length === 0 ? snapshot : snapshot.apply([{ version: snapshot.version + 1, actions }]);
}

/**
 * Actions that redefine the table. They are cheap to derive, and so are derived again after a lost race, unless they
 * rest on having found no row that satisfies `forbidden`: then only the rows that arrived are tested, all of them.
 */
export function definitionChange(
  context: WriteContext,
  actions: readonly Action[],
  forbidden?: RowRead,
): PendingChange {
  const strict = new WriteContext(context.table, { ...context.options, isolationLevel: 'Serializable' });
  const tracker = forbidden && new RowTracker(strict, new Ledger(), { reads: [forbidden], keyCount: 0 });
  return {
    isBlindAppend: false,
    startedMs: context.now(),
    stage: async () => ({ actions, counts: NO_ROWS }),
    async rebase(winners) {
      if (!tracker || winners.before.metadata !== winners.after.metadata) return 'run-again';
      const caughtUp = await tracker.catchUp(winners);
      return caughtUp === 'run-again' || caughtUp.arrived.length > 0 ? 'run-again' : KEPT_WHOLE;
    },
  };
}

/** A change that was computed on the view with the actions that `additions` derives, and commits together with them. */
export function withDefinition(change: PendingChange, additions: (snapshot: Snapshot) => Action[]): PendingChange {
  const viewOf = (snapshot: Snapshot) => viewWith(snapshot, additions(snapshot));
  return {
    isBlindAppend: change.isBlindAppend,
    startedMs: change.startedMs,
    async stage(snapshot) {
      const staged = await change.stage(viewOf(snapshot));
      return { ...staged, actions: [...additions(snapshot), ...staged.actions] };
    },
    async rebase({ before, after, commits, redefinition }) {
      return redefinition ? 'run-again' : change.rebase(new Winners(viewOf(before), viewOf(after), commits));
    },
  };
}
