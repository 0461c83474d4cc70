// What the commands that commit have in common.
import {
  type CommitOptions,
  DeltaTable,
  type IsolationLevel,
  openStore,
  type WriteResult,
} from '@deltawright/deltawright';
import { untilAborted } from '@deltawright/schema';
import type { ObjectStore } from '@deltawright/storage';
import type { Context } from '../context.ts';
import { DryRunStore } from '../dry-run-store.ts';
import { NOTHING_COMMITTED } from '../failures.ts';
import { Progress } from '../output/progress.ts';
import { counted } from '../output/words.ts';

export interface WriteFlags {
  readonly json?: boolean;
  readonly dryRun?: boolean;
  readonly message?: string;
  readonly onConflict?: 'retry' | 'fail';
  readonly timeout?: number;
  readonly idempotencyKey?: string;
  readonly isolation?: IsolationLevel;
}

/** What a write works with. In a dry run, nothing that it does through `storage` reaches the table. */
export interface Writing {
  readonly location: string;
  /** Options for `open` and `create`. */
  readonly access: { readonly storage: ObjectStore; readonly signal: AbortSignal; readonly autoCompact?: boolean };
  readonly commit: CommitOptions;
  readonly progress: Progress;
}

export interface Outcome {
  readonly table: DeltaTable;
  readonly result: WriteResult;
  /** More fields for `--json`, and the same in sentences. */
  readonly extra?: object;
  readonly notes?: readonly string[];
}

/** Runs `work` on the table's store or, in a dry run, on a stand-in for it. */
export async function withWriting<T>(
  context: Context,
  location: string,
  label: string,
  flags: WriteFlags,
  work: (writing: Writing) => Promise<T>,
): Promise<T> {
  const { signal, terminal } = context;
  context.aftermath = NOTHING_COMMITTED;
  const store = await openStore(location);
  const run = (storage: ObjectStore) =>
    Progress.during(terminal, flags.dryRun ? `${label} (dry run)` : label, (progress) => {
      const commit = {
        signal,
        onEvent: progress.onEvent,
        userMetadata: flags.message,
        onConflict: flags.onConflict,
        timeoutMs: flags.timeout === undefined ? undefined : flags.timeout * 1000,
        idempotencyKey: flags.idempotencyKey,
        isolationLevel: flags.isolation,
      };
      return work({
        location,
        access: { storage, signal, autoCompact: flags.dryRun ? false : undefined },
        commit,
        progress,
      });
    });
  return flags.dryRun ? DryRunStore.over(store, run) : run(store);
}

/** Runs one write and reports it. */
export async function runWrite(
  context: Context,
  location: string,
  label: string,
  flags: WriteFlags,
  write: (writing: Writing) => Promise<Outcome>,
): Promise<void> {
  const { terminal, signal } = context;
  const { table, result, extra, notes = [] } = await withWriting(context, location, label, flags, write);
  const dryRun = flags.dryRun ?? false;
  if (signal.aborted && result.committed && !dryRun)
    terminal.warn('The interruption came too late to stop the commit.');
  if (flags.json)
    terminal.report({ ...result, ...(dryRun && { committed: false, version: undefined }), dryRun, ...extra });
  else terminal.say(...notes, summary(result, dryRun));
  // Auto-compaction may be running. It is safe to abandon.
  await untilAborted(table.close(), signal).catch(() => {});
}

/** As `runWrite`, for a write that needs only the open table. */
export function changeTable(
  context: Context,
  location: string,
  label: string,
  flags: WriteFlags,
  change: (table: DeltaTable, commit: CommitOptions) => Promise<WriteResult>,
): Promise<void> {
  return runWrite(context, location, label, flags, async ({ access, commit }) => {
    const table = await DeltaTable.open(location, access);
    return { table, result: await change(table, commit) };
  });
}

function summary(result: WriteResult, dryRun: boolean): string {
  const { version, skipped, attempts } = result;
  if (skipped === 'duplicate') return 'Skipped: the table already has a write with this idempotency key.';
  if (dryRun) return `Dry run, nothing committed. The result would be: ${changesIn(result)}.`;
  if (skipped) return `Nothing to change. The table stays at version ${version}.`;
  const races = attempts > 1 ? `, after ${counted(attempts - 1, 'lost race')}` : '';
  return `Committed version ${version}${races}: ${changesIn(result)}.`;
}

function changesIn({ rowsInserted, rowsUpdated, rowsDeleted, filesAdded, filesRemoved }: WriteResult): string {
  const rows = Object.entries({ inserted: rowsInserted, updated: rowsUpdated, deleted: rowsDeleted })
    .filter(([, count]) => count > 0)
    .map(([verb, count]) => `${counted(count, 'row')} ${verb}`);
  if (rows.length > 0) return rows.join(', ');
  if (filesAdded + filesRemoved === 0) return 'no row changed';
  return `${counted(filesRemoved, 'file')} rewritten as ${counted(filesAdded, 'file')}`;
}
