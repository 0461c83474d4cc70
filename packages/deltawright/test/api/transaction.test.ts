import { describe, expect, test } from 'vitest';
import { sql } from '../../src/index.ts';
import { errorOf, newTable, range, rowsOf, storedFiles } from '../support.ts';
import { columnOf, counts, LAYOUTS, refused, settlesAlone, versionOf } from './helpers.ts';

const schema = { id: 'integer not null', p: 'integer', n: 'integer' };
const filled = (definition = {}) =>
  newTable(schema, { ...definition, rows: range(0, 4).map((id) => ({ id, p: id % 2, n: 10 })) });

describe.each(LAYOUTS)('$layout', ({ definition }) => {
  test('each step sees the earlier ones, nobody else does, and all commit as one version', async () => {
    const { table, store, open } = await filled(definition);
    const result = await table.transaction(async (tx) => {
      expect(counts(await tx.append([4, 5].map((id) => ({ id, p: 0, n: 0 }))))).toEqual([2, 0, 0]);
      await tx.update({ where: 'id >= 3', set: { n: sql`n + 1` } });
      await tx.upsert([{ id: 4, p: 1 }], { on: ['id'] });
      await tx
        .merge([{ id: 0 }], { on: ['id'] })
        .whenMatchedDelete()
        .execute();
      await tx.delete({ where: { id: 5 } });
      await tx.overwrite([{ id: 1, p: 1, n: 7 }], { where: { id: 1 } });
      expect(await columnOf(table, 'n')).toEqual([10, 10, 10, 10]);
      return rowsOf(tx as any);
    });
    expect(result).toMatchObject({ version: 2, committed: true, rowsInserted: 3, rowsUpdated: 4, rowsDeleted: 3 });
    expect(result.value?.map(Object.values).join(' ')).toBe('1,1,7 2,0,10 3,1,11 4,1,1');
    expect(await rowsOf(await open())).toEqual(result.value);
    const usedBefore = (await (await open({ version: 1 })).describe()).fileCount;
    const dataFiles = (await storedFiles(store)).filter((path) => path.endsWith('.parquet'));
    expect(dataFiles).toHaveLength(usedBefore + result.filesAdded);
  });

  test('runs again only if what it read has changed', async () => {
    const { table, open } = await filled(definition);
    const other = await open();
    const runsAgainst = async (id: number) => {
      let runs = 0;
      await table.transaction(async (tx) => {
        const [{ n }] = await tx.toArray({ where: { id: 0 } });
        if (runs++ === 0) await other.update({ where: { id }, set: { n: 20 } });
        await tx.append([{ id: 100 + id, n }]);
      });
      return runs;
    };
    expect([await runsAgainst(2), await runsAgainst(0)]).toEqual([1, 2]);
    expect((await rowsOf(table, { where: 'id >= 100' })).map(({ n }) => n)).toEqual([20, 10]);
  });
});

test('an error from the function reaches the caller, and nothing stays', async () => {
  const { table, store } = await filled();
  const files = await storedFiles(store);
  const failure = new Error('changed my mind');
  const work = table.transaction(async (tx) => {
    await tx.update({ where: { id: 1 }, set: { n: 0 } });
    throw failure;
  });
  expect(await errorOf(work)).toBe(failure);
  expect([await versionOf(table), await storedFiles(store)]).toEqual([1, files]);
});

test('a step that fails and is caught changes nothing, and the others commit', async () => {
  const { table } = await filled();
  await table.transaction(async (tx) => {
    await refused(tx.update({ where: 'true', set: { n: sql`n div (id - 3)` } }), 'DELTA_EVALUATION_FAILED');
    await tx.delete({ where: { id: 0 } });
  });
  expect(await columnOf(table, 'n')).toEqual([10, 10, 10]);
});

test('one that only reads makes no version, and a duplicate does not run', async () => {
  const { table } = await filled();
  const count = async (tx: any) => (await tx.toArray()).length;
  expect(await table.transaction(count)).toMatchObject({ version: 1, skipped: 'no-change', value: 4 });
  await table.transaction(count, { idempotencyKey: 'k' });
  const repeat = await table.transaction(() => expect.unreachable(), { idempotencyKey: 'k' });
  expect(repeat).toMatchObject({ skipped: 'duplicate' });
  expect(repeat).not.toHaveProperty('value');
});

test('an append is blind only if nothing was read', async () => {
  const { table } = await filled();
  await table.transaction((tx) => tx.append([{ id: 8 }]));
  await table.transaction(async (tx) => tx.append(await tx.toArray({ limit: 1 })));
  expect((await table.history({ limit: 2 })).map(({ isBlindAppend }) => isBlindAppend)).toEqual([false, true]);
});

test('steps that are not awaited still commit, and later ones are refused', async () => {
  const { table } = await filled();
  const { value: ended } = await table.transaction((tx) => {
    tx.delete({ where: 'id > 0' });
    return tx;
  });
  await refused(ended!.append([{ id: 9 }]), 'DELTA_CLOSED', 'transaction');
  expect(await columnOf(table, 'id')).toEqual([0]);
});

test('a write through the outer handle is an error inside the function, and waits its turn outside', async () => {
  const { table } = await filled();
  const inside = table.transaction(async (tx) => {
    for (const call of [() => table.append([{ id: 9 }]), () => table.transaction(() => {}), () => table.close()]) {
      await refused(call(), 'DELTA_INVALID_ARGUMENT', 'Inside transaction()');
    }
    await tx.delete({ where: 'true' });
  });
  await Promise.all([inside, table.append([{ id: 5 }])]);
  expect(await columnOf(table, 'id')).toEqual([5]);
});

test('a commit option on a step is refused with the place for it', async () => {
  const { table } = await filled();
  const work = table.transaction((tx) => tx.append([{ id: 9 }], { idempotencyKey: 'k' } as any));
  await refused(work, 'DELTA_INVALID_ARGUMENT', 'idempotencyKey', 'transaction(');
});

test('an iterator from outside the function is refused on a second run, not found empty', async () => {
  const { table, open } = await filled();
  const rows = [{ id: 9 }].values();
  const work = table.transaction(async (tx) => {
    await tx.toArray();
    await (await open()).delete({ where: { id: 0 } });
    await tx.append(rows);
  });
  await refused(work, 'DELTA_INVALID_ARGUMENT', 'already consumed');
});

test("a step may take the transaction's own rows as its source", async () => {
  const { table } = await filled();
  const work = table.transaction(async (tx) => {
    await tx.overwrite(tx.rows({ where: 'id < 2' }));
    await tx.append(tx.batches());
  });
  expect(await settlesAlone(work)).toBe(true);
  expect(await columnOf(table, 'id')).toEqual([0, 0, 1, 1]);
});
