import { type Action, type Commit, Snapshot } from '@deltawright/core';
import type { Runtime } from '@deltawright/schema';
import { canLookUp, type ObjectStore, type RequestOptions } from '@deltawright/storage';
import { LRUCache } from 'lru-cache';
import { findCommitBytes, mapVersions, parseStoredCommit, type StoredCommit } from './commit-files.ts';
import { readCheckpointHint } from './last-checkpoint.ts';
import { type Listing, type ListOptions, listLog, walkLog } from './listing.ts';
import { isSameFile, type LogFile } from './log-files.ts';
import { replayLog } from './replay.ts';

/** For this long after a look at the tail, the next version cannot have been both taken and cleaned away. */
export const FRESH_MS = 5_000;

/** Further behind than this, a newer checkpoint is cheaper than the commits up to it. */
const MAX_CATCH_UP = 200;
const RECENT_COMMITS = { max: 1_000, maxSize: 16 * 2 ** 20 };
const GUESSES = { min: 3, max: 8, afterListing: 2 };
/** A writer asks again after each lost race, so a request this much older than the last commit was left by one that died. */
const TURN_LIFE_MS = 3_000;
const SHED_EVERY_MS = 3_600_000;

export interface LogContext {
  readonly store: ObjectStore;
  readonly runtime: Runtime;
  readonly tail: Tail;
}

export interface LookOptions extends RequestOptions {
  /** A read that is already under way, of a version that we were told exists. */
  readonly contested?: { readonly version: number; readonly bytes: Promise<Uint8Array | undefined> };
}

export function isSameTable(left: Snapshot, right: Snapshot): boolean {
  return left.metadata.id === right.metadata.id;
}

/** What one handle knows about the end of the log. Looks and commits may overlap freely. */
export class Tail {
  snapshot: Snapshot | undefined;
  /** The newest file that a listing has shown. While it is unchanged, nothing after it has been cleaned away. */
  anchor: LogFile | undefined;
  /** Some time after this, no version followed `snapshot`. */
  lookedMs = -Infinity;
  /** The newest checkpoint seen. One written behind the anchor goes unseen. */
  checkpointVersion = -1;
  roundTripMs = 0;
  /** Whether the last look found a large write asking for a turn. */
  isTurnAsked = false;
  rivalCommitMs = -Infinity;

  readonly #store: ObjectStore;
  readonly #runtime: Runtime;
  readonly #recent = new LRUCache<number, Commit>(RECENT_COMMITS);
  /** Counts the times that the table was dropped or replaced, which voids every look then under way. */
  #incarnation = 0;
  #contestedMs = -Infinity;
  #lastCatchUp = 0;
  #shedMs = 0;

  constructor(store: ObjectStore, runtime: Runtime) {
    this.#store = store;
    this.#runtime = runtime;
  }

  /** A clock that went back proves nothing, so that counts as long ago. */
  isRecent(timeMs: number): boolean {
    const elapsedMs = this.#runtime.now() - timeMs;
    return elapsedMs >= 0 && elapsedMs <= FRESH_MS;
  }

  /** Whether this is the newest snapshot known. Undefined stands for no table. */
  isAt(other: Snapshot | undefined): boolean {
    const { snapshot } = this;
    return snapshot && other ? snapshot.version === other.version && isSameTable(snapshot, other) : snapshot === other;
  }

  recentCommit(version: number): Commit | undefined {
    return this.#recent.peek(version);
  }

  /** Times one request, for `roundTripMs`. */
  async timed<Result>(request: () => Promise<Result>): Promise<Result> {
    const startMs = this.#runtime.now();
    const result = await request();
    if (this.isRecent(startMs)) {
      const sampleMs = this.#runtime.now() - startMs;
      this.roundTripMs += (sampleMs - this.roundTripMs) * (this.roundTripMs === 0 ? 1 : 0.2);
    }
    return result;
  }

  /** Takes in our own commit, unless a look has seen it already. */
  recordWin(base: Snapshot | undefined, snapshot: Snapshot, stored: StoredCommit): void {
    if (this.isAt(base)) this.#advance(snapshot, [stored]);
  }

