import { setMaxListeners } from 'node:events';
import { type Runtime, throwIfAborted } from '@deltawright/schema';
import {
  collectBytes,
  type GetOptions,
  type ListOptions,
  type ObjectInfo,
  type ObjectStore,
  type RequestOptions,
  StorageError,
} from '@deltawright/storage';
import type { Dice } from './dice.ts';
import type { Journal } from './journal.ts';
import { type Fault, ROUND_MS, type Scenario, SHIFT_MS, type WriterScript } from './scenario.ts';

/** No request takes effect later than this after it was sent. */
export const LONGEST_FLIGHT_MS = 120_000;
/** Longer than a write's default time-out. */
const LONGEST_OUTAGE_MS = 700_000;
/** The put of a commit is where faults matter most. */
const COMMIT_FAULT_FACTOR = 4;

export interface World {
  readonly clock: Runtime;
  readonly dice: Dice;
  readonly store: ObjectStore;
  readonly journal: Journal;
}

export class Crash extends Error {
  override readonly name = 'Crash';
}

/**
 * One life of a writer: its clock, and its faulty connection to the store. After a crash nothing more of it reaches the
 * store. Its code unwinds, and what it then reports is ignored.
 */
export class Process implements ObjectStore {
  readonly url: string;
  readonly name: string;
  readonly runtime: Runtime;
  hasCrashed = false;
  /** When a request last failed, by the world's clock. */
  failedMs = -Infinity;
  readonly #world: World;
  readonly #latencyMs: number;
  readonly #isHeldBack: boolean;
  readonly #faults: [Fault, number][];
  readonly #pageSize: number;
  #asleepUntilMs = 0;
  #cutOffUntilMs = 0;

  constructor(
    name: string,
    world: World,
    { latencyMs, clockSkewMs, isHeldBack = false }: Omit<WriterScript, 'turns'>,
    { faults, listPageSize }: Pick<Scenario, 'faults' | 'listPageSize'>,
  ) {
    this.url = world.store.url;
    this.name = name;
    this.#world = world;
    this.#latencyMs = latencyMs;
    this.#isHeldBack = isHeldBack;
    this.#faults = Object.entries(faults) as [Fault, number][];
    this.#pageSize = listPageSize;
    const { now, random, uuid } = world.clock;
    this.runtime = { now: () => now() + clockSkewMs, sleep: (ms, signal) => this.#sleep(ms, signal), random, uuid };
  }

  get(path: string, { range, signal }: GetOptions = {}): Promise<Uint8Array> {
    return this.#request('get', path, signal, () => this.#world.store.get(path, { range }));
  }

  async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, { signal }: RequestOptions = {}) {
    const bytes = await collectBytes(body);
    return this.#request('put', path, signal, () => this.#world.store.put(path, bytes));
  }

  async putIfAbsent(path: string, body: Uint8Array, { signal }: RequestOptions = {}): Promise<'created' | 'exists'> {
    if (this.#isHeldBack) await this.#sleep(1.5 * ROUND_MS - (this.#world.clock.now() % ROUND_MS), signal);
    return this.#request('commit', path, signal, () => this.#world.store.putIfAbsent(path, body));
  }

  async *list(folder: string, { startAfter, signal }: ListOptions = {}): AsyncIterable<ObjectInfo> {
    const readPage = async (after: string | undefined) => {
      const page: ObjectInfo[] = [];
      for await (const object of this.#world.store.list(folder, { startAfter: after })) {
        if (page.push(object) === this.#pageSize) break;
      }
      return page;
    };
    for (let after = startAfter; ; ) {
      const from = after;
      const page = await this.#request('list', from ?? folder, signal, () => readPage(from));
      yield* page;
      if (page.length < this.#pageSize) return;
      after = page[page.length - 1].path;
    }
  }

  delete(paths: readonly string[], { signal }: RequestOptions = {}): Promise<void> {
    return this.#request('delete', paths.join(' '), signal, () => this.#world.store.delete(paths));
  }

  async #request<T>(method: string, path: string, signal: AbortSignal | undefined, effect: () => Promise<T>) {
    const { clock, dice, journal } = this.#world;
    if (this.hasCrashed || clock.now() < this.#asleepUntilMs) await this.#sleep(0);
    throwIfAborted(signal);
    // As the cloud adapters do, since any number of requests may share one signal.
    if (signal) setMaxListeners(0, signal);
    const fault = this.#drawFault(method);
    journal.request(this.name, method, path, fault);
    const isBeforeSending = fault !== undefined && dice.chance(0.5);
    if (fault === 'sleep') {
      const shift = Math.floor(clock.now() / SHIFT_MS) + dice.between(1, 5);
      this.#asleepUntilMs = shift * SHIFT_MS + dice.between(0, 200);
      if (isBeforeSending) await this.#sleep(0);
    }
    if (fault === 'outage')
      this.#cutOffUntilMs =
        clock.now() + (method === 'commit' ? LONGEST_OUTAGE_MS : dice.pick([1_000, 30_000, LONGEST_OUTAGE_MS]));
    if (fault === 'crash') this.hasCrashed = true;

    const tripMs = this.#latencyMs * (0.5 + dice.random()) * (fault === 'stall' ? dice.pick([10, 30, 1_000]) : 1);
    const isLate = fault === 'land late' || fault === 'crash';
    const flightMs = isLate ? dice.pick([tripMs * 3, tripMs * 30, LONGEST_FLIGHT_MS]) : tripMs;
    const isCutOff = clock.now() < this.#cutOffUntilMs;
    const isSent =
      fault === 'outage' || fault === 'crash' ? !isBeforeSending : !isCutOff && fault !== 'fail' && fault !== 'refuse';
    // Once sent, a request takes effect whatever becomes of its sender.
    const reply = isSent ? clock.sleep(flightMs * dice.random()).then(effect) : undefined;
    reply?.then(
      (result) => result === 'created' && fault && journal.count(`commits made despite: ${fault}`),
      () => {},
    );
    await this.#sleep(tripMs, signal);
    if (reply && !isCutOff && fault !== 'lose reply' && fault !== 'land late') return reply;
    this.failedMs = clock.now();
    if (fault === 'refuse') throw new StorageError('DELTA_STORAGE_DENIED', `Injected refusal of ${method} ${path}.`);
    throw new StorageError('DELTA_STORAGE_FAILED', `Injected fault in ${method} ${path}.`, { transient: true });
  }

  #drawFault(method: string): Fault | undefined {
    let rest = this.#world.dice.random() / (method === 'commit' ? COMMIT_FAULT_FACTOR : 1);
    for (const [fault, rate] of this.#faults) {
      rest -= rate;
      if (rest < 0) return fault;
    }
    return undefined;
  }

  async #sleep(ms: number, signal?: AbortSignal): Promise<void> {
    const { clock } = this.#world;
    if (!this.hasCrashed) await clock.sleep(ms, signal);
    while (!this.hasCrashed && clock.now() < this.#asleepUntilMs) await clock.sleep(this.#asleepUntilMs - clock.now());
    if (this.hasCrashed) throw new Crash(`${this.name} has crashed.`);
  }
}
