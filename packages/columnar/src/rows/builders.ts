import {
  type DecimalType,
  type DeltaType,
  InvalidValueError,
  inferType,
  isNested,
  sameType,
  type Value,
  valueFromJs,
} from '@deltawright/schema';
import { checkColumnSize, columnFromValues } from '../build.ts';
import { allocateValues, type Column, elementsPerRow, type FixedValues, setDecimal } from '../column.ts';
import { conformColumn } from '../conform.ts';
import { concatColumns } from '../select.ts';
import { quickDays, quickMicros, quickUnscaled } from './shortcuts.ts';

/** Gathers callers' values for one column of one batch. It keeps no reference to them: the caller may reuse them. */
export interface ColumnBuilder {
  readonly type: DeltaType;
  /** Makes room for this many rows in all. */
  reserve(capacity: number): void;
  /**
   * Stores a value that is not null, in a row after all that were written before. Returns roughly how many bytes it
   * takes beyond the room reserved. Throws InvalidValueError.
   */
  write(row: number, input: unknown): number;
  /** Takes back the last write. */
  undo(row: number): void;
  /** The column, with `nulls` flagging the rows that were not written. The builder is spent. */
  finish(length: number, nulls: Uint8Array | undefined): Column;
}

export function builderFor(type: DeltaType, path: string): ColumnBuilder {
  if (type.kind === 'string' || type.kind === 'binary') return new BytesBuilder(type, path);
  const hasParts = isNested(type) || type.kind === 'variant';
  return hasParts ? new ValueBuilder(type, path, false) : new FixedBuilder(type, path);
}

/** A builder whose type widens from `known` to hold whatever it is given. */
export function inferringBuilder(known: DeltaType, path: string): ColumnBuilder {
  return new ValueBuilder(known, path, true);
}

const NO_WORDS = new Int32Array(0);
const NO_BYTES = Buffer.alloc(0);
const TWO_TO_THE_32 = 2 ** 32;

class FixedBuilder implements ColumnBuilder {
  readonly type: DeltaType;
  readonly #kind: DeltaType['kind'];
  readonly #path: string;
  #values: FixedValues = NO_WORDS;
  /** The same memory as `values`, for types of 64 bits or more. */
  #words: Int32Array = NO_WORDS;

  constructor(type: DeltaType, path: string) {
    this.type = type;
    this.#kind = type.kind;
    this.#path = path;
  }

