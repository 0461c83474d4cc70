import {
  containsLimit,
  type DeltaType,
  declaredType,
  entryType,
  type Field,
  type LengthLimit,
  limitOf,
  type MapType,
} from '@deltawright/schema';
import { checkColumnSize } from './build.ts';
import { type BytesColumn, type Column, type ListColumn, type StructColumn, valueReader } from './column.ts';
import { type Faults, faultsOfLists, findRepeatedKeys } from './faults.ts';

interface Limited {
  readonly column: Column;
  readonly faults: Faults;
}

const SPACE = 0x20;

/** Whether the field has a char(n) or varchar(n), at any depth. */
export function hasLengthLimit(field: Field): boolean {
  return containsLimit(declaredType(field));
}

/** As Spark writes it: a char(n) is padded with spaces, and spaces beyond either kind's limit are cut. */
export function lengthLimited(column: Column, field: Field): Limited {
  return limited(column, declaredType(field), field.name);
}

function limited(column: Column, type: DeltaType, path: string): Limited {
  const limit = limitOf(type);
  if (limit && column.layout === 'bytes') return limitedText(column, limit, path);
  const faults: Faults = new Map();
  if (!containsLimit(type)) return { column, faults };
  if (column.layout === 'list') return limitedList(column, type, path);
  if (column.layout !== 'struct' || type.kind !== 'struct') return { column, faults };
  const children = type.fields.map((each, index) => {
    const child = limited(column.children[index], each.type, `${path}.${each.name}`);
    for (const [row, fault] of child.faults) if (!column.nulls?.[row] && !faults.has(row)) faults.set(row, fault);
    return child.column;
  });
  return { column: { ...column, children }, faults };
}

function limitedList(column: ListColumn, type: DeltaType, path: string): Limited {
  const items =
    type.kind === 'array'
      ? limited(column.items, type.element, `${path}[]`)
      : limited(column.items, entryType(type as MapType), path);
  const keysOf = (entries: Column) => (entries as StructColumn).children[0];
  if (type.kind === 'map' && keysOf(items.column) !== keysOf(column.items)) {
    findRepeatedKeys(keysOf(items.column), column.offsets, path, items.faults);
  }
  return { column: { ...column, items: items.column }, faults: faultsOfLists(column, items.faults) };
}

function limitedText(column: BytesColumn, { kind, length: limit }: LengthLimit, path: string): Limited {
  const { offsets, bytes, nulls, length } = column;
  const faults: Faults = new Map();
  const read = valueReader(column);
  /** The spaces that each row gains, or loses. */
  let changes: Int32Array | undefined;
  let size = offsets[length];
  for (let row = 0; row < length; row++) {
    const end = offsets[row + 1];
    if (nulls?.[row] || (kind === 'varchar' && end - offsets[row] <= limit)) continue;
    let excess = -limit;
    for (let at = offsets[row]; at < end; at++) if ((bytes[at] & 0xc0) !== 0x80) excess++;
    if (excess === 0 || (excess < 0 && kind === 'varchar')) continue;
    if (excess > 0 && bytes.subarray(end - excess, end).some((byte) => byte !== SPACE)) {
      const reason = `It has ${limit + excess} characters.`;
      faults.set(row, { column: path, expected: `${kind}(${limit})`, value: read(row), reason });
      continue;
    }
    changes ??= new Int32Array(length);
    changes[row] = -excess;
    size -= excess;
  }
  return { column: changes ? resized(column, changes, size) : column, faults };
}

function resized(column: BytesColumn, changes: Int32Array, size: number): Column {
  checkColumnSize(size);
  const bytes = new Uint8Array(size).fill(SPACE);
  const offsets = new Int32Array(column.length + 1);
  for (let row = 0; row < column.length; row++) {
    const [start, end] = [column.offsets[row], column.offsets[row + 1]];
    bytes.set(column.bytes.subarray(start, end + Math.min(changes[row], 0)), offsets[row]);
    offsets[row + 1] = offsets[row] + end - start + changes[row];
  }
  return { ...column, offsets, bytes };
}
