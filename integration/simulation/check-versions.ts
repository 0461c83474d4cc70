// Explains each version as the model's result of the calls that made it.

import { type Call, codeOf, resultOf, show } from './call.ts';
import { objectionToCommitVersions, objectionToFeed } from './check-features.ts';
import { claimOf, type History, type Role, type View } from './history.ts';
import { Violation } from './journal.ts';
import {
  type Change,
  type ChangeType,
  type Effect,
  Refusal,
  type Row,
  rowsText,
  rowText,
  type State,
  without,
} from './model.ts';
import { isAlteration, isBlind, isRearrangement } from './operations.ts';
import type { Version } from './recorder.ts';

export interface Explanation {
  readonly version: Version;
  readonly calls: readonly Call[];
  readonly view: View;
}

export function checkVersions(history: History): Explanation[] {
  const explanations = history.versions.flatMap((version) => {
    const explanation = version.label === undefined ? checkUnlabelled(history, version) : explain(history, version);
    history.roles.push(roleOf(version, explanation?.calls ?? []));
    for (const call of explanation?.calls ?? []) history.landedAt.set(call, version.number);
    return explanation ?? [];
  });
  for (const call of history.calls) {
    const result = resultOf(call);
    if (result?.committed && history.landedAt.get(call) !== result.version) {
      throw new Violation(`${call.name} was acknowledged as version ${result.version}, which is not its commit.`);
    }
  }
  return explanations;
}

/** The table's creation, and what the product commits by itself, change no row. */
function checkUnlabelled(history: History, version: Version): undefined {
  const { rows, definition } = history.versions[version.number - 1] ?? { ...version, rows: [] };
  const view = { rows, definition, skipped: [], hidden: [] };
  const objection = objectionToMarks(history, version, []) ?? objectionToRows(history, version, [], view);
  if (objection) throw new Violation(`No call made version ${version.number}, but ${objection}.`);
}

function roleOf(version: Version, calls: readonly Call[]): Role {
  if (version.number === 0) return 'barrier';
  const operations = calls.map(({ request }) => request.operation);
  if (operations.every((each) => isRearrangement(each) || isAlteration(each))) return 'neutral';
  return operations.every(isBlind) ? 'blind' : 'barrier';
}

function explain(history: History, version: Version): Explanation {
  const labelled = history.calls.filter((call) => call.label === version.label);
  const open = labelled.filter((call) => !history.landedAt.has(call));
  const certain = open.filter((call) => resultOf(call)?.committed && resultOf(call)?.version === version.number);
  const possible = open.filter((call) => mayHaveMade(call, version));
  const objections: string[] = [];
  // Of the calls whose outcome nobody saw, any may have shared the commit. The earliest are tried first.
  for (let subset = certain.length > 0 ? 0 : 1; subset < 2 ** possible.length; subset++) {
    const chosen = possible.filter((_, index) => subset & (1 << index));
    const calls = open.filter((call) => certain.includes(call) || chosen.includes(call));

    for (const view of history.views(calls[0], version.number - 1)) {
      const objection = objectionToMarks(history, version, calls) ?? objectionToRows(history, version, calls, view);
      if (!objection) return { version, calls, view };
      const order = view.skipped.length > 0 ? ` before version ${view.skipped[0].number}` : '';
      objections.push(`${calls.map(({ name }) => name).join(' + ')}${order}: ${objection}`);
    }
  }
  if (objections.length === 0) {
    const fates = labelled.map((call) => `${call.name}: ${codeOf(call) ?? show(resultOf(call)) ?? 'landed before'}`);
    throw new Violation(`Version ${version.number} holds a write that must not be there. ${fates.join('; ')}`);
  }
  throw new Violation(
    `No serial order explains version ${version.number}, ${rowsText(version.rows, rowText)}.\n  ${objections.join('\n  ')}`,
  );
}