  reserve(capacity: number): void {
    const values = allocateValues(this.type, capacity);
    if (this.#values.length > 0) (values as Uint8Array).set(this.#values as Uint8Array);
    this.#values = values;
    if (values instanceof BigInt64Array) this.#words = new Int32Array(values.buffer);
  }

  write(row: number, input: unknown): number {
    if (!this.#writeQuickly(row, input)) {
      const value = valueFromJs(input, this.type, this.#path);
      if (this.#kind === 'decimal') setDecimal(this.#values as BigInt64Array, row, value as bigint);
      else this.#values[row] = value as number;
    }
    return 0;
  }

  /** Each type has a store of its own, so that each store only ever sees one kind of typed array. */
  #writeQuickly(row: number, input: unknown): boolean {
    const values = this.#values;
    switch (this.#kind) {
      case 'long':
        if (typeof input === 'number') return Number.isSafeInteger(input) && this.#setInteger(2 * row, input);
        if (typeof input !== 'bigint') return false;
        values[row] = input;
        return values[row] === input;
      case 'double':
        if (typeof input !== 'number') return false;
        values[row] = input;
        return true;
      case 'integer':
        if (typeof input !== 'number') return false;
        values[row] = input;
        return (input | 0) === input;
      case 'timestamp':
      case 'timestamp_ntz':
        return this.#setInteger(2 * row, quickMicros(input, this.#kind === 'timestamp'));
      case 'boolean':
        values[row] = input === true ? 1 : 0;
        return typeof input === 'boolean';
      case 'decimal': {
        const unscaled = quickUnscaled(input, this.type as DecimalType);
        return this.#setInteger(4 * row, unscaled) && this.#setInteger(4 * row + 2, unscaled < 0 ? -1 : 0);
      }
      case 'date': {
        const days = quickDays(input);
        values[row] = days;
        return !Number.isNaN(days);
      }
      case 'byte':
      case 'short':
      case 'float':
        if (typeof input !== 'number') return false;
        values[row] = input;
        return values[row] === input;
      default:
        return false;
    }
  }

  /** Stores a safe integer as two words. False for NaN. */
  #setInteger(word: number, value: number): boolean {
    this.#words[word] = value;
    this.#words[word + 1] = Math.floor(value / TWO_TO_THE_32);
    return !Number.isNaN(value);
  }

  undo(): void {}

  finish(length: number, nulls: Uint8Array | undefined): Column {
    const values = trimmed(this.#values, length * elementsPerRow(this.type));
    return { layout: 'fixed', type: this.type, length, nulls, values };
  }
}

/** Up to this many characters, a loop copies faster than a native call. */
const SHORT_TEXT = 40;

class BytesBuilder implements ColumnBuilder {
  readonly type: DeltaType;
  readonly #isText: boolean;
  readonly #path: string;
  /** The end of a row that was not written is filled in by `finish`. */
  #offsets: Int32Array = NO_WORDS;
  #bytes: Buffer = NO_BYTES;
  #start = 0;
  #end = 0;

  constructor(type: DeltaType, path: string) {
    this.type = type;
    this.#isText = type.kind === 'string';
    this.#path = path;
  }

  reserve(capacity: number): void {
    const offsets = new Int32Array(capacity + 1);
    offsets.set(this.#offsets);
    this.#offsets = offsets;
  }

  write(row: number, input: unknown): number {
    const size = this.#isText && typeof input === 'string' ? this.#copyText(input) : this.#copyBinary(input);
    this.#start = this.#end;
    this.#end += size;
    this.#offsets[row + 1] = this.#end;
    return size;
  }

  #copyText(text: string): number {
    const { length } = text;
    const end = this.#end;
    if (length <= SHORT_TEXT) {
      const bytes = this.#room(length);
      let seen = 0;
      for (let at = 0; at < length; at++) {
        const code = text.charCodeAt(at);
        seen |= code;
        bytes[end + at] = code;
      }
      if (seen < 0x80) return length;
    }
    const size = this.#room(length < 1 << 20 ? 3 * length : Buffer.byteLength(text)).write(text, end);
    // Text that is not ASCII may hold a lone surrogate, which the encoder has just replaced.
    if (size !== length) valueFromJs(text, this.type, this.#path);
    return size;
  }

  #copyBinary(input: unknown): number {
    const bytes = valueFromJs(input, this.type, this.#path) as Uint8Array;
    this.#room(bytes.length).set(bytes, this.#end);
    return bytes.length;
  }

  #room(size: number): Buffer {
    const needed = this.#end + size;
    if (needed > this.#bytes.length) {
      checkColumnSize(needed);
      const bytes = Buffer.alloc(Math.max(needed, 2 * this.#bytes.length, 8 * this.#offsets.length));
      bytes.set(this.#bytes.subarray(0, this.#end));
      this.#bytes = bytes;
    }
    return this.#bytes;
  }

  undo(): void {
    this.#end = this.#start;
  }

  finish(length: number, nulls: Uint8Array | undefined): Column {
    const offsets = trimmed(this.#offsets, length + 1);
    if (nulls) for (let row = 0; row < length; row++) if (nulls[row] !== 0) offsets[row + 1] = offsets[row];
    const bytes = trimmed(new Uint8Array(this.#bytes.buffer), offsets[length]);
    return { layout: 'bytes', type: this.type, length, nulls, offsets, bytes };
  }
}

/** Holds internal values until the end of the batch: for nested types, and for types that are still being inferred. */
class ValueBuilder implements ColumnBuilder {
  readonly #path: string;
  readonly #infers: boolean;
  readonly #values: Value[] = [];
  /** Each type that the column has had, with the row at which it began. */
  readonly #runs: { start: number; type: DeltaType }[];
  #byteCount = 0;

  constructor(type: DeltaType, path: string, infers: boolean) {
    this.#path = path;
    this.#infers = infers;
    this.#runs = [{ start: -1, type }];
  }

  get type(): DeltaType {
    return this.#runs[this.#runs.length - 1].type;
  }

  reserve(): void {}

  write(row: number, input: unknown): number {
    const type = this.#infers ? this.#widened(input) : this.type;
    this.#byteCount = 0;
    const value = this.#own(valueFromJs(input, type, this.#path));
    if (type !== this.type) this.#runs.push({ start: row, type });
    this.#padTo(row);
    this.#values.push(value);
    return this.#byteCount;
  }

  #widened(input: unknown): DeltaType {
    const known = this.type;
    const type = inferType(input, known);
    if (type) return sameType(type, known) ? known : type;
    if (known.kind !== 'void') return known;
    throw new InvalidValueError({
      column: this.#path,
      expected: 'a value of one Delta type',
      value: input,
      reason: 'The field is not a column, so its type must be inferred.',
    });
  }

  /** Counts the value's bytes, and copies its binaries, which are still the caller's. */
  #own(value: Value): Value {
    this.#byteCount += 16;
    if (Array.isArray(value)) for (let at = 0; at < value.length; at++) value[at] = this.#own(value[at]);
    else if (typeof value === 'string') this.#byteCount += value.length;
    else if (typeof value === 'object' && value !== null) {
      this.#byteCount += value.length;
      return new Uint8Array(value);
    }
    return value;
  }

  #padTo(length: number): void {
    while (this.#values.length < length) this.#values.push(null);
  }

  undo(row: number): void {
    this.#values.pop();
    if (this.#runs[this.#runs.length - 1].start === row) this.#runs.pop();
  }

  finish(length: number, nulls: Uint8Array | undefined): Column {
    this.#padTo(length);
    const parts = this.#runs.map(({ start, type }, index) => {
      const values = this.#values.slice(Math.max(start, 0), this.#runs[index + 1]?.start);
      return conformColumn(columnFromValues(type, values), this.type, this.#path);
    });
    return { ...concatColumns(parts), nulls };
  }
}

/** The first `length` elements, copied if a view would keep much unused memory alive. */
export function trimmed<Values extends FixedValues>(values: Values, length: number): Values {
  if (length === values.length) return values;
  return (length < values.length * 0.75 ? values.slice(0, length) : values.subarray(0, length)) as Values;
}
