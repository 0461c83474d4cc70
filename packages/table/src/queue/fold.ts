import type { Batch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { Claims, commitPlan, type RowCounts, skippedResult, WriteContext, type WriteResult } from '@deltawright/rebase';
import { DeltaError, type ErrorCode, throwIfAborted } from '@deltawright/schema';
import type { Handle } from '../handle.ts';
import type { Folded, Folding, LoadedPlan } from '../request.ts';
import type { Source } from '../source.ts';
import type { Job } from './job.ts';

/** Failures that one caller's rows or options can cause. Any other would meet each caller alike. */
const ONE_CALLERS_FAULT: ReadonlySet<ErrorCode> = new Set([
  'DELTA_ABORTED',
  'DELTA_APPEND_ONLY',
  'DELTA_CONCURRENT_APPEND',
  'DELTA_CONCURRENT_DELETE_DELETE',
  'DELTA_CONCURRENT_DELETE_READ',
  'DELTA_CONCURRENT_TRANSACTION',
  'DELTA_DUPLICATE_KEY',
  'DELTA_INVALID_VALUE',
  'DELTA_LIMIT_EXCEEDED',
  'DELTA_SCHEMA_MISMATCH',
]);

/**
 * Commits neighbouring writes as one, and settles each. If that cannot be done it tries each half, in order, so that
 * one caller's fault costs the others a few commits and nothing more. Never rejects.
 */
export async function runTogether(handle: Handle, jobs: readonly Job[]): Promise<void> {
  if (jobs.length <= 1) return jobs[0]?.run();
  let open = jobs;
  try {
    const snapshot = await handle.snapshotToWrite();
    const parts = await loadEach(jobs, snapshot);
    open = [...parts.keys()];
    if (open.length > 1) {
      const claims = Claims.fold(open.map((job) => job.claims));
      const folded = claims && (open[0].request.folding as Folding).fold([...parts.values()], snapshot);
      if (folded) return await commitFolded(handle, open, folded, claims, snapshot);
    }
  } catch (error) {
    if (!(error instanceof DeltaError && ONE_CALLERS_FAULT.has(error.code))) {
      for (const job of open) await job.fail(error);
      return;
    }
  }
  const half = open.length >>> 1;
  await runTogether(handle, open.slice(0, half));
  await runTogether(handle, open.slice(half));
}

/** Settles the writes that end before they reach the table, and returns the rows of the others. */
async function loadEach(jobs: readonly Job[], snapshot: Snapshot): Promise<Map<Job, Batch[]>> {
  const parts = new Map<Job, Batch[]>();
  for (const job of jobs) {
    const { signal } = job.options;
    try {
      throwIfAborted(signal);
      job.checkEarlierWrites();
      if (job.isRecorded(snapshot)) await job.succeed(skippedResult(snapshot.version, 'duplicate'));
      else parts.set(job, await (job.request.source as Source).load(snapshot, signal));
    } catch (error) {
      await job.fail(error);
    }
  }
  return parts;
}

async function commitFolded(
  handle: Handle,
  jobs: readonly Job[],
  folded: Folded,
  claims: Claims,
  snapshot: Snapshot,
): Promise<void> {
  const anyAborted = new AbortController();
  const signals = new Set(jobs.flatMap((job) => job.options.signal ?? []));
  const abort = () => anyAborted.abort();
  for (const signal of signals) {
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
  }
  const listeners = jobs.filter((job) => job.options.onEvent);
  const context = new WriteContext(handle, {
    ...jobs[0].options,
    signal: anyAborted.signal,
    onEvent(event) {
      for (const job of listeners) job.emit(event);
    },
  });
  let plan: LoadedPlan | undefined;
  let result: WriteResult;
  try {
    plan = await folded.request.load(context, snapshot);
    result = await commitPlan(context, { plan, claims, snapshot, isShared: true });
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', abort);
    await context.discardUploads();
    await plan?.dispose?.();
  }
  const counts = folded.counts();
  for (const [index, job] of jobs.entries()) await job.succeed(resultFor(job, counts[index], result));
}

function resultFor(job: Job, counts: RowCounts, shared: WriteResult): WriteResult {
  const changesNothing = counts.rowsInserted + counts.rowsUpdated === 0 && job.claims.isEmpty;
  return changesNothing ? skippedResult(shared.version, 'no-change') : { ...shared, ...counts };
}
