// Checks the calls that made no version: reads, skipped writes and failures.

import { type Call, codeOf, resultOf, show } from './call.ts';
import { areSameRows, objectionToResult, tryEffect } from './check-versions.ts';
import { claimOf, type History } from './history.ts';
import { Violation } from './journal.ts';
import { holds, Refusal, type Row, rowsText, type State } from './model.ts';
import { isBlind, isRearrangement, isWrite } from './operations.ts';
import { HOUR_MS } from './scenario.ts';
import { modelRow } from './stored-row.ts';

const DEFAULT_TIMEOUT_MS = 600_000;
/** By how much a writer's clock may shorten a retention. */
export const SKEW_MS = 120_000;

export function checkCalls(history: History): void {
  for (const call of history.calls) {
    const { outcome, request } = call;
    const result = resultOf(call);
    if (outcome.is === 'failed' && !isExpected(history, call)) {
      throw new Violation(`${call.name} failed without cause: ${codeOf(call)} ${outcome.error?.stack}`);
    }
    if (outcome.is === 'returned' && request.operation.kind === 'read')
      checkRead(history, call, (outcome.value as unknown[]).map(modelRow));
    if (!result) continue;
    if (result.version < call.start.version || result.version > call.end.version) {
      throw new Violation(`${call.name} names version ${result.version}, which was not the latest while it ran.`);
    }
    if (result.skipped === 'duplicate') checkDuplicate(history, call, result.version);
    if (result.skipped === 'no-change') checkNoChange(history, call, result.version);
    if (result.committed) checkCallOrder(history, call);
  }
}

function checkRead(history: History, call: Call, rows: Row[]): void {
  const { operation, pinnedBack } = call.request;
  if (operation.kind !== 'read') return;
  const candidates = [history.versions[call.start.version], ...(pinnedBack === undefined ? history.during(call) : [])];
  if (candidates.some((each) => rowsText(each.rows.filter((row) => holds(operation.where, row))) === rowsText(rows))) {
    return;
  }
  throw new Violation(`${call.name} read ${rowsText(rows)}, which no version held while it ran.`);
}

function checkDuplicate(history: History, call: Call, version: number): void {
  const claim = claimOf(call);
  if (claim && (history.markAt(version, claim.appId) ?? -1) >= claim.version) return;
  throw new Violation(`${call.name} was skipped as a duplicate, but version ${version} does not hold its mark.`);
}

function checkNoChange(history: History, call: Call, version: number): void {
  if (claimOf(call)) throw new Violation(`${call.name} returned without recording its mark.`);
  // A call that was folded with others names their commit, and stood just before it.
  const places = history.versions[version].label === call.label ? [version, version - 1] : [version];
  const changesNothing = (state: State) => {
    const effect = tryEffect(history, call, state);
    if (effect instanceof Refusal || objectionToResult(call, state.rows, effect)) return false;
    return areSameRows(effect.rows, state.rows) && show(effect.definition) === show(state.definition);
  };
  if (places.some((place) => [...history.views(call, place)].some(changesNothing))) return;
  throw new Violation(`${call.name} reported no change, but has an effect on version ${version}.`);
}

function checkCallOrder({ calls, landedAt }: History, call: Call): void {
  const isQueued = (each: Call) => each.turn === call.turn && !isRearrangement(each.request.operation);
  if (!isQueued(call)) return;
  const overtaken = calls
    .slice(0, calls.indexOf(call))
    .find((earlier) => isQueued(earlier) && (landedAt.get(earlier) ?? -1) > landedAt.get(call)!);
  if (overtaken) throw new Violation(`${call.name} overtook ${overtaken.name} on one handle.`);
}

