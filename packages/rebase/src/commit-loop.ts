import { type Action, type Commit, checkWritable, isHarmlessChange, pathKey, type Snapshot } from '@deltawright/core';
import { DeltaError, hasCode, throwIfAborted } from '@deltawright/schema';
import pRetry from 'p-retry';
import type { Claims } from './claims.ts';
import { checkMayRunAgain, checkSameDefinition } from './fail-mode.ts';
import { type CommitOptions, type RowCounts, skippedResult, type WriteResult } from './options.ts';
import type { Standing } from './pacer.ts';
import type { Description, PendingChange, Plan } from './pending-change.ts';
import { Winners } from './winners.ts';
import type { TableAccess, WriteContext } from './write-context.ts';

export const DEFAULT_TIMEOUT_MS = 600_000;

/** A file that stays missing however often the table moves on was not vacuumed: the table is damaged. */
const MAX_RUNS_AFTER_MISSING_FILE = 3;

/** The table's latest snapshot, for an operation that needs the table to exist. */
export async function latestSnapshot({ log }: TableAccess, signal?: AbortSignal): Promise<Snapshot> {
  throwIfAborted(signal);
  return log.existing({ signal });
}

export function commitInfoAction(description: Description, { userMetadata }: CommitOptions, more: object = {}): Action {
  const metrics = Object.entries(description.metrics ?? {}).map(([name, count]) => [name, String(count)]);
  const commitInfo = {
    operation: description.operation,
    operationParameters: description.parameters ?? {},
    operationMetrics: Object.fromEntries(metrics),
    engineInfo: 'deltawright',
    userMetadata,
    ...more,
  };
  return { commitInfo };
}

export interface Entry {
  readonly plan: Plan;
  readonly claims: Claims;
  /** The latest snapshot when the write's turn came. */
  readonly snapshot: Snapshot;
  /** Whether several callers share the commit. One's abort must then not leave the others' outcome in doubt. */
  readonly isShared?: boolean;
}

/** Runs the operation and commits it, through any number of lost races. The caller discards the unused uploads. */
export function commitPlan(context: WriteContext, entry: Entry): Promise<WriteResult> {
  return new Race(context, entry).run();
}

/** Ends an attempt that certainly did not commit. */
class Setback extends Error {
  /** The snapshot that the winners made, if the attempt lost a race. */
  readonly latest?: Snapshot;

  constructor(latest?: Snapshot) {
    super('The attempt did not commit');
    this.latest = latest;
  }
}

class Race {
  readonly #context: WriteContext;
  readonly #entry: Entry;
  #snapshot: Snapshot;
  /** Absent once the table is known to hold this write already. */
  #change?: PendingChange;
  readonly #startedMs: number;
  #firstPutMs?: number;
  #attempts = 0;
  #rowCount = 0;
  #rowsRedone = 0;
  #ranAgain = false;
  #missingFiles = 0;
  /** Present while the write asks for a turn. Never rejects. */
  #asking?: Promise<unknown>;

  constructor(context: WriteContext, entry: Entry) {
    this.#context = context;
    this.#entry = entry;
    this.#snapshot = entry.snapshot;
    this.#startedMs = context.now();
  }

  async run(): Promise<WriteResult> {
    await this.#outlastingVacuum(() => this.#start(this.#snapshot));
    return pRetry(() => this.#attempt(), {
      retries: Number.POSITIVE_INFINITY,
      // The pacer does the waiting, on the injected clock.
      minTimeout: 0,
      onFailedAttempt: ({ error }) => this.#outlastingVacuum(() => this.#recover(error)),
    }).finally(() => this.#endTurn());
  }

  async #start(snapshot: Snapshot): Promise<void> {
    this.#snapshot = snapshot;
    this.#change = undefined;
    checkWritable(snapshot);
    if (!this.#isDuplicate()) this.#change = await this.#entry.plan.prepare(snapshot);
  }

