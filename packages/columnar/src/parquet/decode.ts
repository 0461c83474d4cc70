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
import { inPlace, withParquet } from './wasm.ts';

/** Rows of a row group, counted from its start. `end` is exclusive. */
export interface RowSpan {
  readonly start: number;
  readonly end: number;
}

/**
 * Decodes the bytes of the plan's ranges, one chunk each, to columns of exactly the fields' types. They share no
 * memory with the chunks. Throws `DELTA_CORRUPT_TABLE` naming the file.
 */
export function decodeRowGroup(plan: ReadPlan, chunks: readonly Uint8Array[]): Batch {
  return decodeSpan(plan, chunks, { start: 0, end: plan.rowCount }, false);
}

/**
 * As `decodeRowGroup`, for some rows, whose columns may lie in the library's memory. `use` must copy what it keeps, and
 * must neither encode nor decode.
 */
export function borrowRows<Result>(
  plan: ReadPlan,
  chunks: readonly Uint8Array[],
  span: RowSpan,
  use: (batch: Batch) => Result,
): Result {
  return use(decodeSpan(plan, chunks, span, span.end - span.start <= plan.rowsPerCall));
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

function decodeSpan(plan: ReadPlan, chunks: readonly Uint8Array[], { start, end }: RowSpan, borrows: boolean): Batch {
  return reading(plan.fileName, () => {
    const length = end - start;
    const slices: Column[][] = [];
    if (plan.ranges.length === 0) slices.push(plan.columns.map(({ type }) => nullColumn(type, length)));
    else {
      const file = fileOf(plan, chunks);
      for (let offset = start; offset < end; offset += plan.rowsPerCall) {
        const limit = Math.min(plan.rowsPerCall, end - offset);
        const options = limit === plan.rowCount ? { batchSize: limit } : { batchSize: limit, offset, limit };
        slices.push(decodeRows(file, plan.columns, options, borrows));
      }
    }
    const joined = (index: number) => concatColumns(slices.map((slice) => slice[index]));
    return { length, columns: new Map(plan.names.map((name, index) => [name, joined(index)])) };
  });
}

function fileOf({ ranges, footer }: ReadPlan, chunks: readonly Uint8Array[]): Uint8Array {
  if (ranges.some(({ start, end }, index) => chunks[index].length !== end - start)) {
    throw new RangeError('it is shorter than its footer says');
  }
  const parts = [MAGIC, ...chunks, footer];
  const size = parts.reduce((total, part) => total + part.length, 0);
  return inPlace(size, (file) => {
    let end = 0;
    for (const part of parts) {
      file.set(part, end);
      end += part.length;
    }
  });
}

function decodeRows(
  file: Uint8Array,
  plans: readonly ColumnPlan[],
  options: { batchSize: number; offset?: number; limit?: number },
  borrows: boolean,
): Column[] {
  return withParquet((parquet, freeLater) => {
    const stream = parquet.readParquet(file, options).intoFFI();
    freeLater(stream);
    const address = stream.numArrays() === 1 ? stream.arrayAddr(0) : undefined;
    const rows = address === undefined ? undefined : new ExportedArray(parquet.wasmMemory().buffer, address, borrows);
    if (rows?.length !== options.batchSize) throw new RangeError('a row group has other rows than the footer counts');
    return childColumns(rows, plans, undefined);
  });
}

function childColumns(parent: ExportedArray, plans: readonly ColumnPlan[], nulls: Uint8Array | undefined): Column[] {
  let next = 0;
  return plans.map((plan) => {
    if (plan.shape === 'absent') return nullColumn(plan.type, parent.length);
    const child = parent.child(next++);
    if (child.length !== parent.length) throw new RangeError('its columns differ in length');
    return toColumn(child, plan, nulls);
  });
}

function toColumn(array: ExportedArray, plan: ColumnPlan, outerNulls?: Uint8Array): Column {
  const { type } = plan;
  const { length, offset } = array;
  if (plan.shape === 'absent') return nullColumn(type, length);
  if (plan.shape === 'variant')
    return unshred(toColumn(array, plan.parts, outerNulls) as StructColumn, plan.shredding, type);
  // A required field has no nulls of its own, only filler under its struct's, which must not be taken for values.
  const nulls = array.nulls() ?? outerNulls;
  if (plan.shape === 'struct')
    return { layout: 'struct', type, length, nulls, children: childColumns(array, plan.children, nulls) };
  if (plan.shape === 'list') {
    const offsets = array.offsets();
    const items = toColumn(array.child(0), plan.items);
    if (offsets[length] !== items.length) throw new RangeError('its lists and their items differ in length');
    return { layout: 'list', type, length, nulls, offsets, items };
  }
  if (plan.leaf.physical === 'BOOLEAN') return leafColumn({ length, nulls, bytes: array.booleans() }, plan);
  if (plan.leaf.physical === 'BYTES') {
    const offsets = array.offsets();
    return leafColumn({ length, nulls, offsets, bytes: array.bytes(2, 0, offsets[length]) }, plan);
  }
  const width = physicalWidth(plan.leaf);
  return leafColumn({ length, nulls, bytes: array.bytes(1, offset * width, (offset + length) * width) }, plan);
}
