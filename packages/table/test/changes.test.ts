import { columnFromValues, columnValues, writeParquetFile } from '@deltawright/columnar';
import { type Action, type AddFile, formatSchemaString, removalOf, type Snapshot, withVector } from '@deltawright/core';
import { toCdc } from '@deltawright/files';
import { type Field, parseSchema, struct, systemRuntime, type Value } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { describe, expect, it } from 'vitest';
import { type ChangesOptions, scanChanges } from '../src/changes.ts';
import { Handle } from '../src/handle.ts';

const START_MS = Date.UTC(2025, 0, 1);
const FEED = { 'delta.enableChangeDataFeed': 'true' };
const fieldsOf = (spec: Record<string, string>) => [...parseSchema(spec).fields];
const COLUMNS = fieldsOf({ id: 'integer', part: 'string' });

const remove = (file: AddFile, dataChange = true) => ({ remove: removalOf(file, { nowMs: 0, dataChange }) });
const batchOf = (fields: Field[], rows: Value[][]) => ({
  length: rows.length,
  columns: new Map(
    fields.map(({ name, type }, index) => [
      name,
      columnFromValues(
        type,
        rows.map((row) => row[index]),
      ),
    ]),
  ),
});

function metadata(fields = COLUMNS, configuration: Record<string, string> = FEED, partitionColumns = ['part']): Action {
  const format = { provider: 'parquet', options: {} };
  return {
    metaData: {
      id: 'table',
      format,
      schemaString: formatSchemaString(struct(fields)),
      partitionColumns,
      configuration,
    },
  };
}

/** A table whose commits are spelt out, a second apart. */
class History {
  nowMs = START_MS;
  readonly runtime = { ...systemRuntime, now: () => this.nowMs };
  readonly store = new MemoryStore({ runtime: this.runtime });
  readonly handle = new Handle(this);
  snapshot!: Snapshot;

  static async start(first = metadata(), moreFeatures: string[] = []): Promise<History> {
    const history = new History();
    const readerFeatures = ['deletionVectors', 'columnMapping'];
    const writerFeatures = [...readerFeatures, 'changeDataFeed', ...moreFeatures];
    await history.commit(
      { protocol: { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures } },
      first,
    );
    return history;
  }

  async commit(...actions: Action[]): Promise<void> {
    this.snapshot = (await this.handle.log.commit(this.snapshot, actions)).snapshot;
    this.nowMs += 1000;
  }

  async write(rows: Value[][], changeData = false): Promise<AddFile> {
    const writer = this.handle.files.writer(this.snapshot, { changeData });
    const extra = changeData ? fieldsOf({ _change_type: 'string' }) : [];
    await writer.write(batchOf([...this.snapshot.schema.fields, ...extra], rows));
    return (await writer.finish())[0].file;
  }

  async append(...ids: number[]): Promise<AddFile> {
    const add = await this.write(ids.map((id) => [id, 'p']));
    await this.commit({ add });
    return add;
  }

  async without(file: AddFile, ...positions: number[]): Promise<AddFile> {
    const { vectors } = await this.handle.files.writeVectors([Uint32Array.from(positions)]);
    return withVector(file, vectors[0], await this.handle.files.rowCount(file), true);
  }

  /** Each change as text, without its time, by a handle that has cached nothing. */
  async changes(options: ChangesOptions): Promise<string[]> {
    return (await this.rows(options)).map((row) => row.slice(0, -1).map(String).join(' '));
  }

  async rows(options: ChangesOptions, handle = new Handle(this)): Promise<Value[][]> {
    const rows: Value[][] = [];
    for await (const { length, columns } of (await scanChanges(handle, options)).batches) {
      const values = [...columns.values()].map(columnValues);
      for (let row = 0; row < length; row++) rows.push(values.map((column) => column[row]));
    }
    return rows;
  }
}

