import type { DeltaType, Value } from '@deltawright/schema';
import { joinBytes } from '@deltawright/schema';
import { checkColumnSize, columnFromValues } from './build.ts';
import {
  allocateValues,
  type Batch,
  type BytesColumn,
  type Column,
  columnOf,
  elementsPerRow,
  type FixedColumn,
  type FixedValues,
  type ListColumn,
  type StructColumn,
} from './column.ts';

/** Row numbers within a column or batch. */
export type RowNumbers = Uint32Array | Int32Array;

/** Below this many bytes, a loop copies faster than a native call. */
const SHORT_VALUE_BYTES = 160;

/** The given rows, in the given order, with repeats. */
export function takeColumn(column: Column, rows: RowNumbers): Column {
  const { type } = column;
  const { length } = rows;
  const nulls = column.nulls && takeBytes(column.nulls, rows, new Uint8Array(length));
  switch (column.layout) {
    case 'fixed':
      return { layout: 'fixed', type, length, nulls, values: takeFixed(column, rows) };
    case 'bytes': {
      const offsets = takeOffsets(column.offsets, rows);
      return { layout: 'bytes', type, length, nulls, offsets, bytes: takeSpans(column, rows, offsets[length]) };
    }
    case 'list': {
      const offsets = takeOffsets(column.offsets, rows);
      const itemRows = new Uint32Array(offsets[length]);
      for (let i = 0; i < length; i++) {
        const shift = column.offsets[rows[i]] - offsets[i];
        for (let item = offsets[i]; item < offsets[i + 1]; item++) itemRows[item] = item + shift;
      }
      return { layout: 'list', type, length, nulls, offsets, items: takeColumn(column.items, itemRows) };
    }
    case 'struct':
      return { layout: 'struct', type, length, nulls, children: column.children.map((each) => takeColumn(each, rows)) };
  }
}

function takeBytes(from: Uint8Array, rows: RowNumbers, into: Uint8Array): Uint8Array {
  for (let i = 0; i < rows.length; i++) into[i] = from[rows[i]];
  return into;
}

/** Copies bits rather than numbers, which keeps every NaN as it is and makes no bigints. */
function takeFixed({ type, values }: FixedColumn, rows: RowNumbers): FixedValues {
  const taken = allocateValues(type, rows.length);
  const width = values.BYTES_PER_ELEMENT * elementsPerRow(type);
  if (width < 4) {
    for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
    return taken;
  }
  const from = wordsOf(values);
  const into = wordsOf(taken);
  const words = width / 4;
  if (words === 2) {
    for (let i = 0; i < rows.length; i++) {
      const start = 2 * rows[i];
      into[2 * i] = from[start];
      into[2 * i + 1] = from[start + 1];
    }
    return taken;
  }
  for (let i = 0, end = 0; i < rows.length; i++) {
    const start = rows[i] * words;
    for (let word = 0; word < words; word++) into[end++] = from[start + word];
  }
  return taken;
}

/** The bits of 4-byte or 8-byte values as 32-bit words, low word first. */
export function wordsOf(values: FixedValues): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
}

function takeOffsets(from: Int32Array, rows: RowNumbers): Int32Array {
  const offsets = new Int32Array(rows.length + 1);
  let end = 0;
  for (let i = 0; i < rows.length; i++) {
    end += from[rows[i] + 1] - from[rows[i]];
    offsets[i + 1] = end;
  }
  checkColumnSize(end);
  return offsets;
}

function takeSpans({ offsets, bytes }: BytesColumn, rows: RowNumbers, size: number): Uint8Array {
  const taken = new Uint8Array(size);
  const from = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const into = new DataView(taken.buffer);
  for (let i = 0, end = 0; i < rows.length; i++) {
    let at = offsets[rows[i]];
    while (i + 1 < rows.length && rows[i + 1] === rows[i] + 1) i++;
    const stop = offsets[rows[i] + 1];
    if (stop - at >= SHORT_VALUE_BYTES) {
      taken.set(new Uint8Array(bytes.buffer, bytes.byteOffset + at, stop - at), end);
      end += stop - at;
      continue;
    }
    for (; at + 4 <= stop; at += 4, end += 4) into.setInt32(end, from.getInt32(at, true), true);
    while (at < stop) taken[end++] = bytes[at++];
  }
  return taken;
}

