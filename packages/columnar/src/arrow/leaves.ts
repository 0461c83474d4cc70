// Arrow's types without children. Where its layout is ours the buffers are shared. Otherwise each value is read as a
// caller would have spelled it, so that rows and Arrow obey one set of rules.
import { isUtf8 } from 'node:buffer';
import {
  type DeltaType,
  floorDivide,
  formatDecimal,
  formatTimestamp,
  MAX_DECIMAL_PRECISION,
  MICROS_PER_DAY,
  powerOfTen,
  valueToJs,
} from '@deltawright/schema';
import { unpackBits } from '../bitmap.ts';
import { checkColumnSize } from '../build.ts';
import { type Column, decimalAt, type FixedValues } from '../column.ts';
import { wordsOf } from '../select.ts';
import { type ArrowData, type ArrowType, elementsOf, offsetsOf, TypeId } from './shapes.ts';

const SIGNED = { 8: Int8Array, 16: Int16Array, 32: Int32Array, 64: BigInt64Array } as const;
const UNSIGNED = { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array, 64: BigUint64Array } as const;
const KINDS_BY_WIDTH = { 8: 'byte', 16: 'short', 32: 'integer', 64: 'long' } as const;
type Width = keyof typeof SIGNED;

const [HALF, DOUBLE] = [0, 2];
const DAY = 0;
const [MILLISECOND, MICROSECOND] = [1, 2];
const NANOS_PER_UNIT = [1_000_000_000n, 1_000_000n, 1_000n, 1n];
const MAX_DATE_MICROS = 100_000_000n * MICROS_PER_DAY;
const VIEW_BYTES = 16;
const MAX_INLINE_BYTES = 12;

/** The Delta type that holds an Arrow type's values, if there is one. */
export function leafType(type: ArrowType): DeltaType | undefined {
  switch (type.typeId) {
    case TypeId.null:
      return { kind: 'void' };
    case TypeId.bool:
      return { kind: 'boolean' };
    case TypeId.int:
      return { kind: KINDS_BY_WIDTH[(type.isSigned ? type.bitWidth : Math.min(64, 2 * type.bitWidth)) as Width] };
    case TypeId.float:
      return { kind: type.precision === DOUBLE ? 'double' : 'float' };
    case TypeId.decimal: {
      const scale = Math.min(MAX_DECIMAL_PRECISION, Math.max(0, type.scale));
      const digits = Math.max(scale, type.precision - Math.min(0, type.scale));
      return { kind: 'decimal', precision: Math.min(MAX_DECIMAL_PRECISION, digits), scale };
    }
    case TypeId.date:
      return { kind: 'date' };
    case TypeId.timestamp:
      return { kind: 'timestamp' };
    case TypeId.utf8:
    case TypeId.largeUtf8:
    case TypeId.utf8View:
      return { kind: 'string' };
    case TypeId.binary:
    case TypeId.largeBinary:
    case TypeId.binaryView:
    case TypeId.fixedSizeBinary:
      return { kind: 'binary' };
    default:
      return undefined;
  }
}

export function integersOf({ values }: ArrowData, { bitWidth, isSigned }: ArrowType, start: number, length: number) {
  const As = (isSigned ? SIGNED : UNSIGNED)[bitWidth as Width];
  return elementsOf<ArrayLike<number | bigint>>(values, As, start, length);
}

/** The rows as a column, if the buffers can be taken whole because every value is known to fit. */
export function wholeLeaf(
  data: ArrowData,
  start: number,
  length: number,
  type: DeltaType,
  nulls?: Uint8Array,
): Column | undefined {
  const kind = type.kind === 'timestamp_ntz' ? 'timestamp' : type.kind;
  if (leafType(data.type)?.kind !== kind) return undefined;
  if (kind !== 'string' && kind !== 'binary') {
    const values = wholeValues(data, start, length, type, nulls);
    return values && { layout: 'fixed', type, length, nulls, values };
  }
  const { offsets, bytes } = spansOf(data, start, length, nulls);
  return kind === 'binary' || isText(bytes, offsets)
    ? { layout: 'bytes', type, length, nulls, offsets, bytes }
    : undefined;
}

