import type { Snapshot } from '@deltawright/core';
import { DeltaError, hasCode } from '@deltawright/schema';
import { StorageError } from '@deltawright/storage';
import { withGrace } from './aborts.ts';
import { findCommitBytes } from './commit-files.ts';
import { isInHistory } from './continuity.ts';
import { commitPath, type LogFile } from './log-files.ts';
import type { LogContext } from './tail.ts';

/** The commit may or may not be in the table. Its data files must be kept. */
export class CommitOutcomeUnknownError extends DeltaError {
  override readonly name = 'CommitOutcomeUnknownError';
  /** The only version at which the commit can be. */
  readonly version: number;
  /** The `txnId` in the commit's `commitInfo`. */
  readonly id: string;

  constructor(commit: { url: string; version: number; id: string }, reason: string, options?: { cause?: unknown }) {
    super(
      'DELTA_COMMIT_OUTCOME_UNKNOWN',
      `The commit of version ${commit.version} to ${commit.url} may or may not have succeeded: ${reason}. ` +
        `It did if history() shows that version with the id ${commit.id}. ` +
        'Writing again is safe only if both writes carry the same idempotencyKey or txn.',
      options,
    );
    this.version = commit.version;
    this.id = commit.id;
  }
}

/** After an abort, the put on its way and then the read-back each get this long. */
const ABORT_GRACE_MS = 1_000;
const PAUSE_MS = { first: 10, max: 2_000 };
/** A store that keeps refusing will not settle anything, so waiting for the deadline is pointless. */
const MAX_REFUSALS = 4;

interface Candidate {
  readonly base: Snapshot | undefined;
  readonly version: number;
  readonly id: string;
  readonly bytes: Uint8Array;
}

interface Limits {
  readonly signal: AbortSignal | undefined;
  readonly deadlineMs: number;
}

/** `untraceable`: a clean-up may have taken the evidence, so asking again cannot help. */
type Verdict = 'won' | 'lost' | 'absent' | 'untraceable';

/** The put of one commit file, followed until its fate is known. The tail must be at the base when it is made. */
export class ConditionalPut {
  readonly #context: LogContext;
  readonly #candidate: Candidate;
  readonly #limits: Limits;
  readonly #anchor: LogFile | undefined;
  /** The last time at which the version was certainly still to come. */
  #freeMs: number;
  #reply: 'created' | 'exists' | 'none' = 'none';
  #isTailPast = false;
  #catchUp: Promise<unknown> | undefined;
  #refusals = 0;
  #failure: unknown;

  constructor(context: LogContext, candidate: Candidate, limits: Limits) {
    this.#context = context;
    this.#candidate = candidate;
    this.#limits = limits;
    this.#anchor = context.tail.anchor;
    this.#freeMs = context.tail.lookedMs;
  }

  /** True if the commit is in the table. False if it never will be; the tail is then up to date. */
  async run(): Promise<boolean> {
    try {
      await this.#send();
    } catch (error) {
      // Only a refusal of the very first put is certain. Later, an earlier put may still land.
      if (error instanceof StorageError && !error.transient) throw error;
      this.#failure = error;
    }
    for (let round = 0; ; round++) {
      const verdict = await this.#noteFailure(this.#judge());
      if (verdict === 'won') return true;
      if (verdict === 'lost') break;
      if (verdict === 'untraceable') {
        throw this.#unknown('the log around that version was cleaned up or replaced while the writer was paused');
      }
      const obstacle = this.#obstacle();
      if (obstacle) throw this.#unknown(obstacle);
      await this.#pause(round);
      if (verdict === 'absent' && !this.#obstacle()) await this.#noteFailure(this.#resend());
    }
    await (this.#catchUp ?? this.#context.tail.look({ signal: this.#limits.signal }));
    return false;
  }

  async #send(): Promise<void> {
    const { store, tail } = this.#context;
    const { version, bytes } = this.#candidate;
    this.#reply = 'none';
    this.#reply = await this.#despiteAbort((signal) =>
      tail.timed(() => store.putIfAbsent(commitPath(version), bytes, { signal })),
    );
  }

  async #resend(): Promise<void> {
    const { tail } = this.#context;
    if (!tail.isRecent(this.#freeMs)) {
      await tail.look({ signal: this.#limits.signal });
      this.#isTailPast = !tail.isAt(this.#candidate.base);
      if (this.#isTailPast || this.#obstacle()) return;
      this.#freeMs = tail.lookedMs;
    }
    await this.#send();
  }

  async #judge(): Promise<Verdict> {
    const { store, tail } = this.#context;
    const { version, bytes } = this.#candidate;
    let isOurs = this.#reply === 'created';
    if (!isOurs) {
      const reading = this.#despiteAbort((signal) => findCommitBytes(store, version, { signal }));
      // "Exists" nearly always means a lost race, so catching up starts before the verdict is in.
      const contested = this.#reply === 'exists' ? { version, bytes: reading } : undefined;
      this.#catchUp = contested && tail.look({ signal: this.#limits.signal, contested });
      this.#catchUp?.catch(() => {});
      const stored = await reading;
      if (!stored) return this.#isTailPast ? 'untraceable' : 'absent';
      // The bytes hold a fresh txnId, so no other commit equals them.
      isOurs = Buffer.compare(stored, bytes) === 0;
    }
    const isCertain =
      tail.isRecent(this.#freeMs) ||
      (await this.#despiteAbort((signal) => isInHistory(store, version, { anchor: this.#anchor, signal })));
    if (!isCertain) return 'untraceable';
    return isOurs ? 'won' : 'lost';
  }

  #despiteAbort<Result>(step: (signal: AbortSignal | undefined) => Promise<Result>): Promise<Result> {
    return withGrace({ runtime: this.#context.runtime, signal: this.#limits.signal, graceMs: ABORT_GRACE_MS }, step);
  }

  async #noteFailure<Result>(step: Promise<Result>): Promise<Result | undefined> {
    try {
      return await step;
    } catch (error) {
      if (!hasCode(error, 'DELTA_ABORTED')) this.#failure = error;
      if (!(error instanceof StorageError && error.transient)) this.#refusals++;
      return undefined;
    }
  }

  /** Why we may not keep trying, if so. */
  #obstacle(): string | undefined {
    if (this.#limits.signal?.aborted) return 'the write was aborted before the store confirmed it';
    if (this.#context.runtime.now() >= this.#limits.deadlineMs) return 'the store did not confirm it in time';
    return this.#refusals >= MAX_REFUSALS ? 'the store did not confirm it, and now refuses requests' : undefined;
  }

  /** An abort or the deadline cuts the pause short, which leaves one more read-back. */
  async #pause(round: number): Promise<void> {
    const { runtime } = this.#context;
    const pauseMs = Math.min(PAUSE_MS.first * 2 ** round, PAUSE_MS.max) * (0.5 + runtime.random() / 2);
    const leftMs = Math.max(this.#limits.deadlineMs - runtime.now(), 0);
    await runtime.sleep(Math.ceil(Math.min(pauseMs, leftMs)), this.#limits.signal).catch(() => {});
  }

  #unknown(reason: string): CommitOutcomeUnknownError {
    const { version, id } = this.#candidate;
    const cause = this.#failure ?? this.#limits.signal?.reason;
    return new CommitOutcomeUnknownError({ url: this.#context.store.url, version, id }, reason, { cause });
  }
}
