import type { DeltaLog } from '@deltawright/log';
import type { Runtime } from '@deltawright/schema';

/** Every so many versions, the writers of a contended table all hold back, so that a slow rival gets a turn. */
const VERSIONS_BETWEEN_TURNS = 8;
const TURN_ROUND_TRIPS = 12;
/** A table counts as contended for this many versions after a lost race. */
const CONTENDED_VERSIONS = 256;
const MAX_BACK_OFF_ROUND_TRIPS = 32;

/** Where one write stands in its race. */
export interface Standing {
  readonly losses: number;
  readonly signal?: AbortSignal;
}

/** Decides when a handle's writes wait, so that a contended table serves every writer in turn. */
export class Pacer {
  readonly #log: DeltaLog;
  readonly #runtime: Runtime;
  /** Smoothed lost races for each commit: about the number of rivals. */
  #crowd = 0;
  #contendedUntil = -1;

  constructor(log: DeltaLog, runtime: Runtime) {
    this.#log = log;
    this.#runtime = runtime;
  }

  async beforePut(version: number, { losses, signal }: Standing): Promise<void> {
    if (version > this.#contendedUntil || version % VERSIONS_BETWEEN_TURNS !== 0) return;
    await this.#wait(TURN_ROUND_TRIPS * this.#patience(losses), signal);
  }

  /** Resolves to true if it waited, after which the table must be looked at again. */
  async afterLoss(version: number, { losses, signal }: Standing): Promise<boolean> {
    this.#contendedUntil = version + CONTENDED_VERSIONS;
    const spread = Math.min(this.#crowd, MAX_BACK_OFF_ROUND_TRIPS) * this.#patience(losses);
    return this.#wait(spread * this.#runtime.random(), signal);
  }

  afterWin(losses: number): void {
    this.#crowd += (losses - this.#crowd) / 4;
  }

  /** From 1 for a fresh write down to 0 for one that has lost well over its share. */
  #patience(losses: number): number {
    return Math.max(0, 1 - losses / (2 + 2 * this.#crowd));
  }

  async #wait(roundTrips: number, signal?: AbortSignal): Promise<boolean> {
    if (roundTrips < 1) return false;
    await this.#runtime.sleep(roundTrips * Math.max(this.#log.roundTripMs, 1), signal);
    return true;
  }
}