/** Whether something happened during the call that entitles it to its error. */
function isExpected(history: History, call: Call): boolean {
  const { request, start, end } = call;
  const { operation } = request;
  const { settings, versions } = history;
  const rivals = history.during(call);
  const tookMs = end.ms - start.ms;
  const failsOnConflict = request.onConflict === 'fail';
  const oldest = Math.min(start.version, call.target);
  const ageMs = end.ms - (versions[oldest + 1]?.landedMs ?? end.ms) + SKEW_MS;
  const outlivedFiles = Math.max(ageMs, tookMs + SKEW_MS) > settings.fileRetentionHours * HOUR_MS;
  const outlivedLog = ageMs > settings.logRetentionHours * HOUR_MS;

  switch (codeOf(call)) {
    case 'DELTA_ABORTED':
      return call.wasAborted;
    case 'DELTA_STORAGE_FAILED':
    case 'DELTA_STORAGE_DENIED':
      return call.metFailure;
    case 'DELTA_COMMIT_OUTCOME_UNKNOWN':
      return call.metFailure || call.wasAborted || outlivedLog;
    case 'DELTA_TIMEOUT':
      return tookMs >= (request.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    case 'DELTA_OBJECT_NOT_FOUND':
      // A write that still has its rows runs again. Those that only had them in uploaded files cannot.
      return outlivedFiles && ['read', 'append', 'overwrite'].includes(operation.kind);
    case 'DELTA_VERSION_NOT_FOUND':
      if (operation.kind === 'restore') return outlivedLog || outlivedFiles;
      return request.pinnedBack !== undefined && outlivedLog;
    case 'DELTA_INVALID_ARGUMENT': {
      if (operation.kind !== 'restore') return isRefusedByModel(history, call);
      const removedMs = Math.min(...versions.slice(oldest + 1, end.version + 1).map((version) => version.removedMs));
      return outlivedFiles || end.ms - removedMs + SKEW_MS > settings.fileRetentionHours * HOUR_MS;
    }
    case 'DELTA_SCHEMA_MISMATCH':
      if ('rows' in operation && operation.rows.some(({ extra }) => typeof extra === 'number')) {
        // A restore took away a column that the rows have values for.
        return rivals.some(
          ({ number, definition }) => !definition.hasExtra && versions[number - 1].definition.hasExtra,
        );
      }
      // `ifNotExists` checks the columns of the table that it finds.
      return operation.kind === 'open' && rivals.some(({ definition }) => definition.noteName === 'remark');
    case 'DELTA_METADATA_CHANGED':
    case 'DELTA_PROTOCOL_CHANGED':
      if (operation.kind === 'vacuum') return outlivedLog;
      return failsOnConflict && rivals.some((version) => version.changesMetadata);
    case 'DELTA_CONCURRENT_APPEND':
    case 'DELTA_CONCURRENT_DELETE_DELETE':
    case 'DELTA_CONCURRENT_DELETE_READ':
      // Once the winners' commits are cleaned away, a conflict cannot be ruled out.
      return failsOnConflict && !isBlind(operation) && (outlivedLog || mayConflict(history, call));
    case 'DELTA_CONCURRENT_TRANSACTION': {
      const claim = claimOf(call);
      if (!claim) return false;
      const { appId, expectedVersion } = claim;
      const isUnexpected =
        expectedVersion !== undefined && expectedVersion !== (history.markAt(start.version, appId) ?? null);
      return isUnexpected || rivals.some((version) => version.marks.has(appId));
    }
    case 'DELTA_EARLIER_WRITE_FAILED':
      return history.calls
        .slice(0, history.calls.indexOf(call))
        .some((each) => each.turn === call.turn && codeOf(each) && each.request.txn?.appId === request.txn?.appId);
    default:
      return isWrite(operation) && isRefusedByModel(history, call);
  }
}

/** The matrix's "never" cells: with vectors nothing conflicts with a rearrangement, and skipped appends do not count. */
function mayConflict(history: History, call: Call): boolean {
  const { operation } = call.request;
  const { vectors } = history.settings;
  if (vectors && isRearrangement(operation)) return false;
  const seesAppends = !history.maySkipAppends(call);
  const conflicts = { barrier: true, neutral: !vectors, blind: seesAppends && !isRearrangement(operation) };
  return history.during(call).some(({ number }) => conflicts[history.roles[number]]);
}

function isRefusedByModel(history: History, call: Call): boolean {
  return [history.versions[call.start.version], ...history.during(call)].some(({ number }) =>
    [...history.views(call, number)].some((view) => {
      const effect = tryEffect(history, call, view);
      return effect instanceof Refusal && effect.codes.includes(codeOf(call)!);
    }),
  );
}