describe('the changes of a commit', () => {
  it('are its removed rows, then its added ones, with its version and time', async () => {
    const history = await History.start();
    const old = await history.append(1);
    await history.commit({ add: await history.write([[2, 'q']]) }, remove(old));
    const micros = (version: number) => BigInt(START_MS + 1000 * version) * 1000n;
    expect(await history.rows({ startVersion: 0 })).toEqual([
      [1, 'p', 'insert', 1n, micros(1)],
      [1, 'p', 'delete', 2n, micros(2)],
      [2, 'q', 'insert', 2n, micros(2)],
    ]);
  });

  it('take the time inside it, where it has one', async () => {
    const history = await History.start(metadata(COLUMNS, { ...FEED, 'delta.enableInCommitTimestamps': 'true' }), [
      'inCommitTimestamp',
    ]);
    history.nowMs -= 60_000;
    await history.append(1);
    const path = `_delta_log/${'1'.padStart(20, '0')}.json`;
    history.nowMs += 3_600_000;
    await history.store.put(path, await history.store.get(path));
    expect((await history.rows({ startVersion: 1 }))[0].at(-1)).toBe(BigInt(START_MS + 1) * 1000n);
  });

  it('are the difference of two vectors, either way', async () => {
    const history = await History.start();
    const whole = await history.append(10, 11, 12, 13);
    const [one, two, other] = [
      await history.without(whole, 1),
      await history.without(whole, 1, 2),
      await history.without(whole, 0, 2),
    ];
    await history.commit(remove(whole), { add: one });
    await history.commit(remove(one), { add: two });
    await history.commit(remove(two), { add: other });
    await history.commit(remove(other));
    await history.commit({ add: two });
    expect(await history.changes({ startVersion: 2, columns: ['id'] })).toEqual([
      ...['11 delete 2', '12 delete 3', '10 delete 4', '11 insert 4'],
      ...['11 delete 5', '13 delete 5', '10 insert 6', '13 insert 6'],
    ]);
  });

  it('come from its change files alone, if it has any', async () => {
    const history = await History.start();
    const old = await history.append(1, 2);
    const cdc = toCdc(
      await history.write(
        [
          [2, 'p', 'update_preimage'],
          [3, 'p', 'update_postimage'],
        ],
        true,
      ),
    );
    await history.commit(
      remove(old),
      {
        add: await history.write([
          [1, 'p'],
          [3, 'p'],
        ]),
      },
      { cdc },
    );
    expect(await history.changes({ startVersion: 2 })).toEqual(['2 p update_preimage 2', '3 p update_postimage 2']);
  });

  it('are none for a compaction, or for a MERGE that counts no changed row', async () => {
    const history = await History.start();
    const first = await history.append(1);
    const second = { ...(await history.write([[1, 'p']])), dataChange: false };
    await history.commit(remove(first, false), { add: second });
    const operationMetrics = { numTargetRowsInserted: '0', numTargetRowsUpdated: '0', numTargetRowsDeleted: '0' };
    await history.commit({ commitInfo: { operation: 'MERGE', operationMetrics } }, remove(second), {
      add: await history.write([[1, 'p']]),
    });
    expect(await history.changes({ startVersion: 2 })).toEqual([]);
  });

  it('ignore a _change_type in a data file, and find the partition that a bare remove leaves out', async () => {
    const history = await History.start();
    const fields = fieldsOf({ id: 'integer', _change_type: 'string' });
    const bytes = writeParquetFile(fields, [batchOf(fields, [[1, 'update_postimage']])]);
    await history.store.put('f', bytes);
    await history.commit({
      add: { path: 'f', partitionValues: { part: 'z' }, size: bytes.length, modificationTime: 0, dataChange: true },
    });
    await history.commit({ remove: { path: 'f', dataChange: true } });
    expect(await history.changes({ startVersion: 1 })).toEqual(['1 z insert 1', '1 z delete 2']);
  });

  it('fail, naming the file, once it has been vacuumed', async () => {
    const history = await History.start();
    const { path } = await history.append(1);
    await history.store.delete([path]);
    await expect(history.changes({ startVersion: 0 })).rejects.toThrow(path);
  });
});

