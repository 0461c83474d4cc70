import { describe, expect, test } from 'vitest';
import { actionsOf, range, staleHandle } from '../support.ts';
import { beatWith, contested, dataUploads, FAIL, LAYOUTS, show } from './rivals.ts';

describe.each(LAYOUTS)('OPTIMIZE beside a change, %s', (_, layout) => {
  test.each([
    ['delete', (table) => table.delete({ where: { id: 2 } }), '1:0 3:0 4:0'],
    ['update', (table) => table.update({ where: { id: 2 }, set: { n: 1 } }), '1:0 2:1 3:0 4:0'],
  ])('%s, in both orders', async (_, change, expected) => {
    const optimize = (table) => table.optimize();
    for (const [winner, loser] of [
      [change, optimize],
      [optimize, change],
    ]) {
      const { table, stale } = await contested(
        [
          [1, 2],
          [3, 4],
        ],
        layout,
      );
      await winner(table);
      await loser(stale);
      expect(await show(table)).toBe(expected);
    }
  });
});

test.each([[undefined], [['id']]])('OPTIMIZE with zOrderBy %j carries each round of deletes over', async (zOrderBy) => {
  const { table, store, open } = await contested([
    [8, 6, 4, 2],
    [7, 5, 3, 1],
  ]);
  await table.delete({ where: { id: 6 } });
  beatWith(
    store,
    [4, 7, 1].map((id) => () => table.delete({ where: { id } })),
  );
  store.requests.length = 0;
  const result = await (await open()).optimize({ zOrderBy, ...FAIL });
  expect(result).toMatchObject({ attempts: 4, filesAdded: 1, filesRemoved: 2 });
  expect([dataUploads(store), await show(table)]).toEqual([1, '2:0 3:0 5:0 8:0']);
  const fileActions = (await actionsOf(store, result.version)).flatMap(({ add, remove }) => add ?? remove ?? []);
  expect(fileActions.map(({ dataChange }) => dataChange)).toEqual([false, false, false]);
});

test('OPTIMIZE drops the bin that another has compacted, and keeps its other bins', async () => {
  const { table, open } = await contested([], { partitionBy: ['n'] });
  for (const id of [1, 2]) await table.append([0, 1].map((n) => ({ id, n })));
  const stale = await staleHandle(open);
  await table.optimize({ where: { n: 0 } });
  expect(await stale.optimize(FAIL)).toMatchObject({ filesAdded: 1, filesRemoved: 2 });
  expect([(await table.describe()).fileCount, await show(table)]).toEqual([2, '1:0 1:1 2:0 2:1']);
});

test('OPTIMIZE loses no row that RESTORE has revived', async () => {
  const { table, open } = await contested([[1, 2], range(3, 9)]);
  await table.delete({ where: { id: 1 } });
  const stale = await staleHandle(open);
  await table.restore({ version: 2 });
  await stale.optimize(FAIL);
  expect(await show(table)).toBe('1:0 2:0 3:0 4:0 5:0 6:0 7:0 8:0');
});

test('OPTIMIZE outlasts the update of a one-row file', async () => {
  const { table, stale } = await contested([[1], [2], [3], [4]]);
  await table.update({ where: { id: 2 }, set: { n: 1 } });
  expect(await stale.optimize()).toMatchObject({ filesAdded: 1, filesRemoved: 3 });
  expect(await show(table)).toBe('1:0 2:1 3:0 4:0');
});

test('a purge whose bin is dropped still purges', async () => {
  const { table, store, open } = await contested([[1, 2], range(3, 9)]);
  await table.delete({ where: { id: [1, 3] } });
  const stale = await staleHandle(open);
  await table.purge({ where: 'id > 2' });
  const { version } = await stale.purge();
  const adds = (await actionsOf(store, version)).filter((action) => action.add);
  expect(adds.map(({ add }) => JSON.parse(add.stats).numRecords)).toEqual([1]);
  expect(await table.purge()).toMatchObject({ skipped: 'no-change' });
  expect(await show(table)).toBe('2:0 4:0 5:0 6:0 7:0 8:0');
});
