import type { Action, Commit, Snapshot } from '@deltawright/core';
import { DeltaError, type Runtime, SharedRun, showValue } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { type CommitOptions, type CommitResult, commitOnce } from './commit.ts';
import { MissingLogFileError, mapVersions, readCommit } from './commit-files.ts';
import { readCommitRange, type TimedCommit } from './commit-range.ts';
import { isInHistory } from './continuity.ts';
import { type HistoryEntry, readHistory } from './history.ts';
import { TURN_PATH } from './log-files.ts';
import { Maintenance } from './maintenance.ts';
import { tableNotFound } from './replay.ts';
import { isSameTable, type LogContext, Tail } from './tail.ts';
import { snapshotAtVersion, versionAtTime } from './time-travel.ts';

/** One table's `_delta_log`. The store must retry transient failures of everything but `putIfAbsent`. */
export class DeltaLog {
  readonly #context: LogContext;
  readonly #looks: SharedRun<Snapshot | undefined>;
  readonly #maintenance: Maintenance;

  constructor(store: ObjectStore, runtime: Runtime) {
    const tail = new Tail(store, runtime);
    this.#context = { store, runtime, tail };
    this.#looks = new SharedRun((signal) => tail.look({ signal }));
    this.#maintenance = new Maintenance(this.#context);
  }

  /** The newest snapshot seen, with no request. It goes back only if the table is dropped or replaced. */
  get known(): Snapshot | undefined {
    return this.#context.tail.snapshot;
  }

  /** The smoothed time of one small request. 0 until one has been measured. */
  get roundTripMs(): number {
    return this.#context.tail.roundTripMs;
  }

  /** Whether the last look at the log found a large write asking for a turn. */
  get isTurnAsked(): boolean {
    return this.#context.tail.isTurnAsked;
  }

  /** The time, by its writer's clock, of the newest commit seen that this handle did not make. */
  get rivalCommitMs(): number {
    return this.#context.tail.rivalCommitMs;
  }

  /** Asks other writers to hold back. Never rejects, as no result depends on it. */
  askForTurn({ signal }: RequestOptions = {}): Promise<void> {
    return this.#context.store.put(TURN_PATH, new Uint8Array(0), { signal }).catch(() => {});
  }

  /** Never rejects: a request that is left behind lapses. */
  endTurn({ signal }: RequestOptions = {}): Promise<void> {
    return this.#context.store.delete([TURN_PATH], { signal }).catch(() => {});
  }

  /** Holds everything that was committed before the call. Undefined if there is no table. */
  latest({ signal }: RequestOptions = {}): Promise<Snapshot | undefined> {
    return this.#looks.join(signal);
  }

  /** Throws `DELTA_VERSION_NOT_FOUND` for a version or time that the log does not hold. */
  async at(target: { version: number } | { timestampMs: number }, { signal }: RequestOptions = {}): Promise<Snapshot> {
    const { store } = this.#context;
    if ('version' in target) return snapshotAtVersion(store, target.version, { signal });
    const latest = await this.existing({ signal });
    const version = await versionAtTime(store, latest, target.timestampMs, { signal });
    return version === latest.version ? latest : snapshotAtVersion(store, version, { signal });
  }

  /**
   * The newest version up to `upTo` that was committed at or before the time, or -1 if the table is younger.
   * Throws `DELTA_VERSION_NOT_FOUND` if commits after that time may have been cleaned away.
   */
  versionBy(timeMs: number, upTo: Snapshot, { signal }: RequestOptions = {}): Promise<number> {
    return versionAtTime(this.#context.store, upTo, timeMs, { signal, clamp: true });
  }

  /** The commits from `first` to `last`, with their times. Throws `DELTA_VERSION_NOT_FOUND` if `first` is gone. */
  range(first: number, last: number, { signal }: RequestOptions = {}): Promise<TimedCommit[]> {
    return readCommitRange(this.#context, first, last, { signal });
  }

  /** The commits that lead from `base` to `upTo`. Undefined if they were cleaned away, or the table is another now. */
  async since(base: Snapshot, upTo: Snapshot, { signal }: RequestOptions = {}): Promise<Commit[] | undefined> {
    const { store, tail } = this.#context;
    const isKnownTable = () => isSameTable(upTo, tail.snapshot ?? upTo);
    if (!isSameTable(base, upTo) || !isKnownTable() || upTo.version < base.version) return undefined;
    let firstFetched = Infinity;
    try {
      const commits = await mapVersions(base.version + 1, upTo.version, async (version) => {
        const recent = tail.recentCommit(version);
        if (recent) return recent;
        firstFetched = Math.min(firstFetched, version);
        return (await readCommit(store, version, { signal })).commit;
      });
      const isTrue = firstFetched === Infinity || (await isInHistory(store, firstFetched, { signal }));
      return isTrue && isKnownTable() ? commits : undefined;
    } catch (error) {
      if (error instanceof MissingLogFileError) return undefined;
      throw error;
    }
  }

  /**
   * Tries to commit `actions` as the version after `base`, or as version 0, with a fresh `txnId` and `timestamp` in
   * their `commitInfo`, and the row ids and in-commit timestamp that this version calls for.
   * A lost race, and any error but CommitOutcomeUnknownError, mean that the commit is not in the
   * table and never will be.
   */
  commit(base: Snapshot | undefined, actions: readonly Action[], options: CommitOptions = {}): Promise<CommitResult> {
    return commitOnce(this.#context, base, actions, options);
  }

  /** After a win: the checkpoint and clean-up that are due. Never throws, as a later writer makes up for a failure. */
  async maintain(snapshot: Snapshot): Promise<void> {
    await this.#maintenance.afterCommit(snapshot).catch(() => {});
  }

  /** Writes a checkpoint of this version, unless it is known to have one. */
  checkpoint(snapshot: Snapshot, { signal }: RequestOptions = {}): Promise<void> {
    return this.#maintenance.checkpoint(snapshot, { signal });
  }

  /** Deletes the log files that the table's retention lets go, and resolves to their number. */
  cleanUp(snapshot: Snapshot, { signal }: RequestOptions = {}): Promise<number> {
    return this.#maintenance.cleanUp(snapshot, { signal });
  }

  /** Newest first, from `upTo` or else the latest version. */
  async history(options: RequestOptions & { limit?: number; upTo?: Snapshot } = {}): Promise<HistoryEntry[]> {
    const { limit, signal } = options;
    if (limit !== undefined && limit !== Infinity && !(Number.isInteger(limit) && limit >= 0)) {
      throw new DeltaError('DELTA_INVALID_ARGUMENT', `A limit is a whole number from 0 up, not ${showValue(limit)}.`);
    }
    return readHistory(this.#context.store, options.upTo ?? (await this.existing({ signal })), { limit, signal });
  }

  /** As `latest`, but throws `DELTA_TABLE_NOT_FOUND` if there is no table. */
  async existing(options: RequestOptions): Promise<Snapshot> {
    const latest = await this.latest(options);
    if (!latest) throw tableNotFound(this.#context.store);
    return latest;
  }
}
