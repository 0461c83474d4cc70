import { setImmediate } from 'node:timers/promises';
import {
  type Batch,
  batchByteLength,
  type Column,
  columnOf,
  concatBatches,
  type StructColumn,
  sliceBatch,
  structField,
  takeBatch,
} from '@deltawright/columnar';
import { type AddFile, physicalRowCount, type Snapshot } from '@deltawright/core';
import { groupRows, groupStarts, rowsPerGroup } from '@deltawright/files';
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
/** Row groups that end by size do not end with a stretch. With several to each, that blurs little. */
const STRETCHES_PER_GROUP = 4;
const SPARE_BITS = 2;
/** Small batches are joined, so that the pieces dealt from each are about this long. */
const PIECE_ROWS = 512;
const MAX_JOINED_ROWS = 2 ** 16;
const MAX_JOINED_BYTES = 32 * 2 ** 20;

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

/**
 * Rewrites the files with their rows along a Z-order curve through the ranks of the columns' values. Statistics tell
 * nothing finer than a row group, so the curve is cut into stretches, and rows keep their order within each. Dealing
 * rows out so is many times faster than sorting them.
 */
export async function zOrdered(
  context: WriteContext,
  snapshot: Snapshot,
  inputs: AddFile[],
  paths: readonly Path[],
  targetFileSize: number,
): Promise<Bin> {
  const files = inputs.map((file) => ({ file }));
  const read = (columns: readonly string[], rows = files) =>
    context.files.readRows(snapshot, rows, columns, context.request);
  const columns = storedColumns(snapshot);
  const outputs = await context.writeFiles(
    snapshot,
    async (write) => {
      const rowBytes = await bytesPerRow(read(columns, files.filter(({ file }) => liveBytes(file) > 0).slice(0, 1)));
      const groupSize = rowsPerGroup(rowBytes, targetFileSize);
      const endsByCount = groupSize === rowsPerGroup(2 * rowBytes, targetFileSize);
      const stretchRows = endsByCount ? groupSize : Math.ceil(groupSize / STRETCHES_PER_GROUP);
      const keys = await collect(read([...new Set(paths.map(([{ name }]) => name))]));
      const stretches = await stretchOfEach(keys.splice(0), paths, stretchRows);
      const count = Math.ceil(stretches.length / stretchRows);
      const perPass = Math.ceil(PASS_BYTES / rowBytes / stretchRows);
      for (let first = 0; first < count; first += perPass) {
        const dealt = await deal(read(columns), stretches, first, Math.min(perPass, count - first));
        for (const pieces of dealt) for (const { batch, tags } of pieces.splice(0)) await write(batch, tags);
      }
    },
    { dataChange: false, targetFileSize },
  );
  return { inputs, outputs };
}

type Batches = AsyncIterable<{ readonly batch: Batch }>;

/** For each of `count` stretches from `first` on, its rows, tagged with their numbers. */
async function deal(rows: Batches, stretches: Int32Array, first: number, count: number) {
  const dealt = Array.from({ length: count }, (): { batch: Batch; tags: Int32Array }[] => []);
  let firstRow = 0;
  for await (const batch of joined(rows, Math.min(count * PIECE_ROWS, MAX_JOINED_ROWS))) {
    const groups = new Int32Array(batch.length);
    for (let row = 0; row < groups.length; row++) {
      const group = stretches[firstRow + row] - first;
      groups[row] = group >= 0 && group < count ? group : count;
    }
    const { order, starts } = groupRows(groups, count + 1);
    const taken = takeBatch(batch, order.subarray(0, starts[count]));
    const tags = new Int32Array(taken.length);
    for (let i = 0; i < tags.length; i++) tags[i] = firstRow + order[i];
    for (const [index, pieces] of dealt.entries()) {
      const [start, end] = [starts[index], starts[index + 1]];
      if (end > start) pieces.push({ batch: sliceBatch(taken, start, end), tags: tags.subarray(start, end) });
    }
    firstRow += batch.length;
    await setImmediate();
  }
  return dealt;
}

async function* joined(rows: Batches, leastRows: number): AsyncGenerator<Batch> {
  const held: Batch[] = [];
  let length = 0;
  let bytes = 0;
  for await (const { batch } of rows) {
    held.push(batch);
    length += batch.length;
    bytes += batchByteLength(batch);
    if (length < leastRows && bytes < MAX_JOINED_BYTES) continue;
    yield concatBatches(held.splice(0));
    length = bytes = 0;
  }
  if (length > 0) yield concatBatches(held);
}

async function collect(rows: Batches): Promise<Batch[]> {
  const batches: Batch[] = [];
  for await (const { batch } of rows) batches.push(batch);
  return batches;
}

async function bytesPerRow(rows: Batches): Promise<number> {
  for await (const { batch } of rows) return Math.max(1, batchByteLength(batch) / batch.length);
  return 1;
}

/** For each row, the stretch of the curve that it falls in. Each but the last holds `stretchRows`. */
async function stretchOfEach(batches: Batch[], paths: readonly Path[], stretchRows: number): Promise<Int32Array> {
  const rowCount = batches.reduce((total, { length }) => total + length, 0);
  if (rowCount <= stretchRows) return new Int32Array(rowCount);
  // Even where the columns rise together, and so fill only the diagonal, there are several cells to a stretch.
  const wantedBits = Math.ceil(Math.log2(rowCount / stretchRows)) + SPARE_BITS;
  const bits = Math.min(wantedBits, MAX_COLUMN_BITS, Math.ceil(CURVE_BITS / paths.length));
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
      addRanks(cells.subarray(first), rank(column), spread);
      first += column.length;
      await setImmediate();
    }
  }
  return cutIntoStretches(cells, 2 ** (bits * paths.length), stretchRows);
}

function addRanks(cells: Int32Array, ranks: Uint16Array, spread: Int32Array): void {
  for (let row = 0; row < ranks.length; row++) cells[row] |= spread[ranks[row]];
}

/** Replaces each row's cell with its stretch. */
function cutIntoStretches(cells: Int32Array, cellCount: number, stretchRows: number): Int32Array {
  const next = groupStarts(cells, cellCount);
  for (let row = 0; row < cells.length; row++) cells[row] = next[cells[row]]++ / stretchRows;
  return cells;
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