/** Rows `start` to `end`, exclusive. Shares the column's buffers. */
export function sliceColumn(column: Column, start: number, end: number): Column {
  if (start === 0 && end === column.length) return column;
  const base = { type: column.type, length: end - start, nulls: column.nulls?.subarray(start, end) };
  if (column.layout === 'fixed') {
    const width = elementsPerRow(column.type);
    return { ...base, layout: 'fixed', values: column.values.subarray(start * width, end * width) };
  }
  if (column.layout === 'struct') {
    return { ...base, layout: 'struct', children: column.children.map((each) => sliceColumn(each, start, end)) };
  }
  const first = column.offsets[start];
  const last = column.offsets[end];
  const offsets = column.offsets.slice(start, end + 1);
  for (let i = 0; i < offsets.length; i++) offsets[i] -= first;
  return column.layout === 'bytes'
    ? { ...base, layout: 'bytes', offsets, bytes: column.bytes.subarray(first, last) }
    : { ...base, layout: 'list', offsets, items: sliceColumn(column.items, first, last) };
}

/** Joins one or more columns of one type. */
export function concatColumns(parts: readonly Column[]): Column {
  const [first] = parts;
  if (parts.length === 1) return first;
  const { type } = first;
  const length = parts.reduce((total, part) => total + part.length, 0);
  const nulls = parts.some((part) => part.nulls)
    ? joinBytes(parts.map((part) => part.nulls ?? new Uint8Array(part.length)))
    : undefined;
  switch (first.layout) {
    case 'fixed': {
      const values = allocateValues(type, length);
      let end = 0;
      for (const part of parts as FixedColumn[]) {
        (values as Uint8Array).set(part.values as Uint8Array, end);
        end += part.values.length;
      }
      return { layout: 'fixed', type, length, nulls, values };
    }
    case 'bytes': {
      const texts = parts as BytesColumn[];
      const offsets = concatOffsets(texts, length);
      const bytes = joinBytes(texts.map((part) => part.bytes.subarray(0, part.offsets[part.length])));
      return { layout: 'bytes', type, length, nulls, offsets, bytes };
    }
    case 'list': {
      const lists = parts as ListColumn[];
      const items = concatColumns(lists.map((part) => part.items));
      return { layout: 'list', type, length, nulls, offsets: concatOffsets(lists, length), items };
    }
    case 'struct': {
      const structs = parts as StructColumn[];
      const children = first.children.map((_, index) => concatColumns(structs.map((part) => part.children[index])));
      return { layout: 'struct', type, length, nulls, children };
    }
  }
}

function concatOffsets(parts: readonly (BytesColumn | ListColumn)[], length: number): Int32Array {
  const offsets = new Int32Array(length + 1);
  let row = 0;
  let base = 0;
  for (const part of parts) {
    for (let i = 1; i <= part.length; i++) offsets[++row] = base + part.offsets[i];
    base += part.offsets[part.length];
  }
  checkColumnSize(base);
  return offsets;
}

export function constantColumn(type: DeltaType, value: Value, length: number): Column {
  return takeColumn(columnFromValues(type, [value]), new Uint32Array(length));
}

/** `base`, with `rows[i]` replaced by row `i` of `patch`. */
export function patchColumn(base: Column, rows: RowNumbers, patch: Column): Column {
  if (rows.length === 0) return base;
  const picks = rowRange(base.length);
  for (let i = 0; i < rows.length; i++) picks[rows[i]] = base.length + i;
  return takeColumn(concatColumns([base, patch]), picks);
}

/** 0, 1, ... below `length`. */
export function rowRange(length: number): Uint32Array {
  const rows = new Uint32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}

/** The numbers below `length` that pass the test, in order. */
export function rowsWhere(length: number, test: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(length);
  let count = 0;
  for (let row = 0; row < length; row++) if (test(row)) rows[count++] = row;
  return count === length ? rows : rows.slice(0, count);
}

function mapColumns(batch: Batch, length: number, change: (column: Column, name: string) => Column): Batch {
  return { length, columns: new Map([...batch.columns].map(([name, column]) => [name, change(column, name)])) };
}

/** Whether the rows, of which there is at least one, follow each other with no gap. */
export function isRun(rows: RowNumbers): boolean {
  for (let i = 1; i < rows.length; i++) if (rows[i] !== rows[0] + i) return false;
  return rows.length > 0;
}

/** May share the batch's buffers. */
export function takeBatch(batch: Batch, rows: RowNumbers): Batch {
  if (isRun(rows)) return sliceBatch(batch, rows[0], rows[0] + rows.length);
  return mapColumns(batch, rows.length, (column) => takeColumn(column, rows));
}

export function sliceBatch(batch: Batch, start: number, end: number): Batch {
  return mapColumns(batch, end - start, (column) => sliceColumn(column, start, end));
}

/** Joins one or more batches that have the first one's columns. */
export function concatBatches(parts: readonly Batch[]): Batch {
  const length = parts.reduce((total, part) => total + part.length, 0);
  return mapColumns(parts[0], length, (_, name) => concatColumns(parts.map((part) => columnOf(part, name))));
}

export function projectBatch(batch: Batch, names: Iterable<string>): Batch {
  return { length: batch.length, columns: new Map(Array.from(names, (name) => [name, columnOf(batch, name)])) };
}
