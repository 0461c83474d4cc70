import { setImmediate } from 'node:timers/promises';
import {
  decodeRowGroup,
  footerLength,
  type ParquetFooter,
  parquetPreloading,
  parseFooter,
  planRead,
} from '@deltawright/columnar';
import { DeltaError, type Field } from '@deltawright/schema';
import type { ByteRange, ObjectStore, RequestOptions } from '@deltawright/storage';
import { pMapIterable } from 'p-map';

/** A smaller file is fetched whole, in one request. */
const WHOLE_FILE_BYTES = 16 * 2 ** 20;
const TAIL_BYTES = 2 ** 20;
const READ_AHEAD = 4;

/** One Parquet file of a checkpoint, read a row group at a time. */
export class CheckpointFile {
  readonly #name: string;
  readonly #size: number;
  readonly #read: (range: ByteRange) => Promise<Uint8Array>;
  readonly #tail: Uint8Array;
  readonly #footer: ParquetFooter;

  private constructor(name: string, size: number, read: (range: ByteRange) => Promise<Uint8Array>, tail: Uint8Array) {
    this.#name = name;
    this.#size = size;
    this.#read = read;
    this.#tail = tail;
    this.#footer = parseFooter(tail, name);
  }

  static async open(store: ObjectStore, file: { path: string; size: number }, { signal }: RequestOptions) {
    const name = `${store.url}/${file.path}`;
    if (file.size <= WHOLE_FILE_BYTES) {
      const bytes = await store.get(file.path, { signal });
      return new CheckpointFile(name, bytes.length, async ({ start, end }) => bytes.subarray(start, end), bytes);
    }
    const read = (range: ByteRange) => store.get(file.path, { range, signal });
    const readTail = (length: number) => read({ start: Math.max(file.size - length, 0), end: file.size });
    const tail = await readTail(TAIL_BYTES);
    const needed = footerLength(tail);
    return new CheckpointFile(name, file.size, read, needed > tail.length ? await readTail(needed) : tail);
  }

  /** These columns of the given row groups, or of all. Row groups are fetched a few ahead, and decoded on demand. */
  async *read(fields: Field[], indexes: Iterable<number> = this.#footer.rowGroups.keys()) {
    await parquetPreloading();
    const fetch = async (index: number) => {
      const plan = planRead(this.#footer, index, fields);
      return { index, plan, chunks: await Promise.all(plan.ranges.map(this.#read)) };
    };
    for await (const { index, plan, chunks } of pMapIterable(indexes, fetch, { concurrency: READ_AHEAD })) {
      // A large checkpoint must not hold the event loop throughout.
      if (index > 0) await setImmediate();
      if (chunks.length > 0) yield { index, batch: decodeRowGroup(plan, chunks) };
    }
    await this.#checkUnchanged();
  }

  /** Two writers may write one checkpoint in different row orders, and ranges of both must not be mixed. */
  async #checkUnchanged(): Promise<void> {
    if (this.#tail.length === this.#size) return;
    const tail = await this.#read({ start: this.#size - this.#tail.length, end: this.#size });
    if (Buffer.compare(tail, this.#tail) !== 0) {
      throw new DeltaError('DELTA_CORRUPT_TABLE', `${this.#name} was replaced while it was being read. Try again.`);
    }
  }
}
