import { setImmediate } from 'node:timers/promises';
import { type Runtime, throwIfAborted } from '@deltawright/schema';

const DEFAULT_START_MS = Date.UTC(2026, 0, 1);
const DEFAULT_LIMIT_MS = 365 * 86_400_000;

export interface VirtualRuntimeOptions {
  readonly seed?: number;
  readonly startMs?: number;
}

/** The program can make no progress, or makes none in any reasonable time. */
export class StalledError extends Error {
  override readonly name = 'StalledError';
}

/** Numbers in [0, 1) that depend on the seed alone: a Weyl sequence through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  let state = mix(seed);
  const step = mix(state + 1) | 1;
  return () => {
    state = (state + step) | 0;
    return mix(mix(state) + step) / 2 ** 32;
  };
}

/**
 * A seeded Runtime whose clock moves only inside `run`, and only when the program has nothing else to do.
 * It sees promises and `setImmediate`, but no real I/O, timers or workers: the time would pass them by. So load the
 * WASM libraries beforehand, with one delete on a scratch table under the system's runtime.
 */
export class VirtualRuntime implements Runtime {
  readonly random: () => number;
  #nowMs: number;
  /** The next to wake is the last. */
  #sleepers: { readonly atMs: number; wake(): void }[] = [];

  constructor({ seed = 0, startMs = DEFAULT_START_MS }: VirtualRuntimeOptions = {}) {
    this.random = seededRandom(seed);
    this.#nowMs = startMs;
  }

  readonly now = (): number => Math.floor(this.#nowMs);

  readonly uuid = (): string => {
    const hex = (digits: number) => (16 ** digits + Math.floor(this.random() * 16 ** digits)).toString(16).slice(1);
    return `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(6)}${hex(6)}`;
  };

  readonly sleep = async (ms: number, signal?: AbortSignal): Promise<void> => {
    throwIfAborted(signal);
    await new Promise<void>((resolve) => {
      const abort = () => {
        this.#sleepers = this.#sleepers.filter((each) => each !== sleeper);
        resolve();
      };
      const sleeper = {
        atMs: this.#nowMs + Math.max(ms, 0),
        wake() {
          signal?.removeEventListener('abort', abort);
          resolve();
        },
      };
      signal?.addEventListener('abort', abort, { once: true });
      this.#sleepers.splice(this.#sleepers.findLastIndex(({ atMs }) => atMs > sleeper.atMs) + 1, 0, sleeper);
    });
    throwIfAborted(signal);
  };

  /**
   * Runs the program to its end, waking one sleeper at a time: by their times, and in call order at equal times.
   * Throws StalledError if the program waits while nobody sleeps, or runs past `limitMs` of virtual time.
   */
  async run<T>(program: () => Promise<T>, { limitMs = DEFAULT_LIMIT_MS } = {}): Promise<T> {
    const endMs = this.#nowMs + limitMs;
    let hasEnded = false;
    const result = program();
    const end = () => {
      hasEnded = true;
    };
    result.then(end, end);
    for (await idle(); !hasEnded; await idle()) {
      const next = this.#sleepers.at(-1);
      if (!next) throw new StalledError('Deadlock: the program waits, but nothing sleeps or runs.');
      if (next.atMs > endMs) throw new StalledError(`The program did not end in ${limitMs} ms of virtual time.`);
      this.#sleepers.pop();
      this.#nowMs = next.atMs;
      next.wake();
    }
    return result;
  }
}

let idling: Promise<void> | undefined;

/** Resolves once no promise or immediate is left to run. All runtimes share one wait, lest they wait for each other. */
function idle(): Promise<void> {
  idling ??= (async () => {
    do await setImmediate();
    while (process.getActiveResourcesInfo().includes('Immediate'));
    idling = undefined;
  })();
  return idling;
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
