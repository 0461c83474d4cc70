import { setImmediate } from 'node:timers/promises';
import {
  type Batch,
  batchByteLength,
  type Column,
  columnOf,
  concatBatches,
  rowsWhere,
  type StructColumn,
  structField,
  takeBatch,
} from '@deltawright/columnar';
import { type AddFile, physicalRowCount, type Snapshot } from '@deltawright/core';
import { type FileRows, groupRows } from '@deltawright/files';
import { type Bin, storedColumns, type WriteContext } from '@deltawright/rebase';
import { type Field, isNested, type StructType, showValue } from '@deltawright/schema';
import { invalidArgument } from '../check-options.ts';
import { pathNamed } from '../columns.ts';
import { liveBytes, pack } from './bins.ts';
import { rankerFor } from './ranks.ts';

const MAX_COLUMNS = 8;
/** The curve has at most this many bits, shared among the columns. */
const CURVE_BITS = 22;
const MAX_COLUMN_BITS = 14;
/** A partition larger than this is ordered in parts. */
const BIN_BYTES = 2 * 2 ** 30;
const BIN_ROWS = 2 ** 26;
/** Rows are gathered for this many bytes of output at a time. Each pass reads the bin again. */
const PASS_BYTES = 512 * 2 ** 20;
const WRITE_ROWS = 2 ** 16;

type Path = readonly Field[];

export function zOrderPaths({ schema, partitionFields }: Snapshot, names: readonly string[]): Path[] {
  if (names.length === 0 || names.length > MAX_COLUMNS)
    throw invalidArgument(`zOrderBy takes 1 to ${MAX_COLUMNS} columns.`);
  return names.map((name) => {
    const path = pathNamed(schema.fields, name, 'zOrderBy');
    if (partitionFields.includes(path[0])) {
      throw invalidArgument(
        `zOrderBy names the partition column ${showValue(name)}, which is the same throughout a file.`,
      );
    }
    const { type } = path[path.length - 1];
    if (isNested(type) || type.kind === 'variant') {
      throw invalidArgument(
        `zOrderBy names ${showValue(name)}, which has no statistics to skip by. Name a simple column or field.`,
      );
    }
    return path;
  });
}

export function zOrderBins(files: AddFile[]): AddFile[][] {
  return pack(files, 1, (file) => Math.max(liveBytes(file) / BIN_BYTES, (physicalRowCount(file) ?? 0) / BIN_ROWS));
}

/** Rewrites the files with their rows along a Z-order curve through the ranks of the columns' values. */
export async function zOrdered(
  context: WriteContext,
  snapshot: Snapshot,
  inputs: AddFile[],
  paths: readonly Path[],
  targetFileSize: number,
): Promise<Bin> {
  const read = (rows: readonly FileRows[], columns: readonly string[]) =>
    context.files.readRows(snapshot, rows, columns, context.request);
  const live: Required<FileRows>[] = [];
  for (const file of inputs) live.push({ file, positions: await context.files.livePositions(file, context.request) });
  const keys = await collect(read(live, [...new Set(paths.map(([{ name }]) => name))]));
  const order = await curveOrder(keys, paths);
  keys.length = 0;

  const columns = storedColumns(snapshot);
  const outputs = await context.writeFiles(
    snapshot,
    async (write) => {
      if (order.length === 0) return;
      const rowsPerPass = Math.ceil(PASS_BYTES / (await bytesPerRow(read(live, columns))));
      for (let start = 0; start < order.length; start += rowsPerPass) {
        const wanted = order.subarray(start, start + rowsPerPass);
        const { rows, places } = locate(live, wanted, order.length);
        const gathered = concatBatches(await collect(read(rows, columns)));
        for (let at = 0; at < wanted.length; at += WRITE_ROWS) {
          const tags = new Int32Array(wanted.subarray(at, at + WRITE_ROWS));
          await write(takeBatch(gathered, places.subarray(at, at + WRITE_ROWS)), tags);
          await setImmediate();
        }
      }
    },
    { dataChange: false, targetFileSize },
  );
  return { inputs, outputs };
}

async function collect(rows: AsyncIterable<{ batch: Batch }>): Promise<Batch[]> {
  const batches: Batch[] = [];
  for await (const { batch } of rows) batches.push(batch);
  return batches;
}

async function bytesPerRow(rows: AsyncIterable<{ batch: Batch }>): Promise<number> {
  for await (const { batch } of rows) return Math.max(1, batchByteLength(batch) / batch.length);
  return 1;
}

/** The row numbers in their new order. */
async function curveOrder(batches: readonly Batch[], paths: readonly Path[]): Promise<Uint32Array> {
  const rowCount = batches.reduce((total, { length }) => total + length, 0);
  const wantedBits = Math.ceil(Math.min(CURVE_BITS, Math.log2(rowCount + 1) + paths.length) / paths.length);
  const bits = Math.min(MAX_COLUMN_BITS, wantedBits);
  const cells = new Int32Array(rowCount);
  for (const [index, path] of paths.entries()) {
    const columns = batches.map((batch) => leafOf(batch, path));
    const rank = rankerFor(columns, 2 ** bits);
    const spread = Int32Array.from(
      { length: 2 ** bits },
      (_, value) => spreadBits(value, paths.length) << (paths.length - 1 - index),
    );
    let first = 0;
    for (const column of columns) {
      const ranks = rank(column);
      for (let row = 0; row < ranks.length; row++) cells[first + row] |= spread[ranks[row]];
      first += ranks.length;
      await setImmediate();
    }
  }
  return groupRows(cells, 2 ** (bits * paths.length)).order;
}

/** Moves bit `i` to bit `i * gap`. */
function spreadBits(value: number, gap: number): number {
  let spread = 0;
  for (let bit = 0; value >> bit > 0; bit++) spread |= ((value >> bit) & 1) << (bit * gap);
  return spread;
}

function leafOf(batch: Batch, [top, ...inner]: Path): Column {
  return inner.reduce(
    (column, field) =>
      structField(
        column as StructColumn,
        (column.type as StructType).fields.findIndex(({ name }) => name === field.name),
      ),
    columnOf(batch, top.name),
  );
}

/** The wanted row numbers as rows of files, and the place of each among those once they are read in order. */
function locate(live: readonly Required<FileRows>[], wanted: Uint32Array, rowCount: number) {
  const placeOf = new Int32Array(rowCount).fill(-1);
  for (const row of wanted) placeOf[row] = 0;
  let first = 0;
  let place = 0;
  const rows = live.map(({ file, positions }) => {
    const picked = rowsWhere(positions.length, (index) => placeOf[first + index] >= 0);
    for (const index of picked) placeOf[first + index] = place++;
    first += positions.length;
    return { file, positions: picked.map((index) => positions[index]) };
  });
  return { rows, places: wanted.map((row) => placeOf[row]) };
}
