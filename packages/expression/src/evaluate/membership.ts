import {
  type BytesColumn,
  type Column,
  columnValues,
  type FixedColumn,
  NULL,
  valueReader,
} from '@deltawright/columnar';
import { compareValues, type Value } from '@deltawright/schema';
import type { ExprOf } from '../expr.ts';
import { isFloating } from '../types.ts';
import { asDoubles, asWords, booleans } from './vector.ts';

/** Sets `found[row]` where the column's row is a member. */
type Search = (column: Column, found: Uint8Array) => void;

let searches: WeakMap<Column, Search> | undefined;

export function findMembers({ members, hasNull }: ExprOf<'in'>, column: Column): Column {
  searches ??= new WeakMap();
  const search = searches.get(members) ?? searchFor(members);
  searches.set(members, search);
  const found = new Uint8Array(column.length);
  if (members.length > 0) search(column, found);
  if (!hasNull) return booleans(found, column.nulls);
  return booleans(
    found,
    found.map((isFound, row) => (isFound && !column.nulls?.[row] ? 0 : NULL)),
  );
}

/** The index of the first of the sorted members that is not below the value. */
export function firstMemberFrom(members: Column, value: Value): number {
  const read = valueReader(members);
  let low = 0;
  for (let high = members.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareValues(read(middle), value) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function searchFor(members: Column): Search {
  if (members.layout === 'bytes') return bytesSearch(members);
  if (members.layout === 'fixed' && !isFloating(members.type)) return wordsSearch(members);
  if (members.layout === 'fixed') {
    // A Set has Spark's equality: NaN is itself, and -0 is 0.
    const set = new Set(asDoubles(members));
    return (column, found) => {
      const doubles = asDoubles(column as FixedColumn);
      for (let row = 0; row < found.length; row++) found[row] = Number(set.has(doubles[row]));
    };
  }
  const sorted = columnValues(members);
  return (column, found) => {
    columnValues(column).forEach((value, row) => {
      found[row] = Number(compareValues(sorted[firstMemberFrom(members, value)] ?? null, value) === 0);
    });
  };
}

/** An open-addressing table, at most half full. A slot holds a member's index plus one. */
function hashTable(count: number, hashOf: (member: number) => number): Int32Array {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 64)));
  const mask = slots.length - 1;
  for (let member = 0; member < count; member++) {
    let slot = hashOf(member) & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = member + 1;
  }
  return slots;
}

function hashSpan(units: Int32Array | Uint8Array, start: number, end: number): number {
  let hash = end - start;
  for (let at = start; at < end; at++) {
    hash = Math.imul(hash ^ units[at], 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash, 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

function sameSpan<Units extends Int32Array | Uint8Array>(a: Units, i: number, b: Units, j: number, length: number) {
  for (let at = 0; at < length; at++) if (a[i + at] !== b[j + at]) return false;
  return true;
}

function wordsSearch(members: FixedColumn): Search {
  const known = asWords(members);
  const width = (known.length / members.length) | 0;
  const slots = hashTable(members.length, (member) => hashSpan(known, member * width, (member + 1) * width));
  const mask = slots.length - 1;
  return (column, found) => {
    const words = asWords(column as FixedColumn);
    for (let row = 0, start = 0; row < found.length; row++, start += width) {
      let slot = hashSpan(words, start, start + width) & mask;
      while (slots[slot] !== 0 && !sameSpan(words, start, known, (slots[slot] - 1) * width, width)) {
        slot = (slot + 1) & mask;
      }
      if (slots[slot] !== 0) found[row] = 1;
    }
  };
}

function bytesSearch({ bytes: known, offsets: ends, length }: BytesColumn): Search {
  const slots = hashTable(length, (member) => hashSpan(known, ends[member], ends[member + 1]));
  const mask = slots.length - 1;
  return (column, found) => {
    const { bytes, offsets } = column as BytesColumn;
    for (let row = 0; row < found.length; row++) {
      const start = offsets[row];
      const size = offsets[row + 1] - start;
      for (let slot = hashSpan(bytes, start, start + size) & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
        const from = ends[slots[slot] - 1];
        if (ends[slots[slot]] - from !== size || !sameSpan(bytes, start, known, from, size)) continue;
        found[row] = 1;
        break;
      }
    }
  };
}
