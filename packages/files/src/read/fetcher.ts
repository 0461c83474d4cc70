import { footerLength, parseFooter } from '@deltawright/columnar';
import {
  type AddFile,
  complementOf,
  decodeVector,
  physicalRowCount,
  toStorePath,
  vectorLocation,
} from '@deltawright/core';
import { DeltaError, joinBytes } from '@deltawright/schema';
import type { ByteRange, ObjectStore } from '@deltawright/storage';
import { type CachedFooter, type FileCache, SMALL_FILE_BYTES } from '../file-cache.ts';
import { Limiter } from '../flow.ts';

const PARALLEL_REQUESTS = 48;
/** A footer takes well under this share of most files, so one request finds all of it. */
const TAIL_SHARE = 1 / 128;
const MIN_TAIL_BYTES = 128 * 2 ** 10;
const MAX_TAIL_BYTES = 2 ** 20;
/** Positions are 32-bit. */
const MAX_FILE_ROWS = 2 ** 32 - 1;

const NO_POSITIONS = new Uint32Array(0);

export interface OpenFile extends CachedFooter {
  readonly file: AddFile;
  /** All of a small file, if it had to be fetched for its footer. */
  readonly bytes?: Uint8Array;
}

/** One operation's requests for data files and deletion vectors, through the cache. */
export class Fetcher {
  readonly #store: ObjectStore;
  readonly #cache: FileCache;
  readonly #signal: AbortSignal | undefined;
  readonly #requests = new Limiter(PARALLEL_REQUESTS);

  constructor(store: ObjectStore, cache: FileCache, signal: AbortSignal | undefined) {
    this.#store = store;
    this.#cache = cache;
    this.#signal = signal;
  }

  async open(file: AddFile): Promise<OpenFile> {
    const cached = this.#cache.footer(file);
    if (cached) return { ...cached, file };
    const bytes = file.size <= SMALL_FILE_BYTES ? await this.smallFile(file) : undefined;
    const tail = bytes ?? (await this.#tail(file));
    const footer = parseFooter(tail, file.path);
    if (footer.rowCount > MAX_FILE_ROWS) {
      throw new DeltaError(
        'DELTA_LIMIT_EXCEEDED',
        `${file.path} has over ${MAX_FILE_ROWS} rows. Split it with another engine.`,
      );
    }
    const logged = physicalRowCount(file) ?? footer.rowCount;
    if (logged !== footer.rowCount) throw corrupt(file, `has ${footer.rowCount} rows, but the log says ${logged}`);
    return { ...this.#cache.keepFooter(file, footer), file, bytes };
  }

  /** The cache's own bytes: never give them away. */
  async smallFile(file: AddFile): Promise<Uint8Array> {
    let bytes = this.#cache.bytes(file);
    if (!bytes) {
      bytes = await this.#get(this.#pathOf(file));
      this.#cache.keepBytes(file, bytes);
    }
    return bytes;
  }

  async range(file: AddFile, range: ByteRange): Promise<Uint8Array> {
    const bytes = range.end > file.size ? undefined : await this.#get(this.#pathOf(file), range);
    if (bytes?.length !== range.end - range.start) throw corrupt(file, `ends before byte ${range.end}`);
    return bytes;
  }

  /** The rows that the file's vector deletes, if that needs no request. */
  knownDeletedRows({ deletionVector }: AddFile): Uint32Array | undefined {
    return deletionVector ? this.#cache.positions(deletionVector) : NO_POSITIONS;
  }

  async deletedRows(file: AddFile): Promise<Uint32Array> {
    const known = this.knownDeletedRows(file);
    const vector = file.deletionVector;
    if (known || !vector) return known ?? NO_POSITIONS;
    const location = vectorLocation(vector, this.#store.url);
    const positions = await decodeVector(vector, location && (await this.#get(location.path, location.range)));
    checkWithin(file, positions, physicalRowCount(file) ?? MAX_FILE_ROWS);
    this.#cache.keepPositions(vector, positions);
    return positions;
  }

  async rowCount(file: AddFile): Promise<number> {
    return physicalRowCount(file) ?? (await this.open(file)).footer.rowCount;
  }

  async livePositions(file: AddFile): Promise<Uint32Array> {
    const [rowCount, deleted] = await Promise.all([this.rowCount(file), this.deletedRows(file)]);
    return complementOf(checkWithin(file, deleted, rowCount), rowCount);
  }

  async #tail(file: AddFile): Promise<Uint8Array> {
    const end = file.size;
    const start = end - Math.min(Math.max(Math.ceil(end * TAIL_SHARE), MIN_TAIL_BYTES), MAX_TAIL_BYTES);
    const tail = await this.range(file, { start, end });
    const needed = footerLength(tail);
    // A length beyond the file's is left for the parser to report.
    if (needed <= tail.length || needed > end) return tail;
    return joinBytes([await this.range(file, { start: end - needed, end: start }), tail]);
  }

  #pathOf(file: AddFile): string {
    return toStorePath(file.path, this.#store.url);
  }

  async #get(path: string, range?: ByteRange): Promise<Uint8Array> {
    const release = await this.#requests.acquire();
    try {
      return await this.#store.get(path, { range, signal: this.#signal });
    } finally {
      release();
    }
  }
}

export function checkWithin(file: AddFile, positions: Uint32Array, rowCount: number): Uint32Array {
  const last = positions.at(-1) ?? -1;
  if (last >= rowCount) throw corrupt(file, `has ${rowCount} rows, but the table refers to its row ${last}`);
  return positions;
}

function corrupt(file: AddFile, fault: string): DeltaError {
  return new DeltaError(
    'DELTA_CORRUPT_TABLE',
    `The data file ${file.path} ${fault}. Put the original file back, or read a version from before it was added.`,
  );
}