describe('the range', () => {
  const at = (ms: number) => new Date(START_MS + ms);
  async function threeAppends() {
    const history = await History.start();
    for (const id of [1, 2, 3]) await history.append(id);
    return history;
  }

  it.each<[ChangesOptions, number[]]>([
    [{ startVersion: 2 }, [2, 3]],
    [{ startVersion: 1, endVersion: 1 }, [1]],
    [{ startVersion: 3, endVersion: 99 }, [3]],
    [{ startTimestamp: at(-5000), endTimestamp: at(2000) }, [1, 2]],
    [{ startTimestamp: at(2000), endTimestamp: at(9000) }, [2, 3]],
    [{ startTimestamp: '2025-01-01T00:00:02.000001Z' }, [3]],
    [{ startVersion: 0, endTimestamp: at(1999) }, [1]],
    [{ startTimestamp: at(1100), endTimestamp: at(1900) }, []],
  ])('%j holds versions %j', async (options, ids) => {
    expect((await (await threeAppends()).rows(options)).map(([id]) => id)).toEqual(ids);
  });

  it.each<[ChangesOptions, RegExp]>([
    [{}, /give startVersion or startTimestamp/],
    [{ startVersion: 0, startTimestamp: at(0) }, /not both/],
    [{ startVersion: 0, endVersion: 1, endTimestamp: at(0) }, /not both/],
    [{ startVersion: -1 }, /whole number/],
    [{ startVersion: 4 }, /after the latest version .* which is 3/],
    [{ startTimestamp: at(3001) }, /after the latest version/],
    [{ startVersion: 2, endVersion: 1 }, /before they start/],
    [{ startTimestamp: at(1900), endTimestamp: at(1100) }, /before they start/],
    [{ startVersion: 0, columns: ['idd'] }, /no column 'idd'/],
  ])('%j is refused', async (options, message) => {
    await expect((await threeAppends()).rows(options)).rejects.toThrow(message);
  });

  it('ends at the version that a handle is pinned to', async () => {
    const history = await threeAppends();
    history.handle.pinned = await history.handle.log.at({ version: 2 });
    expect((await history.rows({ startVersion: 0 }, history.handle)).map(([id]) => id)).toEqual([1, 2]);
  });

  it('is refused before any row if the feed was off in part of it', async () => {
    const history = await History.start(metadata(COLUMNS, {}));
    await history.commit(metadata());
    await history.append(1);
    await history.commit(metadata(COLUMNS, {}));
    await expect(scanChanges(history.handle, { startVersion: 0 })).rejects.toThrow(/off in version 0.*on in version 1/);
    await expect(scanChanges(history.handle, { startVersion: 1 })).rejects.toThrow(/off in version 3/);
    expect(await history.changes({ startVersion: 1, endVersion: 2 })).toEqual(['1 p insert 2']);
  });
});

describe('a change of schema', () => {
  const MAPPED = { ...FEED, 'delta.columnMapping.mode': 'name' };
  const mapped = (each: Field, id: number): Field => {
    return { ...each, metadata: { 'delta.columnMapping.id': id, 'delta.columnMapping.physicalName': `col-${id}` } };
  };
  const [id, part] = COLUMNS.map(mapped);

  it('may add a column, which is null in earlier changes', async () => {
    const history = await History.start(metadata([id, part], MAPPED));
    await history.append(1);
    await history.commit(metadata([id, part, mapped(fieldsOf({ more: 'string' })[0], 2)], MAPPED));
    await history.commit({ cdc: toCdc(await history.write([[2, 'p', 'x', 'insert']], true)) });
    expect(await history.changes({ startVersion: 0 })).toEqual(['1 p null insert 1', '2 p x insert 3']);
    expect(await history.changes({ startVersion: 0, endVersion: 1 })).toEqual(['1 p insert 1']);
  });

  it.each<[string, Field[], string[]?]>([
    ['id was dropped or renamed', [{ ...id, name: 'key' }, part]],
    ['id was dropped or renamed', [mapped(id, 2), part]],
    ['id went from integer to long', [{ ...id, type: { kind: 'long' } }, part]],
    ['id became not null', [{ ...id, nullable: false }, part]],
    ['it is partitioned by other columns', [id, part], []],
  ])('splits the feed in two if %s', async (problem, fields, partitionBy = ['part']) => {
    const history = await History.start(metadata([id, part], MAPPED));
    await history.append(1);
    await history.commit(metadata(fields, MAPPED, partitionBy));
    await history.commit({ add: await history.write([[fields[0].type.kind === 'long' ? 2n : 2, 'p']]) });
    await expect(scanChanges(history.handle, { startVersion: 1 })).rejects.toThrow(
      `Version 2 changed the table's schema: ${problem}`,
    );
    expect(await history.changes({ startVersion: 1, endVersion: 1 })).toEqual(['1 p insert 1']);
    expect(await history.changes({ startVersion: 2 })).toEqual(['2 p insert 3']);
  });

  it('is found inside structs and lists', async () => {
    const history = await History.start(metadata(fieldsOf({ part: 'string', s: 'array<struct<x: long, y: long>>' })));
    await history.commit(metadata(fieldsOf({ part: 'string', s: 'array<struct<x: long>>' })));
    await expect(history.rows({ startVersion: 0 })).rejects.toThrow('s.element.y was dropped or renamed');
  });

  it('is refused at the start too, if that commit removes rows which no longer fit', async () => {
    const history = await History.start();
    await history.commit(remove(await history.append(1)), metadata(fieldsOf({ id: 'string', part: 'string' })));
    await expect(history.rows({ startVersion: 2 })).rejects.toThrow(/integer to string.*Start after it/);
  });
});
