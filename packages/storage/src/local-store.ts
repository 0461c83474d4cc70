import type { Dirent } from 'node:fs';
import { type FileHandle, link, mkdir, open, readdir, rename, rmdir, stat, unlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compareText, systemRuntime, throwIfAborted } from '@deltawright/schema';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { diskError, errnoOf, ignoreMissing, isMissing } from './disk-errors.ts';
import {
  type GetOptions,
  type ListOptions,
  type ObjectInfo,
  ObjectNotFoundError,
  type ObjectStore,
  type RequestOptions,
  StorageError,
} from './object-store.ts';
import { checkFolder, checkPath, checkRange } from './paths.ts';

const TEMPORARY_PREFIX = '.deltawright-tmp-';
const PARALLEL_CALLS = 32;
/** One read or write call takes a 32-bit length. */
const LARGEST_CALL_BYTES = 2 ** 30;
const NO_HARD_LINKS = new Set(['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS']);

export interface LocalListOptions extends ListOptions {
  /** Also lists the temporary files of running and killed writers. Other stores have none, and ignore this. */
  readonly withTemporaryFiles?: boolean;
}

export function isTemporaryFile(path: string): boolean {
  return path.startsWith(TEMPORARY_PREFIX, path.lastIndexOf('/') + 1);
}

/**
 * Objects as files. Each is written under a temporary name, flushed, and only then given its own name, so that
 * readers never see part of one. A hard link fails if its name is taken, which makes `putIfAbsent` atomic.
 */
export class LocalStore implements ObjectStore {
  readonly url: string;
  readonly #root: string;
  /** Folders known to be on disk, along with every folder above them. */
  readonly #durableFolders = new LRUCache<string, true>({ maxSize: 10_000, sizeCalculation: () => 1 });

  constructor(absolutePath: string) {
    this.#root = resolve(absolutePath);
    this.url = pathToFileURL(this.#root).href.replace(/\/$/, '');
  }

  async get(path: string, { range, signal }: GetOptions = {}): Promise<Uint8Array> {
    const file = this.#fileOf(path);
    checkRange(range);
    throwIfAborted(signal);
    let handle: FileHandle | undefined;
    try {
      handle = await open(file, 'r');
      const stats = await handle.stat();
      if (stats.isDirectory()) throw new ObjectNotFoundError(`${this.url}/${path}`);
      const start = range?.start ?? 0;
      return await readAt(handle, start, Math.max(0, Math.min(range?.end ?? stats.size, stats.size) - start));
    } catch (error) {
      if (isMissing(error)) throw new ObjectNotFoundError(`${this.url}/${path}`, { cause: error });
      throw diskError(error, 'read', file);
    } finally {
      await handle?.close().catch(() => {});
    }
  }

  async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, { signal }: RequestOptions = {}) {
    const file = this.#fileOf(path);
    const temporary = await this.#stage(file, body, signal);
    try {
      await rename(temporary, file);
      await syncFolder(dirname(file));
    } catch (error) {
      await discard(temporary);
      throw diskError(error, 'write', file);
    }
  }

  async putIfAbsent(path: string, body: Uint8Array, { signal }: RequestOptions = {}): Promise<'created' | 'exists'> {
    const file = this.#fileOf(path);
    const temporary = await this.#stage(file, body, signal);
    try {
      await link(temporary, file);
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
      await discard(temporary);
    }
    await syncFolder(dirname(file)).catch((cause) => {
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
    const stats = await stat(join(this.#root, path)).catch(ignoreMissing);
    return stats?.isFile() ? { path, size: stats.size, modifiedMs: Math.floor(stats.mtimeMs) } : undefined;
  }

  /** Writes the body to a flushed temporary file beside `file`, and returns that file's name. */
  async #stage(file: string, body: Uint8Array | AsyncIterable<Uint8Array>, signal?: AbortSignal): Promise<string> {
    throwIfAborted(signal);
    const fail = (error: unknown): never => {
      throw diskError(error, 'write', file);
    };
    const temporary = join(dirname(file), TEMPORARY_PREFIX + systemRuntime.uuid());
    const handle = await this.#create(temporary).catch(fail);
    try {
      for await (const chunk of body instanceof Uint8Array ? [body] : body) {
        throwIfAborted(signal);
        await writeAll(handle, chunk).catch(fail);
      }
      await handle.sync().catch(fail);
      await handle.close().catch(fail);
      throwIfAborted(signal);
      return temporary;
    } catch (error) {
      await handle.close().catch(() => {});
      await discard(temporary);
      throw error;
    }
  }

  async #create(file: string): Promise<FileHandle> {
    const folder = dirname(file);
    for (let triesLeft = 5; ; triesLeft--) {
      try {
        if (!this.#durableFolders.has(folder)) await this.#makeFolder(folder);
        return await open(file, 'wx');
      } catch (error) {
        // Someone's clean-up can remove the folder while it is still empty.
        if (errnoOf(error) !== 'ENOENT' || triesLeft === 0) throw error;
        this.#durableFolders.clear();
      }
    }
  }

  /** Flushes the folder's entry even if it was there: whoever made it may not have done so yet. */
  async #makeFolder(folder: string): Promise<void> {
    const firstMade = (await mkdir(folder, { recursive: true })) ?? folder;
    const topLength = Math.min(firstMade.length, this.#root.length);
    for (let child = folder; child.length >= topLength && child !== dirname(child); child = dirname(child)) {
      await syncFolder(dirname(child));
    }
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

async function readAt(handle: FileHandle, start: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length; ) {
    const { bytesRead } = await handle.read(bytes, done, Math.min(length - done, LARGEST_CALL_BYTES), start + done);
    if (bytesRead === 0) return bytes.slice(0, done);
    done += bytesRead;
  }
  return bytes;
}

async function writeAll(handle: FileHandle, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await handle.write(bytes, done, Math.min(bytes.length - done, LARGEST_CALL_BYTES))).bytesWritten;
  }
}

/** Makes the folder's entries durable, where the system lets this user flush it. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  let handle: FileHandle | undefined;
  try {
    handle = await open(folder, 'r');
    await handle.sync();
  } catch (error) {
    if (!['EINVAL', 'ENOTSUP', 'EACCES'].includes(errnoOf(error))) throw error;
  } finally {
    await handle?.close();
  }
}

/** Listings hide a temporary file, so one that cannot be removed is no reason to fail. */
function discard(temporary: string): Promise<void> {
  return unlink(temporary).catch(() => {});
}
