import { type Action, type AddFile, defineTable, formatCommit, type Snapshot } from '@deltawright/core';
import { field, type Runtime, struct, throwIfAborted } from '@deltawright/schema';
import { MemoryStore, type ObjectStore, StorageError } from '@deltawright/storage';
import { FaultStore } from '@deltawright/testing';
import { DeltaLog } from '../src/index.ts';
import { commitPath } from '../src/log-files.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const PUT = { method: 'putIfAbsent' } as const;
export const LIST = { method: 'list' } as const;
export const GET = { method: 'get' } as const;

/** A seeded runtime whose clock jumps to the next sleeper whenever nothing else can run. */
export class FakeRuntime implements Runtime {
  nowMs = Date.UTC(2025, 0, 1);
  #state: number;
  #ids = 0;
  #sleepers: { atMs: number; wake: () => void }[] = [];
  #isScheduled = false;

  constructor(seed = 1) {
    this.#state = seed >>> 0;
  }

  now = () => this.nowMs;
  uuid = () => `00000000-0000-4000-8000-${String(++this.#ids).padStart(12, '0')}`;

  random() {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  async sleep(ms: number, signal?: AbortSignal) {
    throwIfAborted(signal);
    await new Promise<void>((resolve) => {
      const wake = () => {
        signal?.removeEventListener('abort', wake);
        this.#sleepers = this.#sleepers.filter((each) => each.wake !== wake);
        resolve();
      };
      signal?.addEventListener('abort', wake);
      this.#sleepers.push({ atMs: this.nowMs + Math.ceil(ms), wake });
      this.#schedule();
    });
    throwIfAborted(signal);
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      if (this.#sleepers.length === 0) return;
      const next = this.#sleepers.reduce((first, each) => (each.atMs < first.atMs ? each : first));
      this.nowMs = Math.max(this.nowMs, next.atMs);
      next.wake();
      this.#schedule();
    });
  }
}

export const SCHEMA = struct([field('id', { kind: 'long' })]);

export function add(path: string, rest: Partial<AddFile> = {}): { add: AddFile } {
  return { add: { path, partitionValues: {}, size: 1, modificationTime: 1, dataChange: true, ...rest } };
}

export function pathsOf(snapshot: Snapshot | undefined): string[] {
  return [...snapshot!.files.values()].map((file) => file.path).sort();
}

/** The files of a table whose versions 1 to `version` each added one. */
export function filesUpTo(version: number): string[] {
  return Array.from({ length: version }, (_, index) => `f${index + 1}`).sort();
}

export function denied(): StorageError {
  return new StorageError('DELTA_STORAGE_DENIED', 'Access denied.');
}

export async function namesIn(store: ObjectStore, folder = '_delta_log/'): Promise<string[]> {
  const names: string[] = [];
  for await (const { path } of store.list(folder)) names.push(path.slice(folder.length).replace(/^0+(?=\d)/, ''));
  return names;
}

/** One location in memory, with a clock. */
export class World {
  readonly runtime: FakeRuntime;
  readonly store: MemoryStore;
  /** A handle for whoever else writes to the table. */
  readonly other: DeltaLog;

  constructor(seed?: number) {
    this.runtime = new FakeRuntime(seed);
    this.store = new MemoryStore({ runtime: this.runtime });
    this.other = new DeltaLog(this.store, this.runtime);
  }

  static async withTable(properties: Record<string, string> = {}, upTo = 0): Promise<World> {
    const world = new World();
    await world.create(properties);
    await world.appendUpTo(upTo);
    return world;
  }

  /** A new handle, on a store of its own that logs and disturbs its requests. */
  open() {
    const store = new FaultStore(this.store, this.runtime);
    return { store, log: new DeltaLog(store, this.runtime) };
  }

  /** A handle that has just looked at the log, with no request counted yet. */
  async warm() {
    const { store, log } = this.open();
    const base = (await log.latest())!;
    store.requests.length = 0;
    return { store, log, base };
  }

  /** The properties go in unchecked, as another engine may have set any. */
  definition(properties: Record<string, string> = {}, schema = SCHEMA): Action[] {
    const { actions } = defineTable({
      schema,
      properties: { 'delta.enableDeletionVectors': properties['delta.enableDeletionVectors'] ?? 'true' },
      id: this.runtime.uuid(),
      uuid: this.runtime.uuid,
      nowMs: this.runtime.now(),
    });
    return actions.map((action) => {
      if (!('metaData' in action)) return action;
      return { metaData: { ...action.metaData, configuration: { ...action.metaData.configuration, ...properties } } };
    });
  }

  create(properties: Record<string, string> = {}): Promise<Snapshot> {
    return this.commit(this.definition(properties));
  }

  async commit(actions: Action[]): Promise<Snapshot> {
    return (await this.other.commit(await this.other.latest(), actions)).snapshot;
  }

  /** Version N adds the file fN. Nothing is checkpointed. */
  async appendUpTo(version: number, stepMs = 0): Promise<Snapshot> {
    let snapshot = (await this.other.latest())!;
    while (snapshot.version < version) {
      this.runtime.nowMs += stepMs;
      snapshot = (await this.other.commit(snapshot, [add(`f${snapshot.version + 1}`)])).snapshot;
    }
    return snapshot;
  }

  async checkpointAt(version: number, stepMs = 0): Promise<Snapshot> {
    const snapshot = await this.appendUpTo(version, stepMs);
    await this.other.checkpoint(snapshot);
    return snapshot;
  }

  /** Others reach the version, checkpoint it, and a month later clean away all before it. */
  async moveOnTo(version: number): Promise<void> {
    const snapshot = await this.checkpointAt(version);
    this.runtime.nowMs += 31 * DAY;
    await this.other.cleanUp(snapshot);
  }

  async drop(): Promise<void> {
    const paths: string[] = [];
    for await (const { path } of this.store.list('')) paths.push(path);
    await this.store.delete(paths);
  }

  putCommit(version: number, actions: Action[]): Promise<void> {
    return this.store.put(commitPath(version), formatCommit(actions));
  }

  putText(name: string, text: string): Promise<void> {
    return this.store.put(`_delta_log/${name}`, Buffer.from(text));
  }

  deleteCommits(first: number, last = first): Promise<void> {
    return this.store.delete(Array.from({ length: last - first + 1 }, (_, index) => commitPath(first + index)));
  }

  /** What a new reader sees. */
  async read(): Promise<Snapshot> {
    return (await this.open().log.latest())!;
  }
}
