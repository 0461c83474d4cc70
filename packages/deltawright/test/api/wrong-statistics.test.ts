import { describe, expect, test } from 'vitest';
import { commitRaw, newTable } from '../support.ts';
import { columnOf, counts, logged } from './helpers.ts';

describe.each([true, false])('statistics that another writer logged wrongly (vectors: %s)', (vectors) => {
  const rows = [1, 7, null].map((n, id) => ({ id, n }));

  /** The log says that every `n` is from 5 to 9, which is true of the second row alone. */
  async function misdescribed() {
    const properties = { 'delta.enableDeletionVectors': vectors };
    const { store, open } = await newTable({ id: 'integer', n: 'integer' }, { rows, properties });
    const [add] = await logged(store, 1, 'add');
    const stats = JSON.stringify({ numRecords: 3, minValues: { n: 5 }, maxValues: { n: 9 }, nullCount: { n: 0 } });
    await commitRaw(store, 2, [{ add: { ...add, stats, dataChange: false } }]);
    return open();
  }

  test('never make a read return a row that does not match', async () => {
    const table = await misdescribed();
    expect(await columnOf(table, 'id', { where: 'n >= 5' })).toEqual([1]);
    expect(await columnOf(table, 'id', { where: 'n IS NOT NULL' })).toEqual([0, 1]);
  });

  const where = 'n >= 5';
  test.each<[string, (table: any) => Promise<unknown>]>([
    ['delete', (table) => table.delete({ where })],
    ['overwrite', (table) => table.overwrite([], { where })],
    ['merge by key', (table) => table.merge(rows, { on: 't.id = s.id AND t.n >= 5' }).whenMatchedDelete().execute()],
    [
      'merge by source',
      (table) =>
        table
          .merge([{ id: 9 }], { on: ['id'] })
          .whenNotMatchedBySourceDelete({ where })
          .execute(),
    ],
  ])('never make %s remove a row that does not match', async (_, remove) => {
    const table = await misdescribed();
    expect(counts(await remove(table))).toEqual([0, 0, 1]);
    expect(await columnOf(table, 'id')).toEqual([0, 2]);
  });

  test.each(['t.n = s.n', 't.id = s.id AND t.n < 5'])(
    'never make a row that satisfies %s count as unmatched',
    async (on) => {
      const table = await misdescribed();
      await table.merge([rows[0]], { on }).whenNotMatchedBySourceDelete().execute();
      expect(await columnOf(table, 'id')).toEqual([0]);
    },
  );

  test('never make an update change a row that does not match', async () => {
    const table = await misdescribed();
    expect(counts(await table.update({ where, set: { n: 8 } }))).toEqual([0, 1, 0]);
    expect(await columnOf(table, 'id', { where: 'n = 8' })).toEqual([1]);
  });
});
