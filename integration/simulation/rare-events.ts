// Counts the rare paths that a run took, from its events, results and commits alone.
import { type Call, codeOf, resultOf } from './call.ts';
import type { Explanation } from './check-versions.ts';
import type { History } from './history.ts';
import type { Journal } from './journal.ts';
import { holds } from './model.ts';
import { isFoldable, isRearrangement } from './operations.ts';
import { HOUR_MS } from './scenario.ts';

export function countRareEvents(history: History, explanations: readonly Explanation[], journal: Journal): void {
  const countIf = (name: string, happened: unknown) => journal.count(name, happened ? 1 : 0);
  for (const call of history.calls) {
    const { events, request, outcome } = call;
    const result = resultOf(call);
    const rebases = events.filter((event) => event.type === 'rebased');
    const ranAgain = events.some(({ type }) => type === 'run-again');
    journal.count(`call: ${request.operation.kind}`);
    countIf(`error: ${codeOf(call)}`, outcome.is === 'failed');
    countIf(`skipped: ${result?.skipped}`, result?.skipped);
    journal.count('rebases', rebases.length);
    journal.count('rebases that relocated rows', rebases.filter((event) => event.rowsRelocated > 0).length);
    journal.count('rebases that redid rows', rebases.filter((event) => event.rowsRedone > 0).length);
    countIf('writes that ran again whole', ranAgain);
    countIf('retries skipped as duplicates', call.isRetry && result?.skipped === 'duplicate');
    countIf('retries that committed', call.isRetry && result?.committed);
    countIf('writes that landed though their writer crashed', outcome.is === 'crashed' && history.landedAt.has(call));
    countIf('writes that landed with an unknown outcome', outcome.is === 'failed' && history.landedAt.has(call));
    countIf(
      'writes that committed after sleeping for hours',
      result?.committed && call.end.ms - call.start.ms > HOUR_MS,
    );
    countIf('vacuums that deleted files', outcome.is === 'returned' && (outcome.value as any)?.paths?.length);
    countIf('folds taken apart around a failing call', result?.committed && hasFailedNeighbour(history, call));
    if (result && isRearrangement(request.operation) && !ranAgain) {
      const filesWritten = events.filter(({ type }) => type === 'progress').length;
      countIf('rearrangements that dropped a bin', filesWritten > result.filesAdded);
    }
  }
  for (const { version, calls, view } of explanations) {
    const skippedPaths = view.skipped.flatMap(({ added }) => added.map(({ path }) => path));
    const wasCompacted = history.versions
      .slice(0, version.number)
      .some(({ removedPaths }) => removedPaths.some((path) => skippedPaths.includes(path)));
    countIf('commits shared by several calls', calls.length > 1);
    countIf('writes ordered before an append', view.skipped.length > 0);
    countIf('writes ordered before an append that was compacted', wasCompacted);
    countIf('hidden appends revealed by a later commit', hadToSeeHiddenRows(history, calls[0], version.number));
  }
  for (const { number, label, operation, added } of history.versions) {
    const hasVector = added.some((file) => file.deletionVector);
    countIf('rearrangements that carried deletes over', history.roles[number] === 'neutral' && hasVector);
    countIf('automatic compactions', label === undefined && operation === 'OPTIMIZE');
  }
}

/** The two would have shared a commit, and the other failed for a reason that shows only once they are folded. */
function hasFailedNeighbour({ calls }: History, call: Call): boolean {
  const foldKey = ({ turn, request: { operation } }: Call) =>
    isFoldable(operation) && JSON.stringify([turn, { ...operation, rows: [] }]);
  const index = calls.indexOf(call);
  return [calls[index - 1], calls[index + 1]].some(
    (other) =>
      other && foldKey(other) && foldKey(other) === foldKey(call) && /CONCURRENT|DUPLICATE/.test(codeOf(other) ?? ''),
  );
}

/** The write rebased past an append of rows that it would read, and then past a barrier, without running again. */
function hadToSeeHiddenRows(history: History, call: Call, landedAt: number): boolean {
  const { operation } = call.request;
  if (!('where' in operation) || isRearrangement(operation)) return false;
  if (call.events.some(({ type }) => type === 'run-again')) return false;
  const firstLoss = call.events.find((event) => event.type === 'lost-race')?.version ?? Infinity;
  return call.events.some((event) => {
    if (event.type !== 'rebased' || !history.roles.slice(event.version + 1, landedAt).includes('barrier')) return false;
    const view = [...history.views(call, event.version)].findLast(({ skipped }) => skipped[0]?.number >= firstLoss);
    return view && view.hidden.some((row) => holds(operation.where, row));
  });
}
