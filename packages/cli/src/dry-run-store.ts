import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareText } from '@deltawright/schema';
import {
  type GetOptions,
  type ListOptions,
  LocalStore,
  type ObjectInfo,
  ObjectNotFoundError,
  type ObjectStore,
  type RequestOptions,
} from '@deltawright/storage';

/** The real store as it would be after the writes made through this one. They go to a temporary folder alone. */
export class DryRunStore implements ObjectStore {
  readonly url: string;
  readonly #real: Pick<ObjectStore, 'get' | 'list'>;
  readonly #folder = mkdtempSync(join(tmpdir(), 'deltawright-dry-run-'));
  readonly #scratch = new LocalStore(this.#folder);
  /** Paths that were written or deleted, for which the real store no longer answers. */
  readonly #shadowed = new Set<string>();

  private constructor(real: ObjectStore) {
    this.url = real.url;
    this.#real = real;
  }

  /** Removes the temporary folder once `work` ends, or the process does. */
  static async over<T>(real: ObjectStore, work: (store: ObjectStore) => Promise<T>): Promise<T> {
    const store = new DryRunStore(real);
    const discard = () => rmSync(store.#folder, { recursive: true, force: true, maxRetries: 3 });
    process.once('exit', discard);
    try {
      return await work(store);
    } finally {
      process.off('exit', discard);
      discard();
    }
  }

  get(path: string, options?: GetOptions): Promise<Uint8Array> {
    return (this.#shadowed.has(path) ? this.#scratch : this.#real).get(path, options);
  }

  async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, options?: RequestOptions): Promise<void> {
    await this.#scratch.put(path, body, options);
    this.#shadowed.add(path);
  }

  async putIfAbsent(path: string, body: Uint8Array, options?: RequestOptions): Promise<'created' | 'exists'> {
    if (await this.#has(path, options)) return 'exists';
    const outcome = await this.#scratch.putIfAbsent(path, body, options);
    this.#shadowed.add(path);
    return outcome;
  }

  async *list(folder: string, options?: ListOptions): AsyncIterable<ObjectInfo> {
    const objects: ObjectInfo[] = [];
    for await (const object of this.#real.list(folder, options))
      if (!this.#shadowed.has(object.path)) objects.push(object);
    for await (const object of this.#scratch.list(folder, options))
      if (this.#shadowed.has(object.path)) objects.push(object);
    yield* objects.sort((left, right) => compareText(left.path, right.path));
  }

  async delete(paths: readonly string[], options?: RequestOptions): Promise<void> {
    for (const path of paths) this.#shadowed.add(path);
    await this.#scratch.delete(paths, options);
  }

  async #has(path: string, options: RequestOptions | undefined): Promise<boolean> {
    try {
      await this.get(path, { ...options, range: { start: 0, end: 1 } });
      return true;
    } catch (error) {
      if (error instanceof ObjectNotFoundError) return false;
      throw error;
    }
  }
}
