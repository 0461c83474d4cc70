import type { Dirent } from 'node:fs';
import { mkdir, readdir, rmdir, unlink } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { compareText, SharedRun, systemRuntime, throwIfAborted } from '@deltawright/schema';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { flush, type QuickCalls, quickCallsFor, readAt, writeAll } from './disk-calls.ts';
import { diskError, errnoOf, ignoreMissing, isMissing } from './disk-errors.ts';
import type { LookUpStore } from './look-up.ts';
import {
  type GetOptions,
  type ListOptions,
  type ObjectInfo,
  ObjectNotFoundError,
  type RequestOptions,
  StorageError,
} from './object-store.ts';
import { checkFolder, checkPath, checkRange } from './paths.ts';

type Body = Uint8Array | AsyncIterable<Uint8Array>;

const TEMPORARY_PREFIX = '.deltawright-tmp-';
const PARALLEL_CALLS = 32;
const NO_HARD_LINKS = new Set(['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS']);

export interface LocalListOptions extends ListOptions {
  /** Also lists the temporary files of running and killed writers. Other stores have none, and ignore this. */
  readonly withTemporaryFiles?: boolean;
}

export interface LocalPutOptions extends RequestOptions {
  /**
   * The name is new, and nobody reads it before the put resolves. The object then need not appear at once, which saves a
   * wait for the disk. Other stores ignore this.
   */
  readonly isUnannounced?: boolean;
}

export function isTemporaryFile(path: string): boolean {
  return path.startsWith(TEMPORARY_PREFIX, path.lastIndexOf('/') + 1);
}

/**
 * Objects as files. Each is written under a temporary name, flushed, and only then given its own name, so that
 * readers never see part of one. A hard link fails if its name is taken, which makes `putIfAbsent` atomic.
 */
export class LocalStore implements LookUpStore {
  readonly url: string;
  readonly #root: string;
  readonly #calls: Promise<QuickCalls>;
  /** Folders known to be on disk, along with every folder above them. */
  readonly #durableFolders = new LRUCache<string, true>({ maxSize: 10_000, sizeCalculation: () => 1 });
  /** Many new partitions share one flush of the folder that holds them. */
  readonly #parentFlushes = new LRUCache<string, SharedRun<void>>({ max: 64 });

