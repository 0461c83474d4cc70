import type { Field } from '@deltawright/schema';
import { nullsFromValidity, unpackBits } from '../bitmap.ts';
import type { Batch, Column } from '../column.ts';
import { nullColumn } from '../conform.ts';
import { reading } from './errors.ts';
import { parseFooter } from './footer.ts';
import { MAGIC } from './format.ts';
import { leafColumn, physicalWidth } from './leaf-values.ts';
import { type ColumnPlan, planRead, type ReadPlan } from './plan.ts';
import { scratchBytes, withParquet } from './wasm.ts';

/**
 * Decodes the bytes of the plan's ranges, one chunk each, to columns of exactly the fields' types. They share no
 * memory with the chunks. Throws `DELTA_CORRUPT_TABLE` naming the file.
 */
export function decodeRowGroup(plan: ReadPlan, chunks: readonly Uint8Array[]): Batch {
  return reading(plan.fileName, () => {
    const { rowCount } = plan;
    const columns =
      plan.ranges.length === 0
        ? plan.columns.map(({ type }) => nullColumn(type, rowCount))
        : decodeColumns(plan, chunks);
    return { length: rowCount, columns: new Map(plan.names.map((name, index) => [name, columns[index]])) };
  });
}

/** A batch for each row group that has rows. */
export function* readParquetFile(bytes: Uint8Array, fileName: string, fields: readonly Field[]): Iterable<Batch> {
  const footer = parseFooter(bytes, fileName);
  for (const [index, { rowCount }] of footer.rowGroups.entries()) {
    if (rowCount === 0) continue;
    const plan = planRead(footer, index, fields);
    yield decodeRowGroup(
      plan,
      plan.ranges.map(({ start, end }) => bytes.subarray(start, end)),
    );
  }
}

function decodeColumns({ ranges, footer, rowCount, columns }: ReadPlan, chunks: readonly Uint8Array[]): Column[] {
  if (ranges.some(({ start, end }, index) => chunks[index].length !== end - start)) {
    throw new RangeError('it is shorter than its footer says');
  }
  const parts = [MAGIC, ...chunks, footer];
  const file = scratchBytes(parts.reduce((total, part) => total + part.length, 0));
  let end = 0;
  for (const part of parts) {
    file.set(part, end);
    end += part.length;
  }
  return withParquet((parquet) => {
    const stream = parquet.readParquet(file, { batchSize: rowCount }).intoFFI();
    try {
      const address = stream.numArrays() === 1 ? stream.arrayAddr(0) : undefined;
      const rows = address === undefined ? undefined : new ExportedArray(parquet.wasmMemory().buffer, address);
      if (rows?.length !== rowCount) throw new RangeError('a row group does not hold as many rows as the footer says');
      return copyChildren(rows, columns);
    } finally {
      stream.free();
    }
  });
}

/** An `ArrowArray` of Arrow's C data interface, in 32-bit WASM memory. */
class ExportedArray {
  readonly length: number;
  /** Of its first row within its buffers. */
  readonly offset: number;
  readonly #memory: ArrayBuffer;
  readonly #words: Uint32Array;

  constructor(memory: ArrayBuffer, address: number) {
    this.#memory = memory;
    this.#words = new Uint32Array(memory, address, 12);
    this.length = this.#words[0];
    this.offset = this.#words[4];
  }

  #pointer(table: number, index: number): number {
    return new Uint32Array(this.#memory, table, index + 1)[index];
  }

  child(index: number): ExportedArray {
    return new ExportedArray(this.#memory, this.#pointer(this.#words[11], index));
  }

  /** A view that lasts only until the library is next called. */
  buffer(index: number, start: number, end: number): Uint8Array {
    if (start === end) return new Uint8Array(0);
    return new Uint8Array(this.#memory, this.#pointer(this.#words[10], index) + start, end - start);
  }

  bits(index: number): Uint8Array {
    return this.buffer(index, 0, Math.ceil((this.offset + this.length) / 8));
  }

  nulls(): Uint8Array | undefined {
    const nullCount = this.#words[2];
    return nullCount === 0 ? undefined : nullsFromValidity(this.bits(0), this.offset, this.length);
  }

  offsets(): Int32Array {
    const offsets = new Int32Array(copy(this.buffer(1, 4 * this.offset, 4 * (this.offset + this.length + 1))).buffer);
    if (offsets[0] !== 0) throw new RangeError('the decoder returned a slice');
    return offsets;
  }
}

/** Not zeroed first, and never from Node's shared pool, so that it can move to another thread. */
function copy(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(bytes);
}

function copyChildren(parent: ExportedArray, plans: readonly ColumnPlan[]): Column[] {
  let next = 0;
  return plans.map((plan) => {
    if (plan.shape === 'absent') return nullColumn(plan.type, parent.length);
    const child = parent.child(next++);
    if (child.length !== parent.length) throw new RangeError('its columns differ in length');
    return copyColumn(child, plan);
  });
}

function copyColumn(array: ExportedArray, plan: ColumnPlan): Column {
  const { type } = plan;
  const { length, offset } = array;
  if (plan.shape === 'absent') return nullColumn(type, length);
  const nulls = array.nulls();
  if (plan.shape === 'struct')
    return { layout: 'struct', type, length, nulls, children: copyChildren(array, plan.children) };
  if (plan.shape === 'list') {
    const offsets = array.offsets();
    const items = copyColumn(array.child(0), plan.items);
    if (offsets[length] !== items.length) throw new RangeError('its lists and their items differ in length');
    return { layout: 'list', type, length, nulls, offsets, items };
  }
  if (plan.leaf.physical === 'BOOLEAN')
    return leafColumn({ length, nulls, bytes: unpackBits(array.bits(1), offset, length) }, plan);
  if (plan.leaf.physical === 'BYTES') {
    const offsets = array.offsets();
    return leafColumn({ length, nulls, offsets, bytes: copy(array.buffer(2, 0, offsets[length])) }, plan);
  }
  const width = physicalWidth(plan.leaf);
  return leafColumn({ length, nulls, bytes: copy(array.buffer(1, offset * width, (offset + length) * width)) }, plan);
}
