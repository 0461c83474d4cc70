import type { Value } from '@deltawright/schema';
import { type ChunkStatistics, type PhysicalType, viewOf } from './format.ts';
import type { ColumnStatistics } from './statistics.ts';
import { leafType } from './stored-schema.ts';

/** Longer bounds are cut, so that a footer stays small whatever the values are. */
const MAX_BOUND_BYTES = 128;

/** A leaf's statistics as a footer holds them. Readers want both bounds or neither. */
export function chunkStatistics({ type, nullCount, min, max }: ColumnStatistics): ChunkStatistics {
  if (min === undefined || max === undefined) return { nullCount };
  const physical = leafType(type).physical as PhysicalType;
  if (physical !== 'BYTES') {
    // Parquet orders -0 below 0, and either may be hidden behind the other.
    return {
      nullCount,
      min: plainBytes(min === 0 ? -0 : min, physical),
      max: plainBytes(max === 0 ? 0 : max, physical),
    };
  }
  const upper = upperBound(prefixBytes(max));
  return upper ? { nullCount, min: lowerBound(prefixBytes(min), type.kind === 'string'), max: upper } : { nullCount };
}

function plainBytes(value: Value, physical: PhysicalType): Uint8Array {
  if (physical === 'BOOLEAN') return Uint8Array.of(Number(value));
  const bytes = new Uint8Array(physical === 'FIXED_BYTES' ? 16 : physical === 'INT32' || physical === 'FLOAT' ? 4 : 8);
  const view = viewOf(bytes);
  if (physical === 'INT32') view.setInt32(0, Number(value), true);
  else if (physical === 'FLOAT') view.setFloat32(0, value as number, true);
  else if (physical === 'DOUBLE') view.setFloat64(0, value as number, true);
  else if (physical === 'INT64') view.setBigInt64(0, value as bigint, true);
  else {
    view.setBigInt64(0, (value as bigint) >> 64n);
    view.setBigInt64(8, value as bigint);
  }
  return bytes;
}

/** The value's bytes, or enough of them to show that it is too long. */
function prefixBytes(value: Value): Uint8Array {
  return typeof value === 'string' ? Buffer.from(value.slice(0, MAX_BOUND_BYTES + 2)) : (value as Uint8Array);
}

function lowerBound(bytes: Uint8Array, isText: boolean): Uint8Array {
  let end = Math.min(bytes.length, MAX_BOUND_BYTES);
  while (isText && (bytes[end] & 0xc0) === 0x80) end--;
  return bytes.subarray(0, end);
}

/** Raises the last byte that can be raised without spoiling UTF-8, and drops the rest. */
function upperBound(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length <= MAX_BOUND_BYTES) return bytes;
  for (let at = MAX_BOUND_BYTES - 1; at >= 0; at--) {
    const endsCharacter = (bytes[at + 1] & 0xc0) !== 0x80;
    if (bytes[at] < 0x7f || (bytes[at] >= 0x80 && bytes[at] < 0xbf && endsCharacter)) {
      const bound = new Uint8Array(bytes.subarray(0, at + 1));
      bound[at]++;
      return bound;
    }
  }
  return undefined;
}