  constructor(absolutePath: string) {
    this.#root = resolve(absolutePath);
    this.#calls = quickCallsFor(this.#root);
    this.url = pathToFileURL(this.#root).href.replace(/\/$/, '');
  }

  async get(path: string, { range, signal }: GetOptions = {}): Promise<Uint8Array> {
    const file = this.#fileOf(path);
    checkRange(range);
    throwIfAborted(signal);
    const calls = await this.#calls;
    try {
      return await withOpen(calls, await calls.open(file, 'r'), async (descriptor) => {
        const stats = await calls.fstat(descriptor);
        if (stats.isDirectory()) throw new ObjectNotFoundError(`${this.url}/${path}`);
        const start = range?.start ?? 0;
        return readAt(calls, descriptor, start, Math.max(0, Math.min(range?.end ?? stats.size, stats.size) - start));
      });
    } catch (error) {
      if (isMissing(error)) throw new ObjectNotFoundError(`${this.url}/${path}`, { cause: error });
      throw diskError(error, 'read', file);
    }
  }

  async lookUp(path: string): Promise<ObjectInfo | undefined> {
    const file = this.#fileOf(path);
    // A caller that polls must not starve the writer that it waits for.
    await setImmediate();
    return this.#describe(path).catch((error) => {
      throw diskError(error, 'list', file);
    });
  }

  async put(path: string, body: Body, { signal, isUnannounced }: LocalPutOptions = {}): Promise<void> {
    const file = this.#fileOf(path);
    if (isUnannounced) return this.#write(file, file, body, signal);
    const temporary = await this.#stage(file, body, signal);
    const calls = await this.#calls;
    try {
      await calls.rename(temporary, file);
      await syncFolder(calls, dirname(file));
    } catch (error) {
      await discard(temporary);
      throw diskError(error, 'write', file);
    }
  }

  async putIfAbsent(path: string, body: Uint8Array, { signal }: RequestOptions = {}): Promise<'created' | 'exists'> {
    const file = this.#fileOf(path);
    const temporary = await this.#stage(file, body, signal);
    const calls = await this.#calls;
    try {
      await calls.link(temporary, file);
    } catch (error) {
      if (errnoOf(error) === 'EEXIST') return 'exists';
      if (!NO_HARD_LINKS.has(errnoOf(error))) throw diskError(error, 'create', file);
      throw new StorageError(
        'DELTA_STORAGE_UNSAFE',
        `The file system of ${this.#root} has no hard links, so two writers could overwrite each other's commits. ` +
          'Keep the table on a file system that has them, or use its s3:// or az:// URL instead of a mount.',
        { cause: error },
      );
    } finally {
      await discard(temporary, calls.unlink);
    }
    await syncFolder(calls, dirname(file)).catch((cause) => {
      // Readers see the file already, so this must not pass for a refusal.
      throw new StorageError('DELTA_STORAGE_FAILED', `Could not flush ${file} to disk.`, { transient: true, cause });
    });
    return 'created';
  }

  async *list(folder: string, options: LocalListOptions = {}): AsyncIterable<ObjectInfo> {
    const { startAfter = '', withTemporaryFiles, signal } = options;
    checkFolder(folder);
    throwIfAborted(signal);
    try {
      const entries = await readdir(join(this.#root, folder), { withFileTypes: true }).catch(ignoreMissing);
      const paths = pathsAfter(entries ?? [], folder, startAfter).filter(
        (path) => withTemporaryFiles || !isTemporaryFile(path),
      );
      for (let next = 0; next < paths.length; ) {
        throwIfAborted(signal);
        if (paths[next].endsWith('/')) {
          yield* this.list(paths[next++], options);
          continue;
        }
        const files: Promise<ObjectInfo | undefined>[] = [];
        while (next < paths.length && files.length < PARALLEL_CALLS && !paths[next].endsWith('/')) {
          files.push(this.#describe(paths[next++]));
        }
        for (const info of await Promise.all(files)) if (info) yield info;
        if (files.length === PARALLEL_CALLS) await setImmediate();
      }
    } catch (error) {
      throw diskError(error, 'list', join(this.#root, folder));
    }
  }

  async delete(paths: readonly string[], { signal }: RequestOptions = {}): Promise<void> {
    const files = paths.map((path) => this.#fileOf(path));
    const remove = async (file: string) => {
      throwIfAborted(signal);
      await unlink(file).catch((error) => {
        if (!isMissing(error) && errnoOf(error) !== 'EISDIR') throw diskError(error, 'delete', file);
      });
      await discard(hadoopChecksumOf(file));
    };
    await pMap(files, remove, { concurrency: PARALLEL_CALLS });
    for (const folder of new Set(files.map((file) => dirname(file)))) await this.#removeIfEmpty(folder);
  }

  #fileOf(path: string): string {
    checkPath(path);
    return join(this.#root, path);
  }

  /** Nothing for a file that was deleted meanwhile, or a link to a folder, which could lead out of the table. */
  async #describe(path: string): Promise<ObjectInfo | undefined> {
    const stats = await (await this.#calls).stat(join(this.#root, path)).catch(ignoreMissing);
    return stats?.isFile() ? { path, size: stats.size, modifiedMs: Math.floor(stats.mtimeMs) } : undefined;
  }

  /** Writes the body to a flushed temporary file beside `file`, and returns that file's name. */
  async #stage(file: string, body: Body, signal?: AbortSignal): Promise<string> {
    const temporary = join(dirname(file), TEMPORARY_PREFIX + systemRuntime.uuid());
    await this.#write(file, temporary, body, signal);
    return temporary;
  }

  /** Writes and flushes the body of `file` under a new name, or leaves nothing. Its own name is flushed too. */
  async #write(file: string, name: string, body: Body, signal?: AbortSignal): Promise<void> {
    throwIfAborted(signal);
    const fail = (error: unknown): never => {
      throw diskError(error, 'write', file);
    };
    const calls = await this.#calls;
    const descriptor = await this.#create(calls, name).catch(fail);
    try {
      await withOpen(calls, descriptor, async () => {
        for await (const chunk of body instanceof Uint8Array ? [body] : body) {
          throwIfAborted(signal);
          await writeAll(calls, descriptor, chunk).catch(fail);
        }
        const flushes = [flush(descriptor), name === file && syncFolder(calls, dirname(file))];
        await Promise.allSettled(flushes);
        await Promise.all(flushes).catch(fail);
      });
      throwIfAborted(signal);
    } catch (error) {
      await discard(name);
      throw error;
    }
  }

  async #create(calls: QuickCalls, file: string): Promise<number> {
    const folder = dirname(file);
    for (let triesLeft = 5; ; triesLeft--) {
      try {
        if (!this.#durableFolders.has(folder)) await this.#makeFolder(calls, folder);
        return await calls.open(file, 'wx');
      } catch (error) {
        // Someone's clean-up can remove the folder while it is still empty.
        if (errnoOf(error) !== 'ENOENT' || triesLeft === 0) throw error;
        this.#durableFolders.clear();
      }
    }
  }

  /** Flushes the folder's entry even if it was there: whoever made it may not have done so yet. */
  async #makeFolder(calls: QuickCalls, folder: string): Promise<void> {
    const isThere = (await calls.stat(folder).catch(() => undefined))?.isDirectory();
    const firstMade = (isThere ? undefined : await mkdir(folder, { recursive: true })) ?? folder;
    const topLength = Math.min(firstMade.length, this.#root.length);
    const flushes: Promise<void>[] = [];
    for (let child = folder; child.length >= topLength && child !== dirname(child); child = dirname(child)) {
      const parent = dirname(child);
      const flush = this.#parentFlushes.get(parent) ?? new SharedRun(() => syncFolder(calls, parent));
      this.#parentFlushes.set(parent, flush);
      flushes.push(flush.join());
    }
    await Promise.all(flushes);
    this.#durableFolders.set(folder, true);
  }

  /** A partition's folder names its value, which should not outlive its rows. */
  async #removeIfEmpty(folder: string): Promise<void> {
    try {
      for (let empty = folder; empty.length > this.#root.length; empty = dirname(empty)) {
        await rmdir(empty);
        this.#durableFolders.delete(empty);
      }
    } catch {
      // The first folder that still holds something ends the climb.
    }
  }
}

/** The sorted paths of the files after `startAfter`, and of the folders (ending in `/`) that may hold such files. */
function pathsAfter(entries: readonly Dirent[], folder: string, startAfter: string): string[] {
  const inside = startAfter.startsWith(folder);
  if (!inside && compareText(startAfter, folder) > 0) return [];
  const after = inside ? startAfter.slice(folder.length) : '';
  const paths: string[] = [];
  for (const entry of entries) {
    const isFolder = entry.isDirectory();
    const name = isFolder ? `${entry.name}/` : entry.name;
    const wanted = compareText(name, after) > 0 || (isFolder && after.startsWith(name));
    if (wanted) paths.push(folder + name);
  }
  return paths.sort(compareText);
}

/** Closes the file afterwards. Whatever was written has been flushed, so a failure to close loses nothing. */
async function withOpen<Result>(
  calls: QuickCalls,
  descriptor: number,
  use: (descriptor: number) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(descriptor);
  } finally {
    await calls.close(descriptor).catch(() => {});
  }
}

/** Makes the folder's entries durable, where the system lets this user flush it. */
async function syncFolder(calls: QuickCalls, folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  try {
    await withOpen(calls, await calls.open(folder, 'r'), flush);
  } catch (error) {
    if (!['EINVAL', 'ENOTSUP', 'EACCES'].includes(errnoOf(error))) throw error;
  }
}

/** Spark leaves one beside each file on a disk. It would keep the file's folder from ever being empty. */
function hadoopChecksumOf(file: string): string {
  return join(dirname(file), `.${basename(file)}.crc`);
}

/** For a file that is no part of the table, and so no reason to fail if it cannot be removed. */
function discard(file: string, remove: QuickCalls['unlink'] = unlink): Promise<void> {
  return remove(file).catch(() => {});
}
