import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { throwIfAborted } from './errors.ts';

/** Time, randomness and ids. They are injected so that one seed can replay a whole run. */
export interface Runtime {
  /** Whole milliseconds since the epoch. */
  now(): number;
  /** Rejects with `DELTA_ABORTED` as soon as the signal aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** Uniform in [0, 1). */
  random(): number;
  uuid(): string;
}

export const systemRuntime: Runtime = {
  now: () => Date.now(),
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }).catch(() => throwIfAborted(signal)),
  random: () => Math.random(),
  uuid: () => randomUUID(),
};
