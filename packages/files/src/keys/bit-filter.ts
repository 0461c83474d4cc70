import { type Column, wordsOf } from '@deltawright/columnar';
import { hashInteger, hashRows } from './hash.ts';

const BITS_PER_KEY = 32;
const MIN_BITS = 2 ** 10;
const MAX_BITS = 2 ** 28;

/** Rows that may hold one of the keys, with their hashes. Only the first `count` of each array are set. */
export interface Candidates {
  readonly count: number;
  readonly rows: Uint32Array;
  readonly hashes: Int32Array;
}

/** A bit for each key's hash. It turns most other rows away while staying in the processor's cache. */
export function buildFilter(hashes: Int32Array): Int32Array {
  let bits = MIN_BITS;
  while (bits < hashes.length * BITS_PER_KEY && bits < MAX_BITS) bits *= 2;
  // A few keys get more room than their share, which is cheap and spares mispredicted branches.
  if (bits < 2 ** 16) bits *= 8;
  const filter = new Int32Array(bits / 32);
  const mask = filter.length - 1;
  for (let key = 0; key < hashes.length; key++) filter[(hashes[key] >>> 5) & mask] |= 1 << hashes[key];
  return filter;
}

export function passFilter(filter: Int32Array, columns: readonly Column[], length: number): Candidates {
  const rows = new Uint32Array(length);
  const [first] = columns;
  if (columns.length === 1 && first.layout === 'fixed' && !first.nulls && first.type.kind !== 'decimal') {
    if (first.values instanceof BigInt64Array) return passLongs(filter, wordsOf(first.values), rows);
    if (first.values instanceof Int32Array) return passIntegers(filter, first.values, rows);
  }
  return passHashes(filter, hashRows(columns, length), rows);
}

function passLongs(filter: Int32Array, words: Int32Array, rows: Uint32Array): Candidates {
  const { length } = rows;
  const hashes = new Int32Array(length);
  const mask = filter.length - 1;
  let count = 0;
  for (let row = 0; row < length; row++) {
    const hash = hashInteger(0, words[2 * row], words[2 * row + 1]);
    if ((filter[(hash >>> 5) & mask] & (1 << hash)) === 0) continue;
    rows[count] = row;
    hashes[count++] = hash;
  }
  return { count, rows, hashes };
}

function passIntegers(filter: Int32Array, values: Int32Array, rows: Uint32Array): Candidates {
  const { length } = rows;
  const hashes = new Int32Array(length);
  const mask = filter.length - 1;
  let count = 0;
  for (let row = 0; row < length; row++) {
    const hash = hashInteger(0, values[row], 0);
    if ((filter[(hash >>> 5) & mask] & (1 << hash)) === 0) continue;
    rows[count] = row;
    hashes[count++] = hash;
  }
  return { count, rows, hashes };
}

function passHashes(filter: Int32Array, hashes: Int32Array, rows: Uint32Array): Candidates {
  const { length } = rows;
  const mask = filter.length - 1;
  let count = 0;
  for (let row = 0; row < length; row++) {
    const hash = hashes[row];
    if ((filter[(hash >>> 5) & mask] & (1 << hash)) === 0) continue;
    rows[count] = row;
    hashes[count++] = hash;
  }
  return { count, rows, hashes };
}
