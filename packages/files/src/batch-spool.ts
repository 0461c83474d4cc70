import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import {
  type Batch,
  batchByteLength,
  type Column,
  concatColumns,
  conformColumn,
  isRun,
  omittedColumn,
  sliceColumn,
  takeColumn,
} from '@deltawright/columnar';
import { DeltaError, type DeltaType, type Runtime } from '@deltawright/schema';
import { groupRows } from './group-rows.ts';

const DEFAULT_MEMORY_BYTES = 256 * 2 ** 20;

interface SpilledColumn {
  readonly position: number;
  readonly size: number;
}

interface Part {
  readonly firstRow: number;
  readonly columns: ReadonlyMap<string, Column | SpilledColumn>;
}

/** Where some rows lie, once they are put in the order of their parts. */
interface Location {
  /** How many of them lie before each part. */
  readonly starts: Uint32Array;
  /** Each one's row within its part. Absent if they are one run. */
  readonly picks?: Uint32Array;
  /** The place in that order of each row as it was asked for. Absent if that is the same. */
  readonly places?: Uint32Array;
}

/**
 * Keeps a source's rows so that it is consumed only once: in memory up to a bound, then in a temporary file that has
 * no name, so that it goes with the process. Columns may appear, and their types widen, from batch to batch.
 */
export class BatchSpool {
  readonly #runtime: Runtime;
  readonly #parts: Part[] = [];
  readonly #types = new Map<string, DeltaType>();
  #freeBytes: number;
  #length = 0;
  #file?: Promise<FileHandle>;
  #fileSize = 0;
  #isDisposed = false;

  constructor({ runtime, memoryBytes = DEFAULT_MEMORY_BYTES }: { runtime: Runtime; memoryBytes?: number }) {
    this.#runtime = runtime;
    this.#freeBytes = memoryBytes;
  }

  get length(): number {
    return this.#length;
  }

  /** Every column seen so far, with its latest type. */
  get types(): ReadonlyMap<string, DeltaType> {
    return this.#types;
  }

  /** Await each call before the next. */
  async add(batch: Batch): Promise<void> {
    this.#checkOpen();
    for (const [name, { type }] of batch.columns) this.#types.set(name, type);
    if (batch.length === 0) return;
    this.#freeBytes -= batchByteLength(batch);
    const columns = this.#freeBytes >= 0 ? batch.columns : await this.#spill(batch);
    this.#parts.push({ firstRow: this.#length, columns });
    this.#length += batch.length;
  }

  /**
   * The given rows, in the given order, with repeats. A column is omitted (null) in rows whose batch lacked it.
   * Each spilled batch that is touched is read back, so ask for neighbouring rows together.
   */
  async take(rows: Uint32Array, columns: Iterable<string>): Promise<Batch> {
    this.#checkOpen();
    const { starts, picks, places } = isRun(rows) ? this.#locateRun(rows[0], rows.length) : this.#locate(rows);
    const taken = new Map<string, Column>();
    for (const name of columns) {
      const type = this.#types.get(name) ?? { kind: 'void' };
      const pieces: Column[] = [];
      for (let part = 0; part < this.#parts.length; part++) {
        if (starts[part] === starts[part + 1]) continue;
        const count = starts[part + 1] - starts[part];
        const first = rows[0] + starts[part] - this.#parts[part].firstRow;
        const pick = (column: Column) =>
          picks
            ? takeColumn(column, picks.subarray(starts[part], starts[part + 1]))
            : sliceColumn(column, first, first + count);
        const stored = this.#parts[part].columns.get(name);
        if (!stored) pieces.push(omittedColumn(type, count));
        else pieces.push(conformColumn(pick('layout' in stored ? stored : await this.#load(stored)), type, name));
      }
      const joined = pieces.length > 0 ? concatColumns(pieces) : omittedColumn(type, 0);
      taken.set(name, places ? takeColumn(joined, places) : joined);
    }
    return { length: rows.length, columns: taken };
  }

  /** Frees the memory and the file. Never rejects. */
  async dispose(): Promise<void> {
    this.#isDisposed = true;
    this.#parts.length = 0;
    await this.#file?.then((file) => file.close()).catch(() => {});
  }

  #checkOpen(): void {
    if (this.#isDisposed) throw new RangeError('The spool has been disposed of');
  }

  #locateRun(first: number, count: number): Location {
    if (first + count > this.#length) throw new RangeError(`The spool has no row ${first + count - 1}`);
    const before = this.#parts.map(({ firstRow }) => Math.min(Math.max(firstRow - first, 0), count));
    return { starts: Uint32Array.from([...before, count]) };
  }

  #locate(rows: Uint32Array): Location {
    const { order, starts } = groupRows(this.#partOfEach(rows), this.#parts.length);
    const picks = new Uint32Array(rows.length);
    const places = new Uint32Array(rows.length);
    this.#parts.forEach(({ firstRow }, part) => {
      for (let i = starts[part]; i < starts[part + 1]; i++) {
        picks[i] = rows[order[i]] - firstRow;
        places[order[i]] = i;
      }
    });
    return { starts, picks, places: isRun(places) ? undefined : places };
  }

  #partOfEach(rows: Uint32Array): Int32Array {
    const firstRows = Float64Array.from([...this.#parts.map((part) => part.firstRow), this.#length]);
    const parts = new Int32Array(rows.length);
    for (let i = 0, part = 0; i < rows.length; i++) {
      const row = rows[i];
      if (row >= this.#length) throw new RangeError(`The spool has no row ${row}`);
      if (row < firstRows[part] || row >= firstRows[part + 1]) {
        part = 0;
        for (let end = firstRows.length - 1; end - part > 1; ) {
          const middle = (part + end) >>> 1;
          if (firstRows[middle] <= row) part = middle;
          else end = middle;
        }
      }
      parts[i] = part;
    }
    return parts;
  }

  async #spill(batch: Batch): Promise<Map<string, SpilledColumn>> {
    const spilled = new Map<string, SpilledColumn>();
    for (const [name, column] of batch.columns) {
      const bytes = serialize(column);
      const place = { position: this.#fileSize, size: bytes.length };
      this.#fileSize += bytes.length;
      await this.#move(place, async (file, done) => {
        return (await file.write(bytes, done, place.size - done, place.position + done)).bytesWritten;
      });
      spilled.set(name, place);
    }
    return spilled;
  }

  async #load(place: SpilledColumn): Promise<Column> {
    const bytes = Buffer.allocUnsafeSlow(place.size);
    await this.#move(place, async (file, done) => {
      return (await file.read(bytes, done, place.size - done, place.position + done)).bytesRead;
    });
    return deserialize(bytes);
  }

  /** Repeats a read or write, which may move only some of the bytes. */
  async #move({ size }: SpilledColumn, step: (file: FileHandle, done: number) => Promise<number>): Promise<void> {
    this.#checkOpen();
    try {
      this.#file ??= openNameless(join(tmpdir(), `deltawright-${this.#runtime.uuid()}`));
      const file = await this.#file;
      for (let done = 0; done < size; ) {
        const moved = await step(file, done);
        if (moved === 0) throw new Error('The temporary file ended early');
        done += moved;
      }
    } catch (cause) {
      throw new DeltaError(
        'DELTA_STORAGE_FAILED',
        `The source does not fit in memory, and a temporary file in ${tmpdir()} failed. ` +
          'Free space there, point TMPDIR at another folder, or write smaller sources.',
        { cause },
      );
    }
  }
}

async function openNameless(path: string): Promise<FileHandle> {
  const file = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
  } catch (error) {
    await file.close();
    throw error;
  }
  return file;
}