function wholeValues(
  data: ArrowData,
  start: number,
  length: number,
  to: DeltaType,
  nulls?: Uint8Array,
): FixedValues | undefined {
  const { type, values } = data;
  switch (type.typeId) {
    case TypeId.bool:
      return unpackBits(values as Uint8Array, data.offset + start, length);
    case TypeId.int:
      return type.isSigned ? (integersOf(data, type, start, length) as FixedValues) : undefined;
    case TypeId.float:
      return type.precision === HALF ? undefined : floatsOf(data, start, length);
    case TypeId.date:
      return type.unit === DAY ? elementsOf(values, Int32Array, start, length) : undefined;
    case TypeId.timestamp:
      return wholeMicros(elementsOf(values, BigInt64Array, start, length), type.unit, nulls);
    case TypeId.decimal: {
      if (to.kind !== 'decimal' || (type.bitWidth ?? 128) !== 128 || type.scale !== to.scale) return undefined;
      const decimals = elementsOf(values, BigInt64Array, 2 * start, 2 * length);
      if (haveAtMost(to.precision, decimals)) return decimals;
      const cleared = nulls && withZerosUnder(nulls, decimals);
      return cleared && haveAtMost(to.precision, cleared) ? cleared : undefined;
    }
    default:
      return undefined;
  }
}

function floatsOf({ type, values }: ArrowData, start: number, length: number): Float32Array | Float64Array {
  return elementsOf<Float32Array | Float64Array>(
    values,
    type.precision === DOUBLE ? Float64Array : Float32Array,
    start,
    length,
  );
}

function wholeMicros(times: BigInt64Array, unit: number, nulls?: Uint8Array): BigInt64Array | undefined {
  if (unit === MICROSECOND) return times;
  const micros = new BigInt64Array(times.length);
  const nanosPerUnit = NANOS_PER_UNIT[unit];
  const factor = unit < MICROSECOND ? nanosPerUnit / 1000n : 1000n;
  for (let row = 0; row < times.length; row++) {
    if (nulls?.[row]) continue;
    micros[row] = unit < MICROSECOND ? times[row] * factor : times[row] / factor;
    if ((unit < MICROSECOND ? micros[row] / factor : micros[row] * factor) !== times[row]) return undefined;
  }
  return micros;
}

/** A null's slot may hold anything. */
function withZerosUnder(nulls: Uint8Array, decimals: BigInt64Array): BigInt64Array {
  const cleared = decimals.slice();
  const words = wordsOf(cleared);
  for (let row = 0; row < nulls.length; row++) if (nulls[row] !== 0) words.fill(0, 4 * row, 4 * row + 4);
  return cleared;
}

/** Arrow does not hold values to their declared precision, so they are checked. */
function haveAtMost(digits: number, decimals: BigInt64Array): boolean {
  const words = wordsOf(decimals);
  const limit = powerOfTen(digits);
  const smallLimit = Math.min(Number(limit), Number.MAX_SAFE_INTEGER);
  for (let row = 0, at = 0; at < words.length; row++, at += 4) {
    const sign = words[at + 1] >> 31;
    const low = words[at + 1] * 2 ** 32 + (words[at] >>> 0);
    if (words[at + 2] === sign && words[at + 3] === sign && Math.abs(low) < smallLimit) continue;
    const value = decimalAt(decimals, row);
    if (value >= limit || value <= -limit) return false;
  }
  return true;
}

/** Whether each row is valid UTF-8: the whole is, and no row begins inside a character. */
function isText(bytes: Uint8Array, offsets: Int32Array): boolean {
  for (let row = 1; offsets[row] < bytes.length; row++) if ((bytes[offsets[row]] & 0xc0) === 0x80) return false;
  return isUtf8(bytes);
}

