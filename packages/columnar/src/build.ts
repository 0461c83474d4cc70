import { DeltaError, type DeltaType, entryType, joinBytes, VARIANT_PARTS, type Value } from '@deltawright/schema';
import { allocateValues, type Column, NULL, setDecimal } from './column.ts';

const MAX_COLUMN_BYTES = 2 ** 31 - 1;
const NO_VALUES: readonly Value[] = [];

/** Builds a column from internal values, which it trusts to be of the type. */
export function columnFromValues(type: DeltaType, values: readonly Value[]): Column {
  const { length } = values;
  const nulls = values.includes(null) ? nullFlags(values) : undefined;
  switch (type.kind) {
    case 'string':
      return { layout: 'bytes', type, length, nulls, ...encodeStrings(values as (string | null)[]) };
    case 'binary': {
      const parts = values.filter((value) => value !== null) as Uint8Array[];
      const offsets = offsetsOf(values as (Uint8Array | null)[]);
      return { layout: 'bytes', type, length, nulls, offsets, bytes: joinBytes(parts) };
    }
    case 'array':
    case 'map': {
      const lists = values as (Value[] | null)[];
      const offsets = offsetsOf(lists);
      const all = new Array<Value>(offsets[length]);
      for (let row = 0, end = 0; row < length; row++) for (const item of lists[row] ?? NO_VALUES) all[end++] = item;
      const items = columnFromValues(type.kind === 'array' ? type.element : entryType(type), all);
      return { layout: 'list', type, length, nulls, offsets, items };
    }
    case 'struct':
    case 'variant': {
      const children = (type.kind === 'struct' ? type : VARIANT_PARTS).fields.map((each, index) =>
        columnFromValues(
          each.type,
          values.map((fields) => (fields === null ? null : (fields as Value[])[index])),
        ),
      );
      return { layout: 'struct', type, length, nulls, children };
    }
    default: {
      const stored = allocateValues(type, length);
      for (let row = 0; row < length; row++) {
        const value = values[row];
        if (value === null) continue;
        if (type.kind === 'decimal') setDecimal(stored as BigInt64Array, row, value as bigint);
        else stored[row] = value as number;
      }
      return { layout: 'fixed', type, length, nulls, values: stored };
    }
  }
}

function nullFlags(values: readonly Value[]): Uint8Array {
  const nulls = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) if (values[row] === null) nulls[row] = NULL;
  return nulls;
}

function offsetsOf(values: readonly (ArrayLike<unknown> | null)[]): Int32Array {
  const offsets = new Int32Array(values.length + 1);
  let end = 0;
  for (let row = 0; row < values.length; row++) {
    end += values[row]?.length ?? 0;
    offsets[row + 1] = end;
  }
  checkColumnSize(end);
  return offsets;
}

function encodeStrings(values: readonly (string | null)[]): { offsets: Int32Array; bytes: Uint8Array } {
  const offsets = offsetsOf(values);
  // One native call encodes the whole column. If it is all ASCII, the character offsets are the byte offsets.
  const bytes = Buffer.from(values.join(''));
  if (bytes.length !== offsets[values.length]) {
    checkColumnSize(bytes.length);
    for (let row = 0; row < values.length; row++)
      offsets[row + 1] = offsets[row] + Buffer.byteLength(values[row] ?? '');
  }
  return { offsets, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) };
}

/** Offsets are 32-bit. */
export function checkColumnSize(size: number): void {
  if (size > MAX_COLUMN_BYTES) {
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', 'One column of one batch exceeds 2 GiB. Write smaller values.');
  }
}