  #isDuplicate(winners?: readonly Commit[]): boolean {
    const { claims } = this.#entry;
    const now = this.#context.now();
    const maySkip = claims.isSingle && !(winners && this.#context.failsOnConflict);
    if (maySkip && claims.isRecorded(this.#snapshot, now)) return true;
    claims.check(this.#snapshot, now, winners);
    return false;
  }

  async #attempt(): Promise<WriteResult> {
    const context = this.#context;
    const { log, pacer } = context.table;
    const { signal } = context.options;
    const { claims, plan, isShared } = this.#entry;
    const base = this.#snapshot;
    const change = this.#change;
    if (!change) return this.#result(skippedResult(base.version, 'duplicate'));

    if (!this.#asking && pacer.expectsToLose(this.#standing)) this.#askForTurn();
    const staged = await change.stage(base);
    this.#rowCount = rowsIn(staged.counts);
    if (this.#ranAgain) this.#rowsRedone += this.#rowCount;
    this.#ranAgain = false;
    // A write that started from an old version may find work in the later ones.
    const startedBehind = this.#attempts === 0 && (log.known?.version ?? 0) > base.version;
    if (staged.actions.length === 0 && claims.isEmpty && !startedBehind) {
      return this.#result(skippedResult(base.version, 'no-change'));
    }

    this.#firstPutMs ??= context.now();
    await pacer.beforePut(base.version + 1, this.#standing);
    throwIfAborted(signal);
    if (context.mayBeVacuumed(change.startedMs, base)) throw new Setback();

    const facts = {
      readVersion: base.version,
      isolationLevel: context.isolationLevel(base),
      isBlindAppend: change.isBlindAppend,
    };
    const info = commitInfoAction(plan.describe(staged.counts), context.options, facts);
    const actions = [info, ...claims.actions(context.now()), ...staged.actions];
    this.#attempts++;
    const { won, snapshot } = await log
      .commit(base, actions, { signal: isShared ? undefined : signal, deadlineMs: this.#deadlineMs })
      .catch((error) => {
        if (hasCode(error, 'DELTA_COMMIT_OUTCOME_UNKNOWN')) context.keep(actions);
        throw error;
      });
    if (!won) throw new Setback(snapshot);

    context.keep(actions);
    pacer.afterWin(this.#attempts - 1);
    context.emit({ type: 'committed', version: snapshot.version, attempts: this.#attempts });
    await Promise.all([this.#endTurn(), log.maintain(snapshot)]);
    return this.#result({ version: snapshot.version, committed: true, ...staged.counts, ...countFiles(actions) });
  }

  #askForTurn(): void {
    this.#asking = Promise.all([this.#asking, this.#context.table.log.askForTurn(this.#context.request)]);
  }

  async #endTurn(): Promise<void> {
    const asking = this.#asking;
    this.#asking = undefined;
    await asking?.then(() => this.#context.table.log.endTurn(this.#context.request));
  }

  get #readyMs(): number {
    return this.#firstPutMs ?? this.#context.now();
  }

  get #deadlineMs(): number {
    return this.#readyMs + (this.#context.options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  }

  get #standing(): Standing {
    return {
      losses: this.#attempts,
      signal: this.#context.options.signal,
      isBlindAppend: this.#change?.isBlindAppend ?? false,
      workMs: this.#readyMs - this.#startedMs,
      rowCount: this.#rowCount,
      deadlineMs: this.#deadlineMs,
    };
  }

  #result(outcome: Omit<WriteResult, 'attempts' | 'rowsRedone'>): WriteResult {
    return { ...outcome, attempts: this.#attempts, rowsRedone: this.#rowsRedone };
  }

  async #recover(error: Error): Promise<void> {
    if (!(error instanceof Setback)) throw error;
    const context = this.#context;
    const { log, pacer } = context.table;
    const { signal } = context.options;
    if (!error.latest) {
      this.#checkDeadline();
      return this.#runAgain(await latestSnapshot(context.table, signal));
    }

    if (pacer.deservesTurn(this.#standing)) this.#askForTurn();
    const before = this.#snapshot;
    let after = error.latest;
    let commits = await log.since(before, after, { signal });
    const lostTo = { version: before.version + 1, operation: commits?.[0]?.info?.operation };
    context.emit({ type: 'lost-race', attempt: this.#attempts, ...lostTo });
    this.#checkDeadline();
    const fresher = await pacer.afterLoss(after.version, this.#standing);
    if (fresher) {
      after = fresher;
      commits = await log.since(before, after, { signal });
    }
    return commits ? this.#rebase(new Winners(before, after, commits)) : this.#runAgain(after);
  }

  async #rebase(winners: Winners): Promise<void> {
    const { before, after, commits } = winners;
    if (this.#context.failsOnConflict) checkSameDefinition(winners);
    const change = this.#change as PendingChange;
    this.#snapshot = after;
    if (this.#isDuplicate(commits)) {
      this.#change = undefined;
      return;
    }
    const { redefinition } = winners;
    if (winners.protocolChange || (redefinition && !isHarmlessChange(before, after)))
      return this.#runAgain(after, before);
    if (redefinition) checkWritable(after);
    const rebased = await change.rebase(winners).catch((error) => {
      // A file that the change once read may have been replaced and vacuumed. Running again tells.
      if (hasCode(error, 'DELTA_OBJECT_NOT_FOUND')) return 'run-again' as const;
      throw error;
    });
    if (rebased === 'run-again') return this.#runAgain(after, before);
    this.#rowsRedone += rebased.rowsRedone;
    this.#context.emit({ type: 'rebased', version: after.version, ...rebased });
  }

  async #runAgain(snapshot: Snapshot, from = this.#snapshot): Promise<void> {
    if (this.#context.failsOnConflict) await checkMayRunAgain(this.#context, this.#entry.plan, from, snapshot);
    this.#context.emit({ type: 'run-again', version: snapshot.version });
    this.#ranAgain = true;
    return this.#start(snapshot);
  }

  /** Runs the operation again if a step finds a file gone and the table has moved on since. */
  async #outlastingVacuum(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (!hasCode(error, 'DELTA_OBJECT_NOT_FOUND') || ++this.#missingFiles > MAX_RUNS_AFTER_MISSING_FILE) throw error;
      const latest = await latestSnapshot(this.#context.table, this.#context.options.signal);
      if (latest.version === this.#snapshot.version) throw error;
      await this.#outlastingVacuum(() => this.#runAgain(latest));
    }
  }

  #checkDeadline(): void {
    if (this.#context.now() < this.#deadlineMs) return;
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.#context.options;
    throw new DeltaError(
      'DELTA_TIMEOUT',
      `The write did not win a version in ${timeoutMs} ms and ${this.#attempts} attempts. Nothing was committed. ` +
        'Raise timeoutMs, or have fewer writers send larger batches.',
    );
  }
}

function rowsIn({ rowsInserted, rowsUpdated, rowsDeleted }: RowCounts): number {
  return rowsInserted + rowsUpdated + rowsDeleted;
}

function countFiles(actions: readonly Action[]): Pick<WriteResult, 'filesAdded' | 'filesRemoved'> {
  const added = new Set(actions.flatMap((action) => ('add' in action ? [pathKey(action.add)] : [])));
  const removed = actions.flatMap((action) => ('remove' in action ? [pathKey(action.remove)] : []));
  const readded = removed.filter((key) => added.has(key)).length;
  return { filesAdded: added.size - readded, filesRemoved: removed.length - readded };
}
