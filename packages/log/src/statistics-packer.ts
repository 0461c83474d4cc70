import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Action, AddFile } from '@deltawright/core';

/** Statistics up to this size stay plain text, so only a very large table pays for unpacking. */
const PLAIN_BYTES = 32 * 2 ** 20;
/** Large enough for the repeated column names to compress, small enough to unpack for one file. */
const BLOCK_BYTES = 64 * 2 ** 10;
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 17 } };

interface Block {
  readonly packed: Uint8Array;
  readonly byteLength: number;
}

/** Files are nearly always visited in the order in which they were packed. */
let lastUnpacked: { block: Block; bytes: Buffer } | undefined;

/** An add like any other, to spreading and cloning too, but for an own `stats` property that is a getter. */
class PackedAdd {
  static readonly #STATS: PropertyDescriptor = {
    enumerable: true,
    get(this: PackedAdd) {
      const block = this.#block;
      if (lastUnpacked?.block !== block) {
        lastUnpacked = { block, bytes: brotliDecompressSync(block.packed, { chunkSize: block.byteLength + 64 }) };
      }
      return lastUnpacked.bytes.toString('utf8', this.#start, this.#end);
    },
  };

  readonly #block: Block;
  readonly #start: number;
  readonly #end: number;

  constructor({ stats: _, ...rest }: AddFile, block: Block, start: number, end: number) {
    this.#block = block;
    this.#start = start;
    this.#end = end;
    Object.defineProperty(Object.assign(this, rest), 'stats', PackedAdd.#STATS);
  }
}

/** Compresses statistics during one replay. They are most of a large snapshot, and an append reads none of them. */
export class StatisticsPacker {
  #seenBytes = 0;

  /** The same actions in the same order. */
  pack(actions: readonly Action[]): Action[] {
    const result = [...actions];
    let pending: { index: number; add: AddFile; start: number; end: number }[] = [];
    let end = 0;
    const flush = () => {
      const text = pending.map(({ add }) => add.stats).join('');
      // The copy lets go of the compressor's larger buffer.
      const block = { packed: new Uint8Array(brotliCompressSync(text, QUICKLY)), byteLength: end };
      for (const each of pending) {
        result[each.index] = { add: new PackedAdd(each.add, block, each.start, each.end) as unknown as AddFile };
      }
      pending = [];
      end = 0;
    };
    for (const [index, action] of actions.entries()) {
      if (!('add' in action) || !action.add.stats) continue;
      this.#seenBytes += action.add.stats.length;
      // UTF-8 cannot hold half of a surrogate pair, which a careless cut of a bound leaves.
      if (this.#seenBytes <= PLAIN_BYTES || /\p{Surrogate}/u.test(action.add.stats)) continue;
      const start = end;
      end += Buffer.byteLength(action.add.stats);
      pending.push({ index, add: action.add, start, end });
      if (end >= BLOCK_BYTES) flush();
    }
    if (pending.length > 0) flush();
    return result;
  }
}
