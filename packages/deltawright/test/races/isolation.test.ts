import { describe, expect, test } from 'vitest';
import { ConcurrentAppendError, sql } from '../../src/index.ts';
import { actionsOf, commitPath, commitRaw, errorOf } from '../support.ts';
import { beatWith, contested, counters, FAIL, LAYOUTS, show } from './rivals.ts';

const INCREMENT = { where: { id: 1 }, set: { n: sql`n + 1` } };

const STEPS = {
  'append an equal row': (table) => table.append(counters([1])),
  append: (table) => table.append(counters([1], 10)),
  compact: (table) => table.optimize(),
  'Z-order': (table) => table.optimize({ zOrderBy: ['n'] }),
  'delete another row': (table) => table.delete({ where: { id: 2 } }),
  'delete the appended row': (table) => table.delete({ where: { n: 10 } }),
  'record a txn': (table) => table.delete({ where: { id: 99 }, txn: { appId: 'app', version: 1 } }),
};

/** What the increment of id 1 must leave, after losing to these steps. */
const HISTORIES: [(keyof typeof STEPS)[], string][] = [
  [['append'], '1:1 1:10 2:0'],
  [['append', 'compact'], '1:1 1:10 2:0'],
  [['append an equal row', 'compact'], '1:0 1:1 2:0'],
  [['append', 'compact', 'append an equal row', 'Z-order'], '1:0 1:1 1:10 2:0'],
  [['delete another row', 'append'], '1:1 1:10'],
  [['append', 'delete another row'], '1:1 1:11'],
  [['append', 'record a txn'], '1:1 1:11 2:0'],
  [['append', 'compact', 'delete another row'], '1:1 1:11'],
  [['append an equal row', 'compact', 'delete another row'], '1:1 1:1'],
  [['append', 'compact', 'delete the appended row'], '1:1 2:0'],
  [['append', 'compact', 'delete another row', 'append an equal row', 'compact'], '1:0 1:1 1:11'],
];

describe.each(LAYOUTS)('WriteSerializable skips only the last blind appends, %s', (_, layout) => {
  test.each(HISTORIES)('%j', async (names, expected) => {
    for (const inOneRound of [true, false]) {
      const { table, store, open } = await contested([[1, 2]], layout);
      const steps = names.map((name) => () => STEPS[name](table));
      const all = async () => {
        for (const step of steps) await step();
      };
      beatWith(store, inOneRound ? [all] : steps);
      const { attempts } = await (await open()).update(INCREMENT);
      expect([attempts, await show(table)]).toEqual([inOneRound ? 2 : steps.length + 1, expected]);
    }
  });
});

test("with 'fail', a skipped append conflicts once a later commit may have read it", async () => {
  const { table, store, open } = await contested([[1, 2]]);
  beatWith(store, [() => STEPS.append(table), () => STEPS['delete another row'](table)]);
  expect(await errorOf((await open()).update({ ...INCREMENT, ...FAIL }))).toBeInstanceOf(ConcurrentAppendError);
  expect(await show(table)).toBe('1:0 1:10');
});

test("the table's property sets the level, and the option overrides it", async () => {
  const levels = [
    [undefined, '1:1 1:11'],
    ['WriteSerializable', '1:1 1:10'],
  ] as const;
  for (const [isolationLevel, expected] of levels) {
    const { table, stale } = await contested([[1]], { properties: { 'delta.isolationLevel': 'Serializable' } });
    await STEPS.append(table);
    await stale.update({ ...INCREMENT, isolationLevel });
    expect(await show(table)).toBe(expected);
  }
});

test('an append that followed a read is not blind', async () => {
  const { table, stale, store } = await contested([[1]]);
  await table.transaction(async (tx) => tx.append(counters([1], 10 * (await tx.toArray()).length)));
  expect((await actionsOf(store, 2))[0].commitInfo.isBlindAppend).toBe(false);
  await stale.update(INCREMENT);
  expect(await show(table)).toBe('1:1 1:11');
});

test("another engine's append is not blind unless it says so", async () => {
  const { table, stale, store, open } = await contested([[1]]);
  await STEPS.append(table);
  const adds = (await actionsOf(store, 2)).filter((action) => action.add);
  await store.delete([commitPath(2)]);
  await commitRaw(store, 2, [{ commitInfo: { operation: 'WRITE' } }, ...adds]);
  await stale.update(INCREMENT);
  expect(await show(await open())).toBe('1:1 1:11');
});
