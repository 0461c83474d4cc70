import type { Field } from '@deltawright/schema';
import type { Batch, Column, StructColumn } from '../column.ts';
import { nullColumn } from '../conform.ts';
import { concatColumns } from '../select.ts';
import { reading } from './errors.ts';
import { ExportedArray } from './exported-array.ts';
import { parseFooter } from './footer.ts';
import { MAGIC } from './format.ts';
import { leafColumn, physicalWidth } from './leaf-values.ts';
import { type ColumnPlan, planRead, type ReadPlan } from './plan.ts';
import { unshred } from './shredding.ts';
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

function decodeColumns(
  { ranges, footer, rowCount, rowsPerCall, columns }: ReadPlan,
  chunks: readonly Uint8Array[],
): Column[] {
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
  if (rowCount <= rowsPerCall) return decodeRows(file, columns, { batchSize: rowCount });
  const slices: Column[][] = [];
  for (let offset = 0; offset < rowCount; offset += rowsPerCall) {
    const limit = Math.min(rowsPerCall, rowCount - offset);
    slices.push(decodeRows(file, columns, { batchSize: limit, offset, limit }));
  }
  return columns.map((_, index) => concatColumns(slices.map((slice) => slice[index])));
}

function decodeRows(
  file: Uint8Array,
  plans: readonly ColumnPlan[],
  options: { batchSize: number; offset?: number; limit?: number },
): Column[] {
  return withParquet((parquet) => {
    const stream = parquet.readParquet(file, options).intoFFI();
    try {
      const address = stream.numArrays() === 1 ? stream.arrayAddr(0) : undefined;
      const rows = address === undefined ? undefined : new ExportedArray(parquet.wasmMemory().buffer, address);
      if (rows?.length !== options.batchSize) throw new RangeError('a row group has other rows than the footer counts');
      return copyChildren(rows, plans, undefined);
    } finally {
      stream.free();
    }
  });
}

function copyChildren(parent: ExportedArray, plans: readonly ColumnPlan[], nulls: Uint8Array | undefined): Column[] {
  let next = 0;
  return plans.map((plan) => {
    if (plan.shape === 'absent') return nullColumn(plan.type, parent.length);
    const child = parent.child(next++);
    if (child.length !== parent.length) throw new RangeError('its columns differ in length');
    return copyColumn(child, plan, nulls);
  });
}

function copyColumn(array: ExportedArray, plan: ColumnPlan, outerNulls?: Uint8Array): Column {
  const { type } = plan;
  const { length, offset } = array;
  if (plan.shape === 'absent') return nullColumn(type, length);
  if (plan.shape === 'variant')
    return unshred(copyColumn(array, plan.parts, outerNulls) as StructColumn, plan.shredding, type);
  // A required field has no nulls of its own, only filler under its struct's, which must not be taken for values.
  const nulls = array.nulls() ?? outerNulls;
  if (plan.shape === 'struct')
    return { layout: 'struct', type, length, nulls, children: copyChildren(array, plan.children, nulls) };
  if (plan.shape === 'list') {
    const offsets = array.offsets();
    const items = copyColumn(array.child(0), plan.items);
    if (offsets[length] !== items.length) throw new RangeError('its lists and their items differ in length');
    return { layout: 'list', type, length, nulls, offsets, items };
  }
  if (plan.leaf.physical === 'BOOLEAN') return leafColumn({ length, nulls, bytes: array.booleans() }, plan);
  if (plan.leaf.physical === 'BYTES') {
    const offsets = array.offsets();
    return leafColumn({ length, nulls, offsets, bytes: array.copy(2, 0, offsets[length]) }, plan);
  }
  const width = physicalWidth(plan.leaf);
  return leafColumn({ length, nulls, bytes: array.copy(1, offset * width, (offset + length) * width) }, plan);
}
