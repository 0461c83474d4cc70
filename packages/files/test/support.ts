import { createCipheriv } from 'node:crypto';
import source from 'worker:source';
import {
  type Batch,
  columnFromValues,
  columnOf,
  columnValues,
  readParquetFile,
  writeParquetFile,
} from '@deltawright/columnar';
import { type AddFile, defineTable, partitionValuesOf, Snapshot, toStorePath, withVector } from '@deltawright/core';
import { bindCondition } from '@deltawright/expression';
import { TableFiles, WorkerPool } from '@deltawright/files';
import { type DeltaType, entryType, type Field, parseSchema, systemRuntime, type Value } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { FaultStore } from '@deltawright/testing';
import fc from 'fast-check';

export type Row = Record<string, Value>;

export const SEED = 20_240_309;

export function newPool(options: { size?: number; idleMs?: number } = {}) {
  return new WorkerPool({ source, size: 2, ...options });
}

/** A pool that claims every job, however small, so that small inputs cross to a worker too. */
export function eagerPool() {
  const pool = newPool();
  return Object.assign(pool, { isWorthSending: () => true, warmUp: () => true });
}

export function countingRuntime() {
  let count = 0;
  return {
    ...systemRuntime,
    now: () => 1_700_000_000_000,
    uuid: () => `00000000-0000-4000-8000-${String(++count).padStart(12, '0')}`,
  };
}

export function batchOf(fields: readonly Field[], rows: readonly Row[]): Batch {
  const columnFor = ({ name, type }: Field) =>
    columnFromValues(
      type,
      rows.map((row) => row[name] ?? null),
    );
  return { length: rows.length, columns: new Map(fields.map((field) => [field.name, columnFor(field)])) };
}

export function rowsOf(batch: Batch): Row[] {
  const columns = [...batch.columns].map(([name, column]) => [name, columnValues(column)] as const);
  return Array.from({ length: batch.length }, (_, row) =>
    Object.fromEntries(columns.map(([name, values]) => [name, values[row]])),
  );
}

