import { compareText, type Runtime, systemRuntime, throwIfAborted } from '@deltawright/schema';
import { collectBytes } from './bytes.ts';
import {
  type GetOptions,
  type ListOptions,
  type ObjectInfo,
  ObjectNotFoundError,
  type ObjectStore,
  type RequestOptions,
} from './object-store.ts';
import { checkFolder, checkPath, checkRange } from './paths.ts';

/** Objects in this process's memory. */
export class MemoryStore implements ObjectStore {
  readonly url: string;
  readonly #runtime: Runtime;
  readonly #objects = new Map<string, { bytes: Uint8Array; modifiedMs: number }>();
  #sortedPaths: string[] = [];

  constructor({ url = 'memory://table', runtime = systemRuntime }: { url?: string; runtime?: Runtime } = {}) {
    this.url = url;
    this.#runtime = runtime;
  }

  async get(path: string, { range, signal }: GetOptions = {}): Promise<Uint8Array> {
    checkPath(path);
    checkRange(range);
    throwIfAborted(signal);
    const object = this.#objects.get(path);
    if (!object) throw new ObjectNotFoundError(`${this.url}/${path}`);
    return object.bytes.slice(range?.start, range?.end);
  }

  async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, { signal }: RequestOptions = {}) {
    checkPath(path);
    throwIfAborted(signal);
    const bytes = await collectBytes(body);
    throwIfAborted(signal);
    this.#set(path, bytes);
  }

  async putIfAbsent(path: string, body: Uint8Array, { signal }: RequestOptions = {}): Promise<'created' | 'exists'> {
    checkPath(path);
    throwIfAborted(signal);
    if (this.#objects.has(path)) return 'exists';
    this.#set(path, new Uint8Array(body));
    return 'created';
  }

  async *list(folder: string, { startAfter = '', signal }: ListOptions = {}): AsyncIterable<ObjectInfo> {
    checkFolder(folder);
    // The position is found again for each object, as others may write between two of them.
    for (let last = compareText(startAfter, folder) > 0 ? startAfter : folder; ; ) {
      throwIfAborted(signal);
      last = this.#sortedPaths[this.#indexAfter(last)];
      const object = this.#objects.get(last);
      if (!object || !last.startsWith(folder)) return;
      yield { path: last, size: object.bytes.length, modifiedMs: object.modifiedMs };
    }
  }

  async delete(paths: readonly string[], { signal }: RequestOptions = {}): Promise<void> {
    paths.forEach(checkPath);
    throwIfAborted(signal);
    for (const path of paths) this.#objects.delete(path);
    this.#sortedPaths = this.#sortedPaths.filter((path) => this.#objects.has(path));
  }

  #set(path: string, bytes: Uint8Array): void {
    if (!this.#objects.has(path)) this.#sortedPaths.splice(this.#indexAfter(path), 0, path);
    this.#objects.set(path, { bytes, modifiedMs: this.#runtime.now() });
  }

  #indexAfter(path: string): number {
    let low = 0;
    let high = this.#sortedPaths.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareText(this.#sortedPaths[middle], path) <= 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const sharedStores = new Map<string, MemoryStore>();

/** The store that every user of this `memory://` URL shares, for as long as the process lives. */
export function memoryStoreAt(url: string): ObjectStore {
  const root = url.replace(/(?<=[^/:])\/+$/, '');
  const store = sharedStores.get(root) ?? new MemoryStore({ url: root });
  sharedStores.set(root, store);
  return store;
}
