import type { Commit, Snapshot } from '@deltawright/core';
import { ConcurrentDeleteReadError, conflictWith, MetadataChangedError, ProtocolChangedError } from './errors.ts';
import type { Plan } from './pending-change.ts';
import { changesData, isBlindAppend, Winners } from './winners.ts';
import type { WriteContext } from './write-context.ts';

export function checkSameDefinition({ protocolChange, redefinition }: Winners): void {
  if (protocolChange) throw new ProtocolChangedError(conflictWith(protocolChange));
  if (redefinition) throw new MetadataChangedError(conflictWith(redefinition));
}

/**
 * A caller who asked to fail on conflict may have computed the write from what it read at `from`. Where the rows cannot
 * be followed, as when their files or commits are gone, it may run again only if no winner can have changed them.
 */
export async function checkMayRunAgain(context: WriteContext, plan: Plan, from: Snapshot, to: Snapshot): Promise<void> {
  if (to.metadata.id !== from.metadata.id) throw new ProtocolChangedError({ winningVersion: 0 });
  const commits = await context.table.log.since(from, to, context.request);
  if (commits) checkSameDefinition(new Winners(from, to, commits));
  if (!plan.readsRows) return;
  if (!commits) throw new ConcurrentDeleteReadError({ winningVersion: to.version });
  const isSkipped = (commit: Commit) => isBlindAppend(commit) && context.isolationLevel(to) === 'WriteSerializable';
  const rival = commits.find((commit) => changesData(commit) && !isSkipped(commit));
  if (rival) throw new ConcurrentDeleteReadError(conflictWith(rival));
}
