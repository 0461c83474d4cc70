import { buffersOf, type Column, type ParquetFooter } from '@deltawright/columnar';
import type { AddFile, DeletionVector } from '@deltawright/core';
import { hasCode } from '@deltawright/schema';
import { LRUCache } from 'lru-cache';
import { retainedBytes } from './buffers.ts';
import type { StoredColumn } from './stored-columns.ts';

/** A file up to this size takes about one round trip whole, so it is never read in parts. */
export const SMALL_FILE_BYTES = 2 * 2 ** 20;
export const DECODED_CACHE_BYTES = 64 * 2 ** 20;
const RAW_CACHE_BYTES = 24 * 2 ** 20;

/** Of the cache's bookkeeping, the key and the objects around the data. */
const ENTRY_BYTES = 400;
/** A parsed footer is this many times the size of its encoding. */
const FOOTER_GROWTH = 12;

export interface CachedFooter {
  readonly footer: ParquetFooter;
  /** The row groups that have been read before, and so are likely to be read again. */
  readonly seen: Set<number>;
}

/** What has been read or written lately. Files never change, so nothing here goes stale. */
export class FileCache {
  /** Apart from the rest, so that a pass over many small files does not push their key columns out. */
  readonly #raw = new LRUCache<string, Uint8Array>({ maxSize: RAW_CACHE_BYTES });
  readonly #decoded = new LRUCache<string, CachedFooter | Column | Uint32Array>({ maxSize: DECODED_CACHE_BYTES });

  /** Throws the error on. Damage empties the cache first, so that a file which is then put right is read afresh. */
  fail(error: unknown): never {
    if (hasCode(error, 'DELTA_CORRUPT_TABLE')) {
      this.#raw.clear();
      this.#decoded.clear();
    }
    throw error;
  }

  bytes(file: AddFile): Uint8Array | undefined {
    return this.#raw.get(file.path);
  }

  keepBytes(file: AddFile, bytes: Uint8Array): void {
    this.#raw.set(file.path, bytes, { size: ENTRY_BYTES + bytes.buffer.byteLength });
  }

  footer(file: AddFile): CachedFooter | undefined {
    return this.#decoded.get(`footer ${file.path}`) as CachedFooter | undefined;
  }

  keepFooter(file: AddFile, footer: ParquetFooter): CachedFooter {
    const entry = { footer, seen: new Set<number>() };
    this.#decoded.set(`footer ${file.path}`, entry, { size: ENTRY_BYTES + FOOTER_GROWTH * footer.byteLength });
    return entry;
  }

  column(file: AddFile, rowGroup: number, stored: StoredColumn): Column | undefined {
    return this.#decoded.get(columnKey(file, rowGroup, stored)) as Column | undefined;
  }

  keepColumn(file: AddFile, rowGroup: number, stored: StoredColumn, column: Column): void {
    const size = ENTRY_BYTES + retainedBytes(buffersOf(column));
    this.#decoded.set(columnKey(file, rowGroup, stored), column, { size });
  }

  positions(vector: DeletionVector): Uint32Array | undefined {
    return this.#decoded.get(vectorKey(vector)) as Uint32Array | undefined;
  }

  keepPositions(vector: DeletionVector, positions: Uint32Array): void {
    this.#decoded.set(vectorKey(vector), positions, { size: ENTRY_BYTES + positions.buffer.byteLength });
  }
}

function columnKey(file: AddFile, rowGroup: number, { cacheKey }: StoredColumn): string {
  return `column ${rowGroup} ${cacheKey} ${file.path}`;
}

function vectorKey({ storageType, offset, pathOrInlineDv }: DeletionVector): string {
  return `vector ${storageType} ${offset} ${pathOrInlineDv}`;
}
