// Counts the rare paths that a run took, from its events, results and commits alone.
import { type Call, codeOf, resultOf } from './call.ts';
import { type Explanation, tryEffect } from './check-versions.ts';
import type { History } from './history.ts';
import type { Journal } from './journal.ts';
import { Refusal, rowsText, type State } from './model.ts';
import { isFoldable, isRearrangement } from './operations.ts';
import { HOUR_MS } from './scenario.ts';

export function countRareEvents(history: History, explanations: readonly Explanation[], journal: Journal): void {
  const countIf = (name: string, happened: unknown) => journal.count(name, happened ? 1 : 0);
  for (const [name, isOn] of Object.entries(history.settings.features)) countIf(`seeds with ${name}`, isOn);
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
    countIf('folds taken apart', wasUnfolded(history, call));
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
    const wasRedone = calls[0].events.some((event) => event.type === 'rebased' && event.rowsRedone > 0);
    countIf('change feeds of writes that redid rows', version.feed && wasRedone);
    const metRedefinition = history.versions
      .slice(calls[0].start.version + 1, version.number)
      .some((each) => each.changesMetadata);
    countIf('writes that outlasted a change of definition', metRedefinition);
    countIf('writes ordered before an append', view.skipped.length > 0);
    countIf('writes ordered before an append that was compacted', wasCompacted);
    countIf('hidden appends revealed by a later commit', hadToSeeHiddenRows(history, calls[0], version.number));
  }
  for (const { label, operation, added } of history.versions) {
    const hasVector = added.some((file) => file.deletionVector);
    countIf('rearrangements that carried deletes over', /OPTIMIZE|REORG/.test(operation) && hasVector);
    countIf('automatic compactions', label === undefined && operation === 'OPTIMIZE');
  }
}

/** The call and the one before it could share a commit, but made two, or one failed for a reason of its own. */
function wasUnfolded({ calls, landedAt }: History, call: Call): boolean {
  const pair = [calls[calls.indexOf(call) - 1], call];
  const foldKey = ({ turn, request: { operation } }: Call) => JSON.stringify([turn, { ...operation, rows: [] }]);
  if (!pair[0] || !isFoldable(call.request.operation) || foldKey(pair[0]) !== foldKey(call)) return false;
  const versions = new Set(pair.flatMap((each) => landedAt.get(each) ?? []));
  return versions.size + pair.filter((each) => /CONCURRENT|DUPLICATE/.test(codeOf(each) ?? '')).length === 2;
}

/** The write rebased past an append of rows that it would read, and then past a barrier, without running again. */
function hadToSeeHiddenRows(history: History, call: Call, landedAt: number): boolean {
  const effectOn = (state: State) => {
    const effect = tryEffect(history, call, state);
    return effect instanceof Refusal ? effect.codes[0] : rowsText(effect.changes.map(({ row }) => row));
  };
  if (call.events.some(({ type }) => type === 'run-again')) return false;
  const firstLoss = call.events.find((event) => event.type === 'lost-race')?.version ?? Infinity;
  return call.events.some((event) => {
    if (event.type !== 'rebased' || !history.roles.slice(event.version + 1, landedAt).includes('barrier')) return false;
    const view = [...history.views(call, event.version)].findLast(({ skipped }) => skipped[0]?.number >= firstLoss);
    return view !== undefined && effectOn(view) !== effectOn(history.versions[event.version]);
  });
}
