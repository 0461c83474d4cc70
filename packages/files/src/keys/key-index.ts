import { type Column, takeColumn } from '@deltawright/columnar';
import { DeltaError, formatType, sameType } from '@deltawright/schema';
import { copyColumn, sharedCopy } from '../buffers.ts';
import { buildFilter, passFilter } from './bit-filter.ts';
import { rowEquality } from './equality.ts';
import { hashRows } from './hash.ts';

const MAX_ROWS = 2 ** 28;

/** An index as plain data. */
export interface KeyTable {
  /** The distinct keys, by id. */
  readonly keys: readonly Column[];
  /**
   * Open addressing, at most half full. A slot is 0, or a key's id plus one under the bits of its hash that did not
   * choose the slot, so that passing over other keys touches no other memory.
   */
  readonly slots: Int32Array;
  readonly filter: Int32Array;
  readonly exact: boolean;
}

/** 2^32 over the golden ratio, which spreads neighbouring hashes evenly. */
const SPREAD = 0x9e3779b1;

/** The distinct keys of some rows, of any types and any number of columns. NaN equals NaN. Immutable. */
export class KeyIndex {
  #table: KeyTable;
  #isShared = false;

  private constructor(table: KeyTable) {
    this.#table = table;
  }

  /**
   * Gives each row its key's id: from 0 in the order first seen, or -1 for a null in a column that is not `nullSafe`.
   * -0 equals 0 unless `exact`.
   */
  static build(
    columns: readonly Column[],
    { nullSafe, exact = false }: { readonly nullSafe: readonly boolean[]; readonly exact?: boolean },
  ): { index: KeyIndex; ids: Int32Array } {
    const { length } = columns[0];
    if (length > MAX_ROWS) {
      throw new DeltaError('DELTA_LIMIT_EXCEEDED', `One write can match at most ${MAX_ROWS} keys. Split the source.`);
    }
    const ids = new Int32Array(length);
    columns.forEach(({ nulls }, index) => {
      if (nulls && !nullSafe[index]) for (let row = 0; row < length; row++) if (nulls[row] !== 0) ids[row] = -1;
    });
    const { slots, hashes, firstRows } = assignIds(columns, exact, ids);
    const keys = firstRows.length === length ? columns : columns.map((column) => takeColumn(column, firstRows));
    return { index: new KeyIndex({ keys, slots, filter: buildFilter(hashes), exact }), ids };
  }

  /** The index that another thread shared. */
  static attach(table: KeyTable): KeyIndex {
    return new KeyIndex(table);
  }

  /** Moves the index to shared memory, once, so that posting the result to a worker copies nothing. */
  share(): KeyTable {
    if (!this.#isShared) {
      const { keys, slots, filter, exact } = this.#table;
      this.#table = {
        keys: keys.map((column) => copyColumn(column, sharedCopy)),
        slots: sharedCopy(slots),
        filter: sharedCopy(filter),
        exact,
      };
      this.#isShared = true;
    }
    return this.#table;
  }

  get size(): number {
    return this.#table.keys[0].length;
  }

  /** The distinct keys: row `id` of each column. */
  get keys(): readonly Column[] {
    return this.#table.keys;
  }

  /** Each row's key id, or -1. The columns have the types of the index's. */
  probe(columns: readonly Column[], length: number): Int32Array {
    const { rows, ids } = this.match(columns, length);
    const all = new Int32Array(length).fill(-1);
    for (let i = 0; i < rows.length; i++) all[rows[i]] = ids[i];
    return all;
  }

  /** Only the rows whose keys are in the index, in order, with their key ids. */
  match(columns: readonly Column[], length: number): { rows: Uint32Array; ids: Int32Array } {
    const { keys, slots, filter, exact } = this.#table;
    checkTypes(keys, columns);
    const { count, rows, hashes } = passFilter(filter, columns, length);
    if (count === 0) return { rows: new Uint32Array(0), ids: new Int32Array(0) };
    const equal = rowEquality(keys, columns, exact);
    const mask = slots.length - 1;
    const shift = Math.clz32(mask);
    // Matches overwrite the candidates that have been dealt with.
    const ids = hashes;
    let found = 0;
    for (let i = 0; i < count; i++) {
      const spread = Math.imul(hashes[i], SPREAD);
      const tag = spread << (32 - shift);
      for (let slot = spread >>> shift; slots[slot] !== 0; slot = (slot + 1) & mask) {
        const id = (slots[slot] & mask) - 1;
        if ((slots[slot] & ~mask) !== tag || !equal(id, rows[i])) continue;
        rows[found] = rows[i];
        ids[found++] = id;
        break;
      }
    }
    return { rows: rows.slice(0, found), ids: ids.slice(0, found) };
  }
}

/** Fills in the ids that are not -1. */
function assignIds(columns: readonly Column[], exact: boolean, ids: Int32Array) {
  const { length } = ids;
  const shift = Math.clz32(2 * Math.max(length, 1) - 1);
  const slots = new Int32Array(2 ** (32 - shift));
  const mask = slots.length - 1;
  const equal = rowEquality(columns, columns, exact);
  const firstRows = new Uint32Array(length);
  // By row at first. Each new key's hash moves down to its id, which is never above its row.
  const hashes = hashRows(columns, length);
  let size = 0;
  for (let row = 0; row < length; row++) {
    if (ids[row] < 0) continue;
    const hash = hashes[row];
    const spread = Math.imul(hash, SPREAD);
    const tag = spread << (32 - shift);
    let slot = spread >>> shift;
    let id = (slots[slot] & mask) - 1;
    while (id >= 0 && ((slots[slot] & ~mask) !== tag || !equal(firstRows[id], row))) {
      slot = (slot + 1) & mask;
      id = (slots[slot] & mask) - 1;
    }
    if (id < 0) {
      id = size++;
      slots[slot] = tag | size;
      hashes[id] = hash;
      firstRows[id] = row;
    }
    ids[row] = id;
  }
  return { slots, hashes: hashes.subarray(0, size), firstRows: firstRows.subarray(0, size) };
}

/** Columns of other types would hash differently, and silently match nothing. */
function checkTypes(keys: readonly Column[], columns: readonly Column[]): void {
  if (keys.length === columns.length && keys.every((key, index) => sameType(key.type, columns[index].type))) return;
  const show = (list: readonly Column[]) => list.map((column) => formatType(column.type)).join(', ');
  throw new RangeError(`An index of (${show(keys)}) cannot be probed with (${show(columns)})`);
}
