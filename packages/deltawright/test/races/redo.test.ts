import { describe, expect, test } from 'vitest';
import { sql } from '../../src/index.ts';
import { actionsOf, range, storedFiles } from '../support.ts';
import { beatWith, contested, counters, LAYOUTS, ON_ID, recorder, show } from './rivals.ts';

const add = (table: any, rows: object[], options = {}) =>
  table
    .merge(rows, { on: 't.id = s.id', ...options })
    .whenMatchedUpdate({ set: { n: sql`t.n + s.n` } })
    .whenNotMatchedInsertAll()
    .execute();

test.each([
  ['MERGE', (table, onEvent) => add(table, counters(range(0, 1_000), 1), { onEvent })],
  ['UPDATE', (table, onEvent) => table.update({ where: 'id < 1000', set: { n: sql`n + 1` }, onEvent })],
])('each round of a large %s uploads only the rows that were hit', async (_, write) => {
  const { table, store, open } = await contested([range(0, 2_000)]);
  const hits = [[5], [5, 6, 1_500], [1_600], [7]];
  beatWith(
    store,
    hits.map((ids) => () => add(table, counters(ids, 10))),
  );
  const { events, onEvent } = recorder();
  const result = await write(await open(), onEvent);

  expect(result).toMatchObject({ attempts: 5, rowsUpdated: 1_000, rowsInserted: 0, rowsRedone: 4 });
  const valuesOf = (type: string, name: string) =>
    events.filter((each) => each.type === type).map((each) => each[name]);
  expect(valuesOf('rebased', 'rowsRedone')).toEqual([1, 2, 0, 1]);
  expect(valuesOf('progress', 'rowsWritten')).toEqual([1_000, 1_001, 1_003, 1_004]);
  const expected = (id: number) => (id < 1_000 ? 1 : 0) + 10 * hits.flat().filter((hit) => hit === id).length;
  expect(await show(table)).toBe(
    range(0, 2_000)
      .map((id) => `${id}:${expected(id)}`)
      .join(' '),
  );
});

describe.each(LAYOUTS)('%s', (_, layout) => {
  test('a key goes from inserted to updated and back, and no upload is left behind', async () => {
    const { table, store, open } = await contested([[1, 2]], layout);
    beatWith(store, [
      () => add(table, counters([9], 10)),
      () => table.optimize(),
      () => add(table, counters([1], 10)),
      () => table.delete({ where: { id: 9 } }),
    ]);
    const result = await add(await open(), counters([1, 8, 9], 1));
    expect(result).toMatchObject({ attempts: 5, rowsInserted: 2, rowsUpdated: 1, rowsRedone: 3 });
    expect(await show(table)).toBe('1:11 2:0 8:1 9:1');

    const actions = (await Promise.all(range(1, result.version + 1).map((each) => actionsOf(store, each)))).flat();
    const named = actions.flatMap(({ add }) => [add?.path, add?.deletionVector?.pathOrInlineDv]).filter(Boolean);
    expect(await storedFiles(store)).toHaveLength(new Set(named).size);
  });

  test('an update of the key is withdrawn by the old key', async () => {
    const { table, stale } = await contested(undefined, layout);
    await table.update({ where: { id: 1 }, set: { n: 5 } });
    const merge = stale.merge([{ id: 1 }, { id: 2 }], ON_ID).whenMatchedUpdate({ set: { id: sql`t.id + 1` } });
    expect(await merge.execute()).toMatchObject({ rowsUpdated: 2, rowsRedone: 1 });
    expect(await show(table)).toBe('2:5 3:0 3:0 4:0');
  });

  test('a row that no clause changed is decided again', async () => {
    const { table, stale } = await contested(undefined, layout);
    await table.update({ where: { id: 1 }, set: { n: 5 } });
    await stale
      .merge(counters([1, 2]), ON_ID)
      .whenMatchedDelete({ where: 't.n > 0' })
      .execute();
    expect(await show(table)).toBe('2:0 3:0 4:0');
  });

  test('by-source clauses see arrived rows, and forget rows that left', async () => {
    const { table, stale } = await contested(undefined, layout);
    await add(table, counters([2, 9], 10));
    await table.delete({ where: { id: 3 } });
    await stale
      .merge(counters([1, 2], 7), { on: 't.id = s.id AND t.n < 10' })
      .whenMatchedUpdateAll()
      .whenNotMatchedBySourceUpdate({ set: { n: sql`t.n + 1` } })
      .execute();
    expect(await show(table)).toBe('1:7 2:11 4:1 9:11');
  });

  test('latestBy yields to a newer row that arrived', async () => {
    const { table, stale } = await contested([[1, 2]], layout);
    await table.upsert(counters([1], 9), ON_ID);
    expect(await stale.upsert(counters([1, 2], 5), { ...ON_ID, latestBy: ['n'] })).toMatchObject({ rowsUpdated: 1 });
    expect(await show(table)).toBe('1:9 2:5');
  });

  test('a write whose rows are all gone makes no version', async () => {
    const { table, stale } = await contested(undefined, layout);
    await table.delete({ where: { id: 1 } });
    const result = await stale.update({ where: { id: 1 }, set: { n: 1 } });
    expect(result).toMatchObject({ committed: false, skipped: 'no-change', version: 2 });
    expect(await show(table)).toBe('2:0 3:0 4:0');
  });

  test('a MERGE without equality keys runs again whole', async () => {
    const { table, stale } = await contested(undefined, layout);
    await table.update({ where: { id: 1 }, set: { id: 9 } });
    const { onEvent, count } = recorder();
    await stale
      .merge([{ id: 3, n: 1 }], { on: 't.id > s.id', onEvent })
      .whenMatchedUpdate({ set: { n: sql`s.n` } })
      .execute();
    expect([count('run-again'), await show(table)]).toEqual([1, '2:0 3:0 4:1 9:1']);
  });

  test("a transaction's function runs again only when what it read has changed", async () => {
    const { table, store, open } = await contested([[1], [2]], layout);
    beatWith(
      store,
      [2, 1].map((id) => () => add(table, counters([id], 10))),
    );
    const seen: number[] = [];
    await (await open()).transaction(async (tx) => {
      const [{ n }] = (await tx.toArray({ where: { id: 1 } })) as any[];
      seen.push(n);
      await tx.append([{ id: 3, n }]);
    });
    expect([seen, await show(table)]).toEqual([[0, 10], '1:10 2:10 3:10']);
  });
});
