// The library is asked for bare physical values, and their Delta meaning is given here, to data and bounds alike.

import {
  DeltaError,
  type DeltaType,
  formatType,
  MAX_DECIMAL_PRECISION,
  MICROS_PER_DAY,
  UnsupportedFeatureError,
} from '@deltawright/schema';
import type { Column, FixedValues } from '../column.ts';
import { conformColumn } from '../conform.ts';
import { wordsOf } from '../select.ts';
import type { LeafNode } from './file-schema.ts';
import { viewOf } from './format.ts';
import { type Calendar, isBeforeSwitch, rebaseDays, rebaseMicros } from './legacy-calendar.ts';

/** Physical values, little-endian as Parquet has them, but a boolean is a byte. The buffers become the column's. */
export interface PhysicalValues {
  readonly length: number;
  readonly nulls?: Uint8Array;
  /** Aligned to 8 bytes. */
  readonly bytes: Uint8Array;
  /** For BYTES alone. */
  readonly offsets?: Int32Array;
}

/** How a leaf is read as a column of the table. */
export interface LeafReading {
  readonly leaf: LeafNode;
  readonly type: DeltaType;
  readonly path: string;
  readonly calendar: Calendar;
}

const INT96_BYTES = 12;
const NANOS_PER_DAY = 86_400e9;
const JULIAN_DAY_OF_1970 = 2_440_588;

/** Bytes a value, as the library returns it. 0 for BYTES. */
export function physicalWidth({ physical, width = 0 }: LeafNode): number {
  return { BOOLEAN: 1, INT32: 4, INT64: 8, INT96: INT96_BYTES, FLOAT: 4, DOUBLE: 8, BYTES: 0, FIXED_BYTES: width }[
    physical
  ];
}

/** Throws if the file's type, or any of its values, does not fit the table's type. */
export function leafColumn(physical: PhysicalValues, reading: LeafReading): Column {
  const { length, nulls, bytes, offsets } = physical;
  const type = storedType(reading);
  const column: Column =
    type.kind === 'string' || type.kind === 'binary'
      ? {
          layout: 'bytes',
          type,
          length,
          nulls,
          bytes,
          offsets: offsets ?? evenOffsets(length, physicalWidth(reading.leaf)),
        }
      : { layout: 'fixed', type, length, nulls, values: fixedValues(physical, type, reading) };
  return conformColumn(column, reading.type, reading.path);
}

/** The Delta type of the values as stored. Where the file does not say, or engines disagree, the table's type decides. */
function storedType({ leaf: { physical, annotation }, type, path }: LeafReading): DeltaType {
  const isTimestamp = type.kind === 'timestamp' || type.kind === 'timestamp_ntz';
  const isBytes = physical === 'BYTES' || physical === 'FIXED_BYTES';
  const isInteger = physical === 'INT32' || physical === 'INT64';
  if (physical === 'BOOLEAN') return { kind: 'boolean' };
  if (physical === 'FLOAT') return { kind: 'float' };
  if (physical === 'DOUBLE') return { kind: 'double' };
  if (physical === 'INT96' || (physical === 'INT64' && annotation?.kind === 'timestamp')) {
    return isTimestamp ? type : { kind: 'timestamp' };
  }
  if (annotation?.kind === 'decimal') {
    const { precision, scale } = annotation;
    if (precision <= MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision) return annotation;
  } else if (isBytes && (annotation?.kind !== 'other' || type.kind === 'binary')) {
    return type.kind === 'string' ? type : { kind: 'binary' };
  } else if (isInteger && annotation?.kind === 'unsigned') {
    return physical === 'INT32' ? { kind: 'long' } : { kind: 'decimal', precision: 20, scale: 0 };
  } else if (physical === 'INT32' && annotation?.kind === 'date') {
    return { kind: 'date' };
  } else if (physical === 'INT32' && (!annotation || annotation.kind === 'integer')) {
    return type.kind === 'byte' || type.kind === 'short' ? type : { kind: 'integer' };
  } else if (physical === 'INT64' && !annotation) {
    return { kind: 'long' };
  }
  throw new DeltaError('DELTA_SCHEMA_MISMATCH', `column ${path} is of a Parquet type that is no ${formatType(type)}`);
}

function evenOffsets(length: number, width: number): Int32Array {
  const offsets = new Int32Array(length + 1);
  for (let row = 1; row <= length; row++) offsets[row] = row * width;
  return offsets;
}

function fixedValues(physical: PhysicalValues, type: DeltaType, reading: LeafReading): FixedValues {
  const { length, bytes } = physical;
  const { buffer, byteOffset } = bytes;
  const { leaf, calendar } = reading;
  switch (type.kind) {
    case 'boolean':
      return bytes;
    case 'float':
      return new Float32Array(buffer, byteOffset, length);
    case 'double':
      return new Float64Array(buffer, byteOffset, length);
    case 'byte':
    case 'short':
      return narrowIntegers(physical, type.kind === 'byte' ? new Int8Array(length) : new Int16Array(length), reading);
    case 'integer':
      return new Int32Array(buffer, byteOffset, length);
    case 'date': {
      const days = new Int32Array(buffer, byteOffset, length);
      if (calendar.legacy) changeValues(days, physical.nulls, rebaseDays);
      return days;
    }
    case 'long':
      return leaf.physical === 'INT64' ? new BigInt64Array(buffer, byteOffset, length) : extend(physical, leaf, 2);
    case 'decimal':
      return leaf.physical === 'INT32' || leaf.physical === 'INT64'
        ? extend(physical, leaf, 4)
        : decimalsFromBytes(physical, reading);
    default:
      return timestamps(physical, reading);
  }
}