export function valuesOf(batches: readonly Batch[], name: string): Value[] {
  return batches.flatMap((batch) => columnValues(columnOf(batch, name)));
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export function range<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function snapshotOf(spec: Record<string, string>, partitionBy: string[] = [], properties = {}) {
  const { actions } = defineTable({
    schema: parseSchema(spec),
    partitionBy,
    properties,
    id: 'table',
    uuid: countingRuntime().uuid,
    nowMs: 0,
  });
  return Snapshot.fromActions(0, actions);
}

/** A table's files on a store that logs requests. */
export class Fixture {
  readonly runtime = countingRuntime();
  readonly memory = new MemoryStore();
  readonly store = new FaultStore(this.memory);
  readonly snapshot: Snapshot;
  readonly pool?: WorkerPool;
  files: TableFiles;

  constructor(
    spec: Record<string, string>,
    { partitionBy = [] as string[], pool = undefined as WorkerPool | undefined, properties = {} } = {},
  ) {
    this.snapshot = snapshotOf(spec, partitionBy, properties);
    this.pool = pool;
    this.files = this.reopen();
  }

  /** Forgets what is cached and logged. */
  reopen(): TableFiles {
    this.store.requests.length = 0;
    this.files = new TableFiles({ store: this.store, runtime: this.runtime, pool: this.pool });
    return this.files;
  }

  batch(rows: readonly Row[]): Batch {
    return batchOf(this.snapshot.schema.fields, rows);
  }

  where(text: string) {
    return bindCondition(text, { t: this.snapshot.schema.fields, nowMs: 0 });
  }

  async write(rows: readonly Row[] | Batch): Promise<AddFile[]> {
    const writer = this.files.writer(this.snapshot);
    await writer.write('columns' in rows ? rows : this.batch(rows));
    return (await writer.finish()).map(({ file }) => file);
  }

  /** A file as another engine might leave it: these row groups, and no statistics in the log. */
  async put(
    groups: readonly (readonly Row[])[],
    partitionValues = {},
    fields = this.snapshot.dataFields,
  ): Promise<AddFile> {
    const bytes = writeParquetFile(
      fields,
      groups.map((rows) => batchOf(fields, rows)),
    );
    const path = `${this.runtime.uuid()}.parquet`;
    await this.memory.put(path, bytes);
    return { path, partitionValues, size: bytes.length, modificationTime: 0, dataChange: true };
  }

  async deleteRows(file: AddFile, positions: readonly number[]): Promise<AddFile> {
    const { vectors } = await this.files.writeVectors([Uint32Array.from(positions)]);
    return withVector(file, vectors[0], await this.files.rowCount(file), true);
  }

  /** Reads a file without the code under test. */
  async stored(file: AddFile): Promise<Row[]> {
    const bytes = await this.memory.get(toStorePath(file.path, this.memory.url));
    const values = partitionValuesOf(file, this.snapshot);
    const partition = Object.fromEntries(this.snapshot.partitionFields.map(({ name }, index) => [name, values[index]]));
    const batches = [...readParquetFile(bytes, file.path, this.snapshot.dataFields)];
    return batches.flatMap(rowsOf).map((row) => ({ ...row, ...partition }));
  }

  async objects(): Promise<string[]> {
    return (await collect(this.memory.list(''))).map(({ path }) => path);
  }
}

const LEAVES = 'boolean byte short integer long float double string binary date timestamp timestamp_ntz'.split(' ');

export const anyType: fc.Arbitrary<DeltaType> = fc
  .letrec<{ type: string }>((tie) => ({
    type: fc.oneof(
      { maxDepth: 2, withCrossShrink: true },
      { weight: 5, arbitrary: fc.constantFrom(...LEAVES, 'decimal(38,2)') },
      tie('type').map((element) => `array<${element}>`),
      tie('type').map((value) => `map<string, ${value}>`),
      fc.tuple(tie('type'), tie('type')).map(([a, b]) => `struct<a: ${a}, b: ${b}>`),
    ),
  }))
  .type.map((text) => parseSchema({ value: text }).fields[0].type);

/** Few distinct values, chosen to differ only where a careless comparison would not look. */
export function fewValuesOf(type: DeltaType, nullable = true): fc.Arbitrary<Value> {
  const present = presentValuesOf(type);
  return nullable ? fc.option(present, { freq: 4 }) : present;
}

function presentValuesOf(type: DeltaType): fc.Arbitrary<Value> {
  switch (type.kind) {
    case 'boolean':
      return fc.boolean();
    case 'byte':
    case 'short':
      return fc.constantFrom(0, 1, -1, -128);
    case 'integer':
    case 'date':
      return fc.constantFrom(0, 1, -1, 4096, 65_536);
    case 'float':
    case 'double':
      return fc.constantFrom(0, -0, Number.NaN, 1.5, -1.5, Infinity);
    case 'decimal':
      return fc.constantFrom(0n, 1n, -1n, 2n ** 32n, 2n ** 64n, 2n ** 96n, 2n ** 64n - 1n);
    case 'string':
      return fc.constantFrom('', 'a', 'a\0', 'abcd', 'abcde', 'abcdf', '\uff5e', '\u{1f33c}');
    case 'binary':
      return fc.constantFrom<number[]>([], [0], [0, 0], [255, 0, 0, 0, 1]).map((bytes) => Uint8Array.from(bytes));
    case 'array':
      return fc.array(fewValuesOf(type.element), { maxLength: 2 });
    case 'map':
      return fc.array(presentValuesOf(entryType(type)), { maxLength: 1 });
    case 'struct':
      return fc.tuple(...type.fields.map((each) => fewValuesOf(each.type, each.nullable)));
    default:
      return fc.constantFrom(0n, 1n, -1n, 2n ** 32n, 2n ** 32n - 1n, 2n ** 53n + 1n, 2n ** 53n);
  }
}

/** The same bytes every time, which no codec can shrink. */
export function noise(length: number): Uint8Array {
  return createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));
}