  /** Resolves to a snapshot that holds everything committed before the call. */
  async look(options: LookOptions): Promise<Snapshot | undefined> {
    if (options.contested) this.#contestedMs = this.#runtime.now();
    for (let { contested } = options; ; contested = undefined) {
      const startMs = this.#runtime.now();
      const { signal } = options;
      if ((await this.#extend({ signal, contested })) || (await this.#reload({ signal }))) {
        this.lookedMs = startMs;
        return this.snapshot;
      }
    }
  }

  /** Adds the new commits to the known snapshot. False if the log no longer continues it. */
  async #extend({ signal, contested }: LookOptions): Promise<boolean> {
    const { snapshot: start, anchor } = this;
    const incarnation = this.#incarnation;
    if (!start) return false;
    const found = new Map<number, Uint8Array | undefined>();
    const fetch = (first: number, last: number) =>
      mapVersions(first, last, async (version) => {
        if (found.get(version)) return;
        const isUnderWay = version === contested?.version && !found.has(version);
        found.set(version, await (isUnderWay ? contested.bytes : findCommitBytes(this.#store, version, { signal })));
      });

    // Under contention, guessing at the next versions beside the listing saves a round trip.
    const isContested = this.isRecent(this.#contestedMs);
    const guesses = isContested ? Math.min(Math.max(this.#lastCatchUp + 1, GUESSES.min), GUESSES.max) : 0;
    const stopAt = (file: LogFile) => file.kind === 'checkpoint' && file.version > start.version + MAX_CATCH_UP;
    const [listing, isContinued] = await Promise.all([
      this.timed(() => this.#list({ from: anchor?.version ?? start.version, stopAt, signal })),
      anchor !== undefined || this.#isStillCreatedBy(start, { signal }),
      fetch(start.version + 1, start.version + guesses),
    ]);
    const { newest } = listing;
    if (!isContinued || !listing.complete || !newest || newest.version < start.version) return false;
    if (anchor && !listing.files.some((file) => isSameFile(file, anchor))) return false;

    const reached = () => {
      let version = start.version;
      while (found.get(version + 1)) version++;
      return version;
    };
    if (reached() < newest.version) await fetch(reached() + 1, newest.version + (guesses && GUESSES.afterListing));
    const version = reached();
    if (version < newest.version || incarnation !== this.#incarnation) return false;

    const known = this.snapshot ?? start;
    const commits: StoredCommit[] = [];
    for (let next = known.version + 1; next <= version; next++) {
      commits.push(parseStoredCommit(this.#store, next, found.get(next) as Uint8Array));
    }
    if (commits.length > 0) this.#advance(known.apply(commits.map((each) => each.commit)), commits);
    this.#noteRivals(commits);
    this.#lastCatchUp = version - start.version;
    this.#noteListing(listing, listing.checkpoints.at(-1)?.version);
    return true;
  }

  async #list(options: ListOptions): Promise<Listing> {
    const { lookedMs } = this;
    const store = this.#store;
    const walked = canLookUp(store) && this.isRecent(lookedMs) && (await walkLog(store, options.from));
    return walked && this.isRecent(lookedMs) ? walked : listLog(store, options);
  }

  /** A handle that created the table has listed no file yet, so it compares the first commit instead. */
  async #isStillCreatedBy(snapshot: Snapshot, options: RequestOptions): Promise<boolean> {
    const bytes = await findCommitBytes(this.#store, 0, options);
    const actions = bytes ? parseStoredCommit(this.#store, 0, bytes).commit.actions : [];
    return actions.some((action) => 'metaData' in action && action.metaData.id === snapshot.metadata.id);
  }

  /** Replays the log from its newest checkpoint. False if the table was replaced in the meantime. */
  async #reload({ signal }: RequestOptions): Promise<boolean> {
    const start = this.snapshot;
    const incarnation = this.#incarnation;
    const from = await this.timed(() => readCheckpointHint(this.#store, { signal }));
    const replay = await replayLog(this.#store, { from, signal });
    if (incarnation !== this.#incarnation) return false;
    if (start && !(replay && isSameTable(start, replay.snapshot) && replay.snapshot.version >= start.version)) {
      this.#incarnation++;
      this.snapshot = undefined;
      this.anchor = undefined;
      this.checkpointVersion = -1;
    }
    if (start) this.#recent.clear();
    if (!replay) return true;
    if (replay.snapshot.version >= (this.snapshot?.version ?? 0)) {
      this.#shedMs = this.#runtime.now();
      this.#advance(replay.snapshot, replay.commits);
      this.#noteRivals(replay.commits);
    }
    this.#noteListing(replay.listing, replay.checkpointVersion);
    return true;
  }

  #advance(snapshot: Snapshot, commits: readonly StoredCommit[]): void {
    for (const { commit, size } of commits) this.#recent.set(commit.version, commit, { size: size + 1 });
    const nowMs = this.#runtime.now();
    const isFirst = this.snapshot === undefined;
    const shouldShed = !isFirst && nowMs - this.#shedMs > SHED_EVERY_MS;
    if (isFirst || shouldShed) this.#shedMs = nowMs;
    this.snapshot = shouldShed ? Snapshot.fromActions(snapshot.version, unexpired(snapshot, nowMs)) : snapshot;
  }

  #noteRivals(commits: readonly StoredCommit[]): void {
    this.rivalCommitMs = commits.at(-1)?.commit.info?.timestamp ?? this.rivalCommitMs;
  }

  #noteListing({ newest, turn }: Listing, checkpointVersion = -1): void {
    this.isTurnAsked = turn !== undefined && turn.modifiedMs + TURN_LIFE_MS >= (newest?.modifiedMs ?? 0);
    if (newest && newest.version >= (this.anchor?.version ?? 0)) this.anchor = newest;
    this.checkpointVersion = Math.max(this.checkpointVersion, checkpointVersion);
  }
}

/**
 * Expired tombstones and transactions would otherwise pile up for as long as the handle lives.
 * Live files stay the same objects, as caches are keyed by them.
 */
function* unexpired(snapshot: Snapshot, nowMs: number): Iterable<Action> {
  for (const action of snapshot.checkpointActions(nowMs)) if (!('add' in action)) yield action;
  for (const add of snapshot.files.values()) yield { add };
}
