import { allocateValues, type Column, columnFromValues, NULL, setDecimal } from '@deltawright/columnar';
import {
  formatType,
  type InvalidValue,
  InvalidValueError,
  isNested,
  type Value,
  valueFromJs,
} from '@deltawright/schema';
import { valueOfJsonText } from '../json/values.ts';
import { placeOf } from '../places.ts';
import { AmbiguousText, type Spelling } from '../text/spelling.ts';
import { SPACE } from '../text/utf8.ts';
import { meansNull, type Target, valueOfText } from '../text/values.ts';
import { QUICK_READERS, type QuickColumn, type QuickReader } from './quick.ts';
import { isQuotedEmpty, textAt } from './records.ts';
import type { CsvRows } from './rows.ts';

/** A file's column and where it goes. */
export interface CsvColumn extends Target {
  readonly index: number;
  readonly nullable: boolean;
}

const MARK_BYTES = { point: 46, comma: 44, unknown: -1 };
/** Up to this many bytes, a loop copies faster than a native call. */
const SHORT_TEXT = 64;

/** Converts the columns of one chunk's rows. */
export class ColumnConverter {
  /** The first fault of each bad row. */
  readonly faults = new Map<number, InvalidValue>();
  readonly #rows: CsvRows;
  readonly #fileName: string;
  readonly #spelling: Spelling;
  readonly #nullTexts: readonly Buffer[];

  constructor(rows: CsvRows, fileName: string, spelling: Spelling, nullTexts: readonly string[] = []) {
    this.#rows = rows;
    this.#fileName = fileName;
    this.#spelling = spelling;
    this.#nullTexts = nullTexts.map((text) => Buffer.from(text));
  }

  convert(column: CsvColumn): Column {
    const { type } = column;
    const nulls = this.#givenNulls(column);
    if (type.kind === 'string') return this.#strings(column, nulls);
    const quick = QUICK_READERS[type.kind];
    if (quick) return this.#fixed(column, quick, nulls);
    return columnFromValues(
      type,
      Array.from(nulls, (isNull, row) => this.#value(column, row, isNull !== 0)),
    );
  }

  /** Flags the fields that `--null` names. */
  #givenNulls({ index }: CsvColumn): Uint8Array {
    const { bytes, bounds, firsts } = this.#rows;
    const nulls = new Uint8Array(firsts.length);
    for (const text of this.#nullTexts) {
      for (let row = 0; row < firsts.length; row++) {
        const start = bounds[firsts[row] + index];
        const end = bounds[firsts[row] + index + 1] - 1;
        if (end - start === text.length && text.compare(bytes, start, end) === 0) nulls[row] = NULL;
      }
    }
    return nulls;
  }

  #strings(column: CsvColumn, nulls: Uint8Array): Column {
    const { bytes, bounds, firsts } = this.#rows;
    const { index, type, nullable } = column;
    const { length } = firsts;
    const isPadded = index > 0 && this.#rows.header.dialect.isPadded === true;
    const offsets = new Int32Array(length + 1);
    let size = 0;
    for (let row = 0; row < length; row++) {
      const at = firsts[row] + index;
      const width = bounds[at + 1] - 1 - bounds[at] - Number(isPadded && bytes[bounds[at]] === SPACE);
      if (nulls[row] !== 0) this.#value(column, row, true);
      else if (width > 0) size += width;
      else if (nullable && !isQuotedEmpty(this.#rows, at)) nulls[row] = NULL;
      offsets[row + 1] = size;
    }
    const joined = copySpans(bytes, bounds, firsts, index, offsets);
    return { layout: 'bytes', type, length, nulls: nulls.includes(NULL) ? nulls : undefined, offsets, bytes: joined };
  }

  #fixed(column: CsvColumn, read: QuickReader, nulls: Uint8Array): Column {
    const { bytes, bounds, firsts } = this.#rows;
    const { index, type, path, nullable } = column;
    const { length } = firsts;
    const values = allocateValues(type, length);
    const words = new Int32Array(values.buffer, 0, values.byteLength >>> 2);
    const mark = () => MARK_BYTES[this.#spelling.markOf(path) ?? 'unknown'];
    const quick: QuickColumn = { bytes, type, values, words, zone: this.#spelling.zone, mark: mark() };
    for (let row = 0; row < length; row++) {
      const at = firsts[row] + index;
      const start = bounds[at];
      const end = bounds[at + 1] - 1;
      const isNull = start === end || nulls[row] !== 0;
      if (!isNull && read(quick, start, end, row)) continue;
      const value = isNull && nullable ? null : this.#value(column, row, isNull);
      if (value === null) nulls[row] = NULL;
      else if (type.kind === 'decimal') setDecimal(values as BigInt64Array, row, value as bigint);
      else values[row] = value as number;
      if (quick.mark < 0 && !isNull) quick.mark = mark();
    }
    return { layout: 'fixed', type, length, nulls: nulls.includes(NULL) ? nulls : undefined, values };
  }

  /** Reads any spelling. A field that does not fit is null, and its row has a fault. */
  #value(column: CsvColumn, row: number, isNull: boolean): Value {
    const { type, path, nullable, index } = column;
    const given = textAt(this.#rows, this.#rows.firsts[row] + index);
    const text = given.trim();
    try {
      if (isNull || meansNull(text)) {
        if (nullable) return null;
        throw new InvalidValueError({ column: path, expected: `${formatType(type)} not null`, value: given });
      }
      const read = isNested(type) || type.kind === 'variant' ? valueOfJsonText : valueOfText;
      return valueFromJs(read(text, column, this.#spelling), type, path, nullable);
    } catch (error) {
      if (error instanceof AmbiguousText) throw error.at(placeOf(this.#fileName, this.#rows.lines[row]), path);
      if (!(error instanceof InvalidValueError)) throw error;
      const { expected, reason } = error;
      if (!this.faults.has(row))
        this.faults.set(row, error.column === path ? { column: path, expected, reason, value: given } : error);
      return null;
    }
  }
}

/** The end of one field of each row, joined at the given offsets. */
function copySpans(
  bytes: Buffer,
  bounds: Int32Array,
  firsts: readonly number[],
  index: number,
  offsets: Int32Array,
): Uint8Array {
  const joined = new Uint8Array(offsets[firsts.length]);
  const source = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const target = new DataView(joined.buffer);
  for (let row = 0; row < firsts.length; row++) {
    let to = offsets[row];
    const end = offsets[row + 1];
    let from = bounds[firsts[row] + index + 1] - 1 - (end - to);
    if (end - to > SHORT_TEXT) {
      bytes.copy(joined, to, from, from + end - to);
      continue;
    }
    for (; to + 4 <= end; to += 4, from += 4) target.setInt32(to, source.getInt32(from, true), true);
    while (to < end) joined[to++] = bytes[from++];
  }
  return joined;
}
