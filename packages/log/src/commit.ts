import { type Action, type Commit, finishCommit, formatCommit, Snapshot } from '@deltawright/core';
import { throwIfAborted } from '@deltawright/schema';
import type { RequestOptions } from '@deltawright/storage';
import { MissingLogFileError } from './commit-files.ts';
import { hasInCommitTime, previousCommitTime } from './commit-times.ts';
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

  let previousCommitMs: number | undefined;
  if (base && hasInCommitTime(base, actions)) {
    try {
      previousCommitMs = await previousCommitTime(store, base, tail.recentCommit(base.version), { signal });
    } catch (error) {
      // A clean-up takes a commit only once there are later ones.
      if (error instanceof MissingLogFileError) await tail.look({ signal });
      if (tail.isAt(base)) throw error;
    }
    if (!tail.isAt(base)) return lost();
  }

  const id = runtime.uuid();
  const nowMs = runtime.now();
  const commit = stamp(baseVersion + 1, finishCommit(base, actions, { nowMs, previousCommitMs }), id, nowMs);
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
function stamp(version: number, actions: readonly Action[], txnId: string, nowMs: number): Commit {
  const given = actions.find((action) => 'commitInfo' in action)?.commitInfo;
  const info = { ...given, timestamp: given?.inCommitTimestamp ?? nowMs, txnId };
  return { version, info, actions: [{ commitInfo: info }, ...actions.filter((action) => !('commitInfo' in action))] };
}
