import type { Snapshot } from '@deltawright/core';
import type { DeltaLog } from '@deltawright/log';
import type { Runtime } from '@deltawright/schema';

/**
 * Versions from one turn to the next. Appends take versions several times as fast as other writes. Each figure is a
 * multiple of the first, so that all writers hold back at the same versions.
 */
const TURN_EVERY = { contended: 6, contendedAppend: 48, aloneBriefly: 24, alone: 96 };
/** How long a write holds back at a turn, in round trips: the more races it has lost, the shorter. */
const TURN_ROUND_TRIPS = { fresh: 6, worn: 4 };
/** With no rival in sight, the gap counts from the handle's last commit, so a writer that takes breaks never waits. */
const LONE_GAP_ROUND_TRIPS = 6;
/** A write that took this many round trips to compute is one of those that the turn is for. */
const LARGE_ROUND_TRIPS = 10;
/** So is one that changes this many rows. On a busy machine its round trips stretch as much as its work does. */
const LARGE_ROWS = 10_000;
/** And one that has lost this many times its share, as a transaction with a slow function does. */
const STARVING_SHARES = 6;
/** The most that one write waits for others that ask for a turn, and how often it looks whether they are done. */
const GIVEN_ROUND_TRIPS = { most: 32, betweenLooks: 1 };
/** A large write's round is mostly computing, however near the store is. */
const LEAST_GIVEN_ROUND_TRIP_MS = 10;
/** At multiples of these versions a turn is twice as long again, so that even a very slow round fits one. */
const LONGER_TURNS = [8, 32, 128, 512].map((factor) => factor * TURN_EVERY.alone);
/** A table counts as contended for this many versions after a lost race. */
const CONTENDED_VERSIONS = 48;
/** A table counts as busy if another writer committed this near the start of a write. */
const BUSY_MS = 1_000;
/** Each lost race beyond these adds a round trip to the rest. Resting sooner leaves the table idle. */
const TOLERATED_LOSSES = 10;
const MAX_REST_ROUND_TRIPS = 256;
/** On a disk, a round is mostly computing, which the round trip does not show. */
const LEAST_CONTENDED_ROUND_TRIP_MS = 3;

type Log = Pick<DeltaLog, 'roundTripMs' | 'existing' | 'isTurnAsked' | 'rivalCommitMs'>;

/** Where one write stands in its race. */
export interface Standing {
  readonly losses: number;
  readonly isBlindAppend?: boolean;
  /** How long the write took to get ready for its first put. */
  readonly workMs?: number;
  /** How many rows it inserts, updates and deletes. */
  readonly rowCount?: number;
  /** No wait goes past this time. */
  readonly deadlineMs?: number;
  readonly signal?: AbortSignal;
}

/**
 * Decides when a handle's writes wait, so that a contended table serves every writer.
 *
 * The quickest round wins nearly every race, and a writer that never wins cannot tell the others. So at agreed
 * versions, the turns, all quick writers hold back: large writes go first, then those that have lost most.
 * A large or starving write that loses also asks for a turn at once, through a file that every look at the log shows.
 * Apart from that, a handle in a large crowd rests once in each write, which keeps the number of racers small.
 */
export class Pacer {
  readonly #log: Log;
  readonly #runtime: Runtime;
  #contendedUntil = -1;
  #wonMs = Number.NEGATIVE_INFINITY;
  /** Smoothed lost races for each write. */
  #usualLosses = 0;
  #restRoundTrips = 0;
  /** How long the handle has waited since its last commit for others that asked. */
  #givenMs = 0;

  constructor(log: Log, runtime: Runtime) {
    this.#log = log;
    this.#runtime = runtime;
  }

