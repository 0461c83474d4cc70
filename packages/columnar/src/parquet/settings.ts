// Dictionaries and compression are most of the encoder's time, so each is used only where a sample shows that it pays.

import { field } from '@deltawright/schema';
import type { BytesColumn, Column, FixedColumn } from '../column.ts';
import { concatColumns, sliceColumn } from '../select.ts';
import { type Codec, type ColumnSettings, encodePages, type PageSettings } from './pages.ts';

const MIN_TRIAL_COLUMN_BYTES = 512 * 1024;
const TRIAL_RUNS = 3;
const TRIAL_RUN_BYTES = 16 * 1024;
const MIN_SAVING = 1 / 6;

const SAMPLE_ROWS = 1024;
/** Below this, a dictionary's own page outweighs what it saves. */
const MIN_ROWS = 32;
/** Long values are told apart by both of their ends and their length. */
const HASHED_END_BYTES = 64;

const seen = new Int32Array(4 * SAMPLE_ROWS);

export interface EncodeOptions {
  /** Whether the file's readers all know DELTA_BINARY_PACKED, which beats Snappy in size and, several times, in speed. */
  readonly packsIntegers?: boolean;
  /** Default: Snappy. */
  readonly codec?: Codec;
}

const INTEGER_KINDS = ['integer', 'long', 'date', 'timestamp', 'timestamp_ntz'];

export function chooseSettings(
  columns: readonly Column[],
  { packsIntegers, codec = 'snappy' }: EncodeOptions,
): PageSettings {
  let nestedVote = 0;
  const settings = columns.map((column): ColumnSettings | undefined => {
    if (column.layout === 'fixed' || column.layout === 'bytes') {
      if (hasFewValues(column)) return { encoding: 'dictionary', isCompressed: true };
      const isPacked = packsIntegers && column.length >= MIN_ROWS && INTEGER_KINDS.includes(column.type.kind);
      return isPacked
        ? { encoding: 'deltas', isCompressed: false }
        : { encoding: 'plain', isCompressed: compresses(column, codec) };
    }
    for (const leaf of leavesOf(column)) {
      nestedVote += (hasFewValues(leaf) ? 1 : -1) * (leaf.layout === 'bytes' ? leaf.bytes : leaf.values).byteLength;
    }
    return undefined;
  });
  return { columns: settings, nestedDictionary: nestedVote > 0, codec };
}

function leavesOf(column: Column): (FixedColumn | BytesColumn)[] {
  if (column.layout === 'list') return leavesOf(column.items);
  return column.layout === 'struct' ? column.children.flatMap(leavesOf) : [column];
}

/** A codec is at its slowest, both ways, on random values, where it finds only scraps to save. */
function compresses(column: FixedColumn | BytesColumn, codec: Codec): boolean {
  const size = column.layout === 'bytes' ? column.offsets[column.length] : column.values.byteLength;
  const runRows = Math.floor((column.length * TRIAL_RUN_BYTES) / size);
  if (size < MIN_TRIAL_COLUMN_BYTES || runRows === 0) return true;
  const runs = Array.from({ length: TRIAL_RUNS }, (_, run) => {
    const start = Math.floor((column.length * (run + 0.5)) / TRIAL_RUNS);
    return sliceColumn(column, start, start + runRows);
  });
  const [trial] = encodePages([field('trial', column.type)], [concatColumns(runs)], {
    columns: [],
    nestedDictionary: false,
    codec,
  }).chunks;
  // Runs that met mostly nulls say nothing of the rest.
  return trial.uncompressedSize < TRIAL_RUN_BYTES || trial.size < trial.uncompressedSize * (1 - MIN_SAVING);
}

/** Whether a sample of the column repeats itself enough for a dictionary to pay. */
function hasFewValues(column: FixedColumn | BytesColumn): boolean {
  const { length, nulls } = column;
  if (length < MIN_ROWS || column.type.kind === 'boolean') return false;
  const { buffer, byteOffset, byteLength } = column.layout === 'bytes' ? column.bytes : column.values;
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const offsets = column.layout === 'bytes' ? column.offsets : undefined;
  const width = byteLength / length;
  const picks = Math.min(length, SAMPLE_ROWS);
  const stride = length / picks;
  seen.fill(0);
  let sampled = 0;
  let distinct = 0;
  for (let pick = 0; pick < picks; pick++) {
    // An uneven place within each stride, so that a column that cycles is not always met at one point of its cycle.
    const row = Math.floor(pick * stride) + ((Math.imul(pick, pick * 0x9e37 + 1) >>> 8) % Math.floor(stride));
    if (nulls && nulls[row] !== 0) continue;
    sampled++;
    const hash = offsets
      ? hashSpan(bytes, offsets[row], offsets[row + 1])
      : hashSpan(bytes, row * width, (row + 1) * width);
    let slot = (hash >>> 12) % seen.length;
    while (seen[slot] !== 0 && seen[slot] !== hash) slot = (slot + 1) % seen.length;
    if (seen[slot] === 0) distinct++;
    seen[slot] = hash;
  }
  // In a sparse sample, one repeat in ten already means only a few thousand values.
  return sampled > 0 && distinct <= sampled * (stride >= 16 ? 0.9 : 0.5);
}

/** Never 0. */
function hashSpan(bytes: Uint8Array, start: number, end: number): number {
  let hash = end - start;
  for (let at = start; at < end; at++) {
    if (at === start + HASHED_END_BYTES) at = Math.max(at, end - HASHED_END_BYTES);
    hash = Math.imul(hash ^ bytes[at], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash | 1;
}
