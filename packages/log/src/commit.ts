import { type Action, type Commit, formatCommit, Snapshot } from '@deltawright/core';
import { throwIfAborted } from '@deltawright/schema';
import type { RequestOptions } from '@deltawright/storage';
import { ConditionalPut } from './conditional-put.ts';
import { tableNotFound } from './replay.ts';
import type { LogContext } from './tail.ts';

export interface CommitOptions extends RequestOptions {
  /** The time, by the runtime's clock, after which a put in doubt is not sent again. Ten minutes on by default. */
  readonly deadlineMs?: number;
}

export interface CommitResult {
  readonly won: boolean;
  /** Our version if we won, else the latest one. */
  readonly snapshot: Snapshot;
}

const DEFAULT_PATIENCE_MS = 600_000;

/** Tries to commit `actions` as the version after `base`. Any error but CommitOutcomeUnknownError means it did not. */
export async function commitOnce(
  context: LogContext,
  base: Snapshot | undefined,
  actions: readonly Action[],
  { signal, deadlineMs = context.runtime.now() + DEFAULT_PATIENCE_MS }: CommitOptions,
): Promise<CommitResult> {
  const { store, runtime, tail } = context;
  const lost = (): CommitResult => {
    if (!tail.snapshot) throw tableNotFound(store);
    return { won: false, snapshot: tail.snapshot };
  };
  throwIfAborted(signal);
  const knownVersion = tail.snapshot?.version ?? -1;
  const baseVersion = base?.version ?? -1;
  if (knownVersion > baseVersion) return lost();
  if (!tail.isAt(base) || !tail.isRecent(tail.lookedMs)) await tail.look({ signal });
  if (!tail.isAt(base)) return lost();

  const id = runtime.uuid();
  const commit = stamp(baseVersion + 1, actions, id, runtime.now());
  const bytes = formatCommit(commit.actions);
  // Built first: actions that make no valid table are never written, and nothing is left to fail after a win.
  const snapshot = base ? base.apply([commit]) : Snapshot.fromCommits([commit]);
  throwIfAborted(signal);

  const put = new ConditionalPut(context, { base, version: commit.version, id, bytes }, { signal, deadlineMs });
  if (!(await put.run())) return lost();
  tail.recordWin(base, snapshot, { commit, size: bytes.length });
  return { won: true, snapshot };
}

/** Puts `commitInfo` first, where readers of in-commit timestamps look for it. */
function stamp(version: number, actions: readonly Action[], txnId: string, timestamp: number): Commit {
  const info = { ...actions.find((action) => 'commitInfo' in action)?.commitInfo, timestamp, txnId };
  return { version, info, actions: [{ commitInfo: info }, ...actions.filter((action) => !('commitInfo' in action))] };
}