function changeValues<Item>(
  values: { [row: number]: Item; length: number },
  nulls: Uint8Array | undefined,
  change: (value: Item) => Item,
): void {
  for (let row = 0; row < values.length; row++) if (!nulls || nulls[row] === 0) values[row] = change(values[row]);
}

function outOfRange({ path, type }: LeafReading): RangeError {
  return new RangeError(`column ${path} holds a value outside the range of ${formatType(type)}`);
}

function narrowIntegers(
  { bytes, nulls }: PhysicalValues,
  into: Int8Array | Int16Array,
  reading: LeafReading,
): FixedValues {
  const values = wordsOf(bytes);
  into.set(values);
  for (let row = 0; row < into.length; row++) {
    if (into[row] !== values[row] && !nulls?.[row]) throw outOfRange(reading);
  }
  return into;
}

/** 32-bit or 64-bit integers as wider ones of `words` 32-bit words. */
function extend({ bytes, length }: PhysicalValues, leaf: LeafNode, words: 2 | 4): BigInt64Array {
  const from = wordsOf(bytes);
  const step = leaf.physical === 'INT32' ? 1 : 2;
  const signMask = leaf.annotation?.kind === 'unsigned' ? 0 : -1;
  const into = new Int32Array(length * words);
  for (let row = 0; row < length; row++) {
    const top = from[row * step + step - 1];
    const sign = (top >> 31) & signMask;
    into[row * words] = from[row * step];
    into[row * words + 1] = step === 2 ? top : sign;
    for (let word = 2; word < words; word++) into[row * words + word] = sign;
  }
  return new BigInt64Array(into.buffer);
}

/** From big-endian two's complement of any length. */
function decimalsFromBytes({ bytes, offsets, length, nulls }: PhysicalValues, reading: LeafReading): BigInt64Array {
  const width = physicalWidth(reading.leaf);
  const into = new Uint8Array(length * 16);
  for (let row = 0; row < length; row++) {
    if (nulls && nulls[row] !== 0) continue;
    const start = offsets ? offsets[row] : row * width;
    let at = offsets ? offsets[row + 1] : start + width;
    if (at === start) throw outOfRange(reading);
    const sign = bytes[start] > 127 ? 0xff : 0;
    for (let byte = row * 16; byte < row * 16 + 16; byte++) into[byte] = at > start ? bytes[--at] : sign;
    if (into[row * 16 + 15] > 127 !== sign > 0) throw outOfRange(reading);
    while (at > start) if (bytes[--at] !== sign) throw outOfRange(reading);
  }
  return new BigInt64Array(into.buffer);
}

/** Whether the leaf's dates or timestamps are on Spark's legacy calendar, which timestamps without a zone never were. */
export function isLegacy({ leaf: { physical, annotation }, calendar }: LeafReading): boolean {
  if (physical === 'INT96') return calendar.legacyInt96;
  return calendar.legacy && (annotation?.kind === 'date' || (annotation?.kind === 'timestamp' && annotation.utc));
}

function timestamps(physical: PhysicalValues, reading: LeafReading): BigInt64Array {
  const { bytes, length, nulls } = physical;
  const { leaf, calendar, path } = reading;
  const micros =
    leaf.physical === 'INT96'
      ? microsFromInt96(physical, reading)
      : new BigInt64Array(bytes.buffer, bytes.byteOffset, length);
  const unit = leaf.physical === 'INT64' && leaf.annotation?.kind === 'timestamp' ? leaf.annotation.unit : 'micros';
  if (unit === 'millis') changeValues(micros, nulls, (millis) => within64Bits(millis * 1000n, reading));
  if (unit === 'nanos') {
    changeValues(micros, nulls, (nanos) => {
      if (nanos % 1000n !== 0n) throw finerThanMicros(reading);
      return nanos / 1000n;
    });
  }
  if (isLegacy(reading)) {
    changeValues(micros, nulls, (value) =>
      isBeforeSwitch(value) ? within64Bits(rebaseMicros(value, calendar, path), reading) : value,
    );
  }
  return micros;
}

function within64Bits(value: bigint, reading: LeafReading): bigint {
  if (BigInt.asIntN(64, value) !== value) throw outOfRange(reading);
  return value;
}

function finerThanMicros({ path }: LeafReading): UnsupportedFeatureError {
  return new UnsupportedFeatureError(
    'timestampNanos',
    `column ${path} holds a time finer than the microseconds of a Delta timestamp. Rewrite the file with its times cut to microseconds`,
  );
}

/** Nanoseconds of the day in 64 bits, then the Julian day number in 32. */
function microsFromInt96({ bytes, length, nulls }: PhysicalValues, reading: LeafReading): BigInt64Array {
  const view = viewOf(bytes);
  const micros = new BigInt64Array(length);
  const words = wordsOf(micros);
  for (let row = 0, at = 0; row < length; row++, at += INT96_BYTES) {
    if (nulls && nulls[row] !== 0) continue;
    const nanos = view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true);
    if (Math.abs(nanos) > 2 * NANOS_PER_DAY) throw outOfRange(reading);
    const ofDay = Math.floor(nanos / 1000);
    if (ofDay * 1000 !== nanos) throw finerThanMicros(reading);
    const days = view.getInt32(at + 8, true) - JULIAN_DAY_OF_1970;
    // A double is exact from about 1700 to 2240, and makes no garbage.
    if (Math.abs(days) < 100_000) {
      const total = days * 86_400_000_000 + ofDay;
      const high = Math.floor(total / 2 ** 32);
      words[2 * row] = total - high * 2 ** 32;
      words[2 * row + 1] = high;
    } else micros[row] = within64Bits(BigInt(days) * MICROS_PER_DAY + BigInt(ofDay), reading);
  }
  return micros;
}