/** Reads rows that are not null, from 0, as the values that a caller would pass. */
export function leafReader(
  data: ArrowData,
  start: number,
  length: number,
  to: DeltaType,
  nulls?: Uint8Array,
): (row: number) => unknown {
  const { type, values } = data;
  switch (type.typeId) {
    case TypeId.bool: {
      const flags = unpackBits(values as Uint8Array, data.offset + start, length);
      return (row) => flags[row] === 1;
    }
    case TypeId.int: {
      const integers = integersOf(data, type, start, length);
      return (row) => (Number.isSafeInteger(Number(integers[row])) ? Number(integers[row]) : integers[row]);
    }
    case TypeId.float: {
      if (type.precision === HALF) {
        const halves = elementsOf(values, Uint16Array, start, length);
        return (row) => halfToNumber(halves[row]);
      }
      const floats = floatsOf(data, start, length);
      return (row) => floats[row];
    }
    case TypeId.decimal:
      return decimalReader(data, start, length);
    case TypeId.date:
    case TypeId.timestamp:
      return timeReader(data, start, length, to);
    default: {
      const { offsets, bytes } = spansOf(data, start, length, nulls);
      const isBinary = leafType(type)?.kind === 'binary';
      return (row) => {
        const span = Buffer.from(bytes.buffer, bytes.byteOffset + offsets[row], offsets[row + 1] - offsets[row]);
        return !isBinary && isUtf8(span) ? span.toString() : span;
      };
    }
  }
}

function halfToNumber(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25));
}

function decimalReader({ type, values }: ArrowData, start: number, length: number): (row: number) => string {
  const bitWidth = type.bitWidth ?? 128;
  const stride = bitWidth / 32;
  const words = elementsOf(values, Uint32Array, start * stride, length * stride);
  return (row) => {
    let bits = 0n;
    for (let word = stride - 1; word >= 0; word--) bits = (bits << 32n) | BigInt(words[row * stride + word]);
    const unscaled = BigInt.asIntN(bitWidth, bits);
    return type.scale < 0 ? String(unscaled * powerOfTen(-type.scale)) : formatDecimal(unscaled, type.scale);
  };
}

/** Every Arrow time is read as a Date is, as UTC: apache-arrow makes timestamps without a zone out of Dates. */
function timeReader({ type, values }: ArrowData, start: number, length: number, to: DeltaType) {
  const inDays = type.typeId === TypeId.date && type.unit === DAY;
  const times = elementsOf<ArrayLike<number | bigint>>(values, inDays ? Int32Array : BigInt64Array, start, length);
  const nanosPerUnit = inDays
    ? MICROS_PER_DAY * 1000n
    : NANOS_PER_UNIT[type.typeId === TypeId.date ? MILLISECOND : type.unit];
  return (row: number): unknown => {
    const nanos = BigInt(times[row]) * nanosPerUnit;
    const micros = floorDivide(nanos, 1000n);
    const rest = nanos - micros * 1000n;
    if (rest === 0n && micros >= -MAX_DATE_MICROS && micros <= MAX_DATE_MICROS) {
      return valueToJs(micros, { kind: 'timestamp' });
    }
    // No Date can hold this time. Only the time types may be given it as text.
    const text = `${formatTimestamp(micros)}${String(rest).padStart(3, '0')}`;
    if (to.kind === 'timestamp') return `${text}Z`;
    return to.kind === 'timestamp_ntz' ? text : { time: text };
  };
}

function spansOf(data: ArrowData, start: number, length: number, nulls: Uint8Array | undefined) {
  if (data.type.typeId !== TypeId.utf8View && data.type.typeId !== TypeId.binaryView) {
    const { first, offsets } = offsetsOf(data, start, length);
    return { offsets, bytes: elementsOf(data.values, Uint8Array, first, offsets[length]) };
  }
  // A view is four words: a size, then the bytes if they fit, else a prefix, a buffer's index and an offset in it.
  const views = elementsOf(data.values, Uint8Array, start * VIEW_BYTES, length * VIEW_BYTES);
  const words = elementsOf(views, Int32Array, 0, length * 4);
  const offsets = new Int32Array(length + 1);
  let end = 0;
  for (let row = 0; row < length; row++) {
    if (!nulls?.[row]) end += words[4 * row];
    offsets[row + 1] = end;
  }
  checkColumnSize(end);
  const bytes = new Uint8Array(end);
  for (let row = 0; row < length; row++) {
    const size = offsets[row + 1] - offsets[row];
    if (size <= MAX_INLINE_BYTES) {
      for (let at = 0; at < size; at++) bytes[offsets[row] + at] = views[row * VIEW_BYTES + 4 + at];
    } else {
      const from = words[4 * row + 3];
      bytes.set(data.variadicBuffers[words[4 * row + 2]].subarray(from, from + size), offsets[row]);
    }
  }
  return { offsets, bytes };
}