  async beforePut(version: number, standing: Standing): Promise<void> {
    const isContended = version <= this.#contendedUntil;
    const stretch = 2 ** LONGER_TURNS.filter((each) => version % each === 0).length;
    const unitMs = stretch * (isContended ? this.#contendedRoundTripMs : this.#log.roundTripMs);
    if (isLarge(standing, unitMs)) return;
    const roundTrips = isContended ? this.#turn(version, standing, stretch) : this.#loneTurn(version, unitMs);
    await this.#wait(roundTrips * unitMs, standing);
    if (!this.deservesTurn(standing)) await this.#giveWay(standing);
  }

  /** Whether a write that has lost should ask the others for a turn. */
  deservesTurn(standing: Standing): boolean {
    if (standing.isBlindAppend) return false;
    return isLarge(standing, this.#contendedRoundTripMs) || this.#sharesOf(standing) >= STARVING_SHARES;
  }

  /** Whether a write that is nearly ready should ask before its first put, so that its rivals have stopped by its second. */
  expectsToLose(standing: Standing): boolean {
    const startedMs = this.#runtime.now() - (standing.workMs ?? 0);
    return Math.abs(startedMs - this.#log.rivalCommitMs) < BUSY_MS && this.deservesTurn(standing);
  }

  /** `version` is the latest one known. If it waits, it resolves to the table as it is afterwards. */
  async afterLoss(version: number, standing: Standing): Promise<Snapshot | undefined> {
    const { losses, signal } = standing;
    this.#contendedUntil = version + CONTENDED_VERSIONS;
    const unitMs = this.#contendedRoundTripMs;
    if (isLarge(standing, unitMs)) return undefined;
    // A shorter rest is not worth the look that must follow it.
    if (losses > 1 || this.#restRoundTrips < 2) return undefined;
    await this.#wait(this.#restRoundTrips * unitMs * (0.5 + this.#runtime.random()), standing);
    return this.#log.existing({ signal });
  }

  afterWin(losses: number): void {
    this.#wonMs = this.#runtime.now();
    this.#givenMs = 0;
    this.#usualLosses += (losses - this.#usualLosses) / 4;
    // A write that lost once at most shows that the crowd has gone.
    const rest = losses <= 1 ? this.#restRoundTrips / 2 : this.#restRoundTrips + losses - TOLERATED_LOSSES;
    this.#restRoundTrips = Math.min(Math.max(rest, 0), MAX_REST_ROUND_TRIPS);
  }

  get #contendedRoundTripMs(): number {
    return Math.max(this.#log.roundTripMs, LEAST_CONTENDED_ROUND_TRIP_MS);
  }

  #sharesOf({ losses }: Standing): number {
    return losses / (2 + this.#usualLosses);
  }

  #turn(version: number, standing: Standing, stretch: number): number {
    if (version % (standing.isBlindAppend ? TURN_EVERY.contendedAppend : TURN_EVERY.contended) !== 0) return 0;
    const shares = this.#sharesOf(standing);
    if (shares >= STARVING_SHARES * stretch) return 0;
    const { fresh, worn } = TURN_ROUND_TRIPS;
    return fresh - (fresh - worn) * Math.min(shares, 1);
  }

  /** A handle that never loses may be starving rivals that it cannot see. One round trip lets a quick rival in. */
  #loneTurn(version: number, unitMs: number): number {
    const lacking = LONE_GAP_ROUND_TRIPS - (this.#runtime.now() - this.#wonMs) / unitMs;
    if (lacking <= 0 || version % TURN_EVERY.aloneBriefly !== 0) return 0;
    return version % TURN_EVERY.alone === 0 ? Math.min(lacking, LONE_GAP_ROUND_TRIPS) : 1;
  }

  async #giveWay(standing: Standing): Promise<void> {
    const { deadlineMs = Number.POSITIVE_INFINITY, signal } = standing;
    const unitMs = Math.max(this.#log.roundTripMs, LEAST_GIVEN_ROUND_TRIP_MS);
    while (this.#log.isTurnAsked && this.#givenMs < GIVEN_ROUND_TRIPS.most * unitMs) {
      const startMs = this.#runtime.now();
      if (startMs >= deadlineMs) return;
      await this.#wait(GIVEN_ROUND_TRIPS.betweenLooks * unitMs, standing);
      await this.#log.existing({ signal });
      this.#givenMs += Math.max(this.#runtime.now() - startMs, unitMs);
    }
  }

  async #wait(ms: number, { deadlineMs = Number.POSITIVE_INFINITY, signal }: Standing): Promise<void> {
    const waitMs = Math.min(ms, deadlineMs - this.#runtime.now());
    if (waitMs >= 1) await this.#runtime.sleep(waitMs, signal);
  }
}

function isLarge({ workMs = 0, rowCount = 0 }: Standing, roundTripMs: number): boolean {
  return rowCount >= LARGE_ROWS || workMs >= LARGE_ROUND_TRIPS * roundTripMs;
}
