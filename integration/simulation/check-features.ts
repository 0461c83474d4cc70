// Checks the change feed, row ids, identity values and in-commit timestamps.
import type { Call } from './call.ts';
import type { History } from './history.ts';
import { Violation } from './journal.ts';
import { type Change, type Row, rowsText, rowText, valuesText, without } from './model.ts';
import type { Version } from './recorder.ts';

/** What must hold from version to version, whoever made them. */
export function checkFeatures({ settings, versions }: History): void {
  const { identity, rowTracking, inCommitTimestamps } = settings.features;
  if (identity) checkUnique(versions, 'id');
  if (rowTracking) checkUnique(versions, 'rowId');
  for (const { number, inCommitTimestamp } of inCommitTimestamps ? versions : []) {
    const previous = versions[number - 1]?.inCommitTimestamp ?? 0;
    if (inCommitTimestamp !== undefined && inCommitTimestamp > previous) continue;
    throw new Violation(`Version ${number} has the in-commit timestamp ${inCommitTimestamp}, after ${previous}.`);
  }
}

/** No two rows share a value, and one that has left the table comes back only by a restore. */
function checkUnique(versions: readonly Version[], name: 'id' | 'rowId'): void {
  const used = new Set<unknown>();
  let previous = new Set<unknown>();
  for (const { number, operation, rows } of versions) {
    const current = new Set<unknown>();
    for (const { [name]: value } of rows) {
      const isReused = used.has(value) && !previous.has(value) && operation !== 'RESTORE';
      if (typeof value !== 'bigint' || current.has(value) || isReused) {
        throw new Violation(`Version ${number} gives a row the ${name} ${value}, which is missing or taken.`);
      }
      current.add(value);
      used.add(value);
    }
    previous = current;
  }
}

/** `changes` are the model's, for the calls that made the version. */
export function objectionToFeed(
  before: readonly Row[],
  { feed, rows }: Version,
  calls: readonly Call[],
  changes: readonly Change[],
): string | undefined {
  if (!feed) return undefined;
  const text = (list: readonly Change[]) =>
    `[${list
      .map(({ type, row }) => `${type} ${valuesText(row)}`)
      .sort()
      .join(', ')}]`;
  const [leaving, arriving] = [/delete|preimage/, /insert|postimage/].map((types) =>
    feed.filter(({ type }) => types.test(type)).map(({ row }) => row),
  );
  // The feed has no row ids.
  const [start, end] = [before, rows].map((list) => list.map((row) => ({ ...row, rowId: undefined })));
  const kept = without(start, leaving);
  if (
    kept.length + leaving.length !== start.length ||
    rowsText([...kept, ...arriving], rowText) !== rowsText(end, rowText)
  ) {
    return `the change feed ${text(feed)} does not lead there`;
  }
  // A restore's feed goes by file. Where a commit changes a row that it also wrote, only the net effect is promised.
  const written = new Set(changes.filter(({ type }) => /insert|postimage/.test(type)).map(({ row }) => row));
  const hasSteps = calls.some(
    ({ request: { operation } }) => operation.kind === 'transaction' && operation.steps.length > 1,
  );
  const isNet = hasSteps || changes.some(({ type, row }) => type === 'update_preimage' && written.has(row));
  if (isNet || calls[0]?.request.operation.kind === 'restore' || text(feed) === text(changes)) return undefined;
  return `the change feed is ${text(feed)}, not ${text(changes)}`;
}

/** The rows that the model has made anew bear this version, and the others the one that they had. */
export function objectionToCommitVersions(before: readonly Row[], expected: readonly Row[], version: Version) {
  const untouched = new Set(before);
  const stamped = expected.map((row) => (untouched.has(row) ? row : { ...row, committedIn: version.number }));
  const [model, actual] = [stamped, version.rows].map((rows) =>
    rowsText(rows, (row) => `${valuesText(row)} of version ${row.committedIn}`),
  );
  return model === actual ? undefined : `the row commit versions are ${actual}, not ${model}`;
}
