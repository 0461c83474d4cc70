import { type Column, wordsOf } from '@deltawright/columnar';
import { hashInteger, hashRows } from './hash.ts';

/** Fewer keys get more bits each, which is cheap and spares mispredicted branches: [bits a key, up to a filter of]. */
const SIZES = [
  [512, 2 ** 17],
  [64, 2 ** 23],
  [16, 2 ** 28],
];
const MAX_SCRATCH_ROWS = 2 ** 20;

interface Room {
  readonly rows: Uint32Array;
  readonly hashes: Int32Array;
}

/** Rows that may hold one of the keys, with their hashes. Only the first `count` of each array are set. */
interface Candidates extends Room {
  readonly count: number;
}

let scratch: Room = { rows: new Uint32Array(0), hashes: new Int32Array(0) };

/** A bit for each key's hash. It turns most other rows away while staying in the processor's cache. */
export function buildFilter(hashes: Int32Array): Int32Array {
  const wanted = Math.max(32, ...SIZES.map(([perKey, most]) => Math.min(hashes.length * perKey, most)));
  const bits = 2 ** Math.ceil(Math.log2(wanted));
  const filter = new Int32Array(bits / 32);
  const mask = filter.length - 1;
  for (let key = 0; key < hashes.length; key++) filter[(hashes[key] >>> 5) & mask] |= 1 << hashes[key];
  return filter;
}

/** The result lasts only until the next call. */
export function passFilter(filter: Int32Array, columns: readonly Column[], length: number): Candidates {
  const into = roomFor(length);
  const [first] = columns;
  if (columns.length === 1 && first.layout === 'fixed' && !first.nulls && first.type.kind !== 'decimal') {
    const { values } = first;
    if (values instanceof BigInt64Array) return { ...into, count: passLongs(filter, wordsOf(values), length, into) };
    if (values instanceof Int32Array) return { ...into, count: passIntegers(filter, values, length, into) };
  }
  return { ...into, count: passHashes(filter, hashRows(columns, length), into) };
}

/** Allocating for each row group would cost as much as filtering it. */
function roomFor(length: number): Room {
  if (length <= scratch.rows.length) return scratch;
  const room = { rows: new Uint32Array(length), hashes: new Int32Array(length) };
  if (length <= MAX_SCRATCH_ROWS) scratch = room;
  return room;
}

/** The filter's bit for the hash, as the lowest of the result. */
function bitFor(filter: Int32Array, mask: number, hash: number): number {
  return filter[(hash >>> 5) & mask] >> hash;
}

function passLongs(filter: Int32Array, words: Int32Array, length: number, { rows, hashes }: Room): number {
  const mask = filter.length - 1;
  let count = 0;
  for (let row = 0; row < length; row += 4) {
    // Most rows fail, so one branch for four of them is much faster than one for each.
    if (row + 4 <= length) {
      const at = 2 * row;
      const any =
        bitFor(filter, mask, hashInteger(0, words[at], words[at + 1])) |
        bitFor(filter, mask, hashInteger(0, words[at + 2], words[at + 3])) |
        bitFor(filter, mask, hashInteger(0, words[at + 4], words[at + 5])) |
        bitFor(filter, mask, hashInteger(0, words[at + 6], words[at + 7]));
      if ((any & 1) === 0) continue;
    }
    for (let each = row; each < row + 4 && each < length; each++) {
      const hash = hashInteger(0, words[2 * each], words[2 * each + 1]);
      rows[count] = each;
      hashes[count] = hash;
      count += bitFor(filter, mask, hash) & 1;
    }
  }
  return count;
}

function passIntegers(filter: Int32Array, values: Int32Array, length: number, { rows, hashes }: Room): number {
  const mask = filter.length - 1;
  let count = 0;
  for (let row = 0; row < length; row++) {
    const hash = hashInteger(0, values[row], 0);
    if ((bitFor(filter, mask, hash) & 1) === 0) continue;
    rows[count] = row;
    hashes[count++] = hash;
  }
  return count;
}

function passHashes(filter: Int32Array, rowHashes: Int32Array, { rows, hashes }: Room): number {
  const mask = filter.length - 1;
  let count = 0;
  for (let row = 0; row < rowHashes.length; row++) {
    const hash = rowHashes[row];
    if ((bitFor(filter, mask, hash) & 1) === 0) continue;
    rows[count] = row;
    hashes[count++] = hash;
  }
  return count;
}
