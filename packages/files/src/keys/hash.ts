import { type BytesColumn, type Column, type FixedColumn, type ListColumn, wordsOf } from '@deltawright/columnar';

const NULL_WORD = 0x2f0b4c47;
const NAN_WORD = 0x7ff80000;

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Runs of 4,096 neighbours hash to neighbours, so that probing a sorted column walks a bit filter in order. */
export function hashInteger(seed: number, low: number, high: number): number {
  const product = Math.imul((low >>> 12) ^ Math.imul(seed ^ high, 0x85ebca6b), 0x9e3779b1);
  // A product's high bits are its best mixed, and a filter uses the low ones.
  return (low + ((product >>> 8) | (product << 24))) | 0;
}

function hashNull(seed: number): number {
  return mix(seed, NULL_WORD);
}

/** One hash a row, equal for equal rows. All NaNs hash alike, and so do both zeros. */
export function hashRows(columns: readonly Column[], length: number): Int32Array {
  const hashes = new Int32Array(length);
  for (const column of columns) {
    const { nulls } = column;
    const seeds = nulls && hashes.slice();
    mixValues(column, hashes);
    if (seeds) for (let row = 0; row < length; row++) if (nulls[row] !== 0) hashes[row] = hashNull(seeds[row]);
  }
  return hashes;
}

function mixValues(column: Column, hashes: Int32Array): void {
  if (column.layout === 'bytes') mixBytes(column, hashes);
  else if (column.layout === 'list') mixLists(column, hashes);
  else if (column.layout === 'struct') mixWords(hashRows(column.children, hashes.length), 1, hashes);
  else mixFixed(column, hashes);
}

function mixFixed({ type, values }: FixedColumn, hashes: Int32Array): void {
  if (type.kind === 'decimal') mixWords(wordsOf(values), 4, hashes);
  else if (values instanceof BigInt64Array) mixLongs(wordsOf(values), hashes);
  else if (values instanceof Float64Array || values instanceof Float32Array) mixFloats(values, hashes);
  else for (let row = 0; row < hashes.length; row++) hashes[row] = hashInteger(hashes[row], values[row], 0);
}

function mixLongs(words: Int32Array, hashes: Int32Array): void {
  for (let row = 0; row < hashes.length; row++) {
    hashes[row] = hashInteger(hashes[row], words[2 * row], words[2 * row + 1]);
  }
}

function mixWords(words: Int32Array, width: number, hashes: Int32Array): void {
  for (let row = 0, at = 0; row < hashes.length; row++) {
    let hash = hashes[row];
    for (let word = 0; word < width; word++) hash = mix(hash, words[at++]);
    hashes[row] = mix(hash, width);
  }
}

function mixFloats(values: Float32Array | Float64Array, hashes: Int32Array): void {
  const number = new Float64Array(1);
  const words = wordsOf(number);
  for (let row = 0; row < hashes.length; row++) {
    // Adding zero turns -0 into 0.
    number[0] = values[row] + 0;
    const hash = Number.isNaN(number[0]) ? mix(hashes[row], NAN_WORD) : mix(mix(hashes[row], words[1]), words[0]);
    hashes[row] = mix(hash, 0);
  }
}

function mixBytes({ offsets, bytes }: BytesColumn, hashes: Int32Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  for (let row = 0; row < hashes.length; row++) {
    const end = offsets[row + 1];
    let at = offsets[row];
    // Two chains, which the processor runs side by side.
    let even = hashes[row];
    let odd = end - at;
    for (; at + 8 <= end; at += 8) {
      even = mix(even, view.getInt32(at, true));
      odd = mix(odd, view.getInt32(at + 4, true));
    }
    if (at + 4 <= end) {
      even = mix(even, view.getInt32(at, true));
      at += 4;
    }
    let tail = 0;
    for (; at < end; at++) tail = (tail << 8) | bytes[at];
    hashes[row] = mix(mix(mix(even, 0), odd), tail);
  }
}

function mixLists({ offsets, items }: ListColumn, hashes: Int32Array): void {
  const itemHashes = hashRows([items], items.length);
  for (let row = 0; row < hashes.length; row++) {
    let hash = mix(hashes[row], offsets[row + 1] - offsets[row]);
    for (let item = offsets[row]; item < offsets[row + 1]; item++) hash = mix(hash, itemHashes[item]);
    hashes[row] = mix(hash, 0);
  }
}