function mayHaveMade({ outcome }: Call, { number, id }: Version): boolean {
  if (outcome.is !== 'failed') return outcome.is === 'crashed';
  const { error } = outcome;
  return error?.code === 'DELTA_COMMIT_OUTCOME_UNKNOWN' && error.version === number && error.id === id;
}

function objectionToMarks(history: History, version: Version, calls: readonly Call[]): string | undefined {
  const marks = new Map<string, number>();
  for (const { appId, version: mark, expectedVersion } of calls.flatMap((call) => claimOf(call) ?? [])) {
    const stored = marks.get(appId) ?? history.markAt(version.number - 1, appId) ?? null;
    if (stored !== null && stored >= mark) return `it repeats a write, as ${appId} stood at ${stored}`;
    if (expectedVersion !== undefined && expectedVersion !== stored) return `${appId} stood at ${stored}`;
    marks.set(appId, mark);
  }
  const isSame = marks.size === version.marks.size && [...marks].every(([id, mark]) => version.marks.get(id) === mark);
  return isSame ? undefined : `the commit's marks are ${show([...version.marks])}`;
}

function objectionToRows(history: History, version: Version, calls: readonly Call[], view: View): string | undefined {
  let state: State = view;
  const changes: Change[] = [];
  for (const call of calls) {
    const effect = tryEffect(history, call, state);
    if (effect instanceof Refusal) return `${call.name} must fail with ${effect.codes[0]}`;
    const objection = objectionToResult(call, state.rows, effect);
    if (objection) return objection;
    state = effect;
    changes.push(...effect.changes);
  }
  const before = [...view.rows, ...view.hidden];
  const expected = [...state.rows, ...view.hidden];
  if (!areSameRows(expected, version.rows)) return `the model has ${rowsText(expected, rowText)}`;
  if (show(state.definition) !== show(version.definition)) return `the model's table has ${show(state.definition)}`;
  const hasCommitVersions = history.settings.features.rowTracking && version.operation !== 'RESTORE';
  return (
    objectionToFeed(before, version, calls, changes) ??
    (hasCommitVersions ? objectionToCommitVersions(before, expected, version) : undefined)
  );
}

export function tryEffect(history: History, call: Call, state: State): Effect | Refusal {
  try {
    return history.effectOf(call, state);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Compares the counts, and what a transaction read, if the caller lived to see them. */
export function objectionToResult(call: Call, before: readonly Row[], effect: Effect): string | undefined {
  const result = resultOf(call);
  if (!result) return undefined;
  const { kind } = call.request.operation;
  if (kind === 'transaction' && show(result.value) !== show(effect.reads)) {
    return `${call.name} read ${show(result.value)}, but the model reads ${show(effect.reads)}`;
  }
  // A restore counts by file, so a row that has merely moved is both deleted and inserted.
  if (kind === 'restore') {
    const growth = effect.rows.length - before.length;
    return result.rowsInserted - result.rowsDeleted === growth ? undefined : `${call.name} adds ${growth} rows`;
  }
  // A transaction whose steps undo each other commits nothing, and counts nothing.
  if (kind === 'transaction' && !result.committed) return undefined;
  const count = (type: ChangeType) => effect.changes.filter((change) => change.type === type).length;
  const expected = `${count('insert')}/${count('update_postimage')}/${count('delete')}`;
  const reported = `${result.rowsInserted}/${result.rowsUpdated}/${result.rowsDeleted}`;
  return reported === expected
    ? undefined
    : `${call.name} counts ${reported} inserted/updated/deleted, not ${expected}`;
}

/** Rows that were there before keep their ids. The model's new rows have none, and match by value. */
export function areSameRows(expected: readonly Row[], actual: readonly Row[]): boolean {
  const hasId = (row: Row) => (row.id ?? row.rowId) !== undefined;
  const fresh = without(actual, expected.filter(hasId));
  return expected.length === actual.length && rowsText(fresh) === rowsText(expected.filter((row) => !hasId(row)));
}
