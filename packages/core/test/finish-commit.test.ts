import { finishCommit, removalOf, Snapshot } from '@deltawright/core';
import { describe, expect, it } from 'vitest';
import {
  actionsFor,
  addOf,
  altered,
  committed,
  created,
  definitionOf,
  enable,
  errorOf,
  set,
  tableOf,
} from './tables.ts';

const file = (path: string, rows: number) => ({ add: addOf(path, { stats: `{"numRecords":${rows}}` }) });
const info = { commitInfo: { operation: 'WRITE' } };
const tracked = () => created({ id: 'long' }, { properties: { 'delta.enableRowTracking': true } });
const mark = (rowIdHighWaterMark: unknown) => ({
  domainMetadata: {
    domain: 'delta.rowTracking',
    configuration: JSON.stringify({ rowIdHighWaterMark }),
    removed: false,
  },
});

describe('row ids', () => {
  it('are not given on a plain table, or while suspended', () => {
    const table = tracked();
    const configuration = { ...table.metadata.configuration, 'delta.rowTrackingSuspended': 'true' };
    for (const base of [tableOf(), committed(table, { metaData: { ...table.metadata, configuration } })]) {
      expect(finishCommit(base, [info, file('a', 1)], { nowMs: 1 })).toEqual([info, file('a', 1)]);
    }
  });

  it("start again from the winner's mark on each attempt", () => {
    const actions = [info, file('a', 3), file('b', 2)];
    const table = tracked();
    expect(finishCommit(table, actions, { nowMs: 1 })).toMatchObject([
      { commitInfo: { operation: 'WRITE', tags: { 'delta.rowTracking.preserved': 'true' } } },
      { add: { baseRowId: 0, defaultRowCommitVersion: 1 } },
      { add: { baseRowId: 3, defaultRowCommitVersion: 1 } },
      mark(4),
    ]);
    expect(finishCommit(committed(table, file('w', 10)), actions, { nowMs: 1 }).slice(1)).toMatchObject([
      { add: { baseRowId: 10, defaultRowCommitVersion: 2 } },
      { add: { baseRowId: 13, defaultRowCommitVersion: 2 } },
      mark(14),
    ]);
  });

  it('stay with a file that is added again, even by a writer that never saw them', () => {
    const table = committed(tracked(), file('w', 10), file('a', 3));
    const ids = { baseRowId: 10, defaultRowCommitVersion: 1 };
    for (const add of [table.files.get('a') as any, file('a', 3).add]) {
      const actions = [{ remove: removalOf(add, { nowMs: 1, dataChange: true }) }, { add }];
      expect(finishCommit(table, actions, { nowMs: 1 }).slice(1)).toMatchObject([{ remove: ids }, { add: ids }]);
    }
  });

  it('are given, without the tag, where the feature is only listed', () => {
    const table = altered(tableOf(), set({ 'delta.feature.rowTracking': 'supported' }));
    const [first, ...rest] = finishCommit(table, [info, file('a', 1)], { nowMs: 1 });
    expect(first).toEqual(info);
    expect(rest).toMatchObject([{ add: { baseRowId: 0 } }, mark(0)]);
  });

  it('are never guessed', () => {
    expect(() => committed(tracked(), { add: addOf('bare') })).toThrow(/has none for bare/);
    const after = (value: unknown) => errorOf(() => committed(committed(tracked(), mark(value)), file('a', 2))).code;
    expect(after('x')).toBe('DELTA_CORRUPT_TABLE');
    expect(after(Number.MAX_SAFE_INTEGER)).toBe('DELTA_LIMIT_EXCEEDED');
  });
});

describe('in-commit timestamps', () => {
  const properties = { 'delta.enableInCommitTimestamps': true };
  const enablement = ({ metadata }: Snapshot) =>
    ['Version', 'Timestamp'].map((name) => metadata.configuration[`delta.inCommitTimestampEnablement${name}`]);

  it('come first, and pass the previous one though the clock is behind', () => {
    const table = created({ id: 'long' }, { properties });
    const first = (nowMs: number) => finishCommit(table, [file('a', 1), info], { nowMs, previousCommitMs: 50 })[0];
    expect(first(70)).toEqual({ commitInfo: { operation: 'WRITE', timestamp: 70, inCommitTimestamp: 70 } });
    expect(first(20)).toMatchObject({ commitInfo: { inCommitTimestamp: 51 } });
  });

  it('record no enablement on a new table', () => {
    const actions = finishCommit(undefined, definitionOf({ id: 'long' }, { properties }), { nowMs: 9 });
    expect(actions[0]).toMatchObject({ commitInfo: { inCommitTimestamp: 9 } });
    expect(enablement(Snapshot.fromActions(0, actions))).toEqual([undefined, undefined]);
  });

  it('record when they were last turned on, which outlasts a replacement', () => {
    const plain = tableOf();
    const actions = finishCommit(plain, actionsFor(plain, enable('inCommitTimestamp')), {
      nowMs: 5,
      previousCommitMs: 8,
    });
    const table = plain.apply([{ version: 1, actions }]);
    expect(enablement(table)).toEqual(['1', '9']);
    expect(enablement(committed(table, ...definitionOf({ n: 'int' }, { properties, replaces: table })))).toEqual([
      '1',
      '9',
    ]);
    const again = altered(table, set({ 'delta.enableInCommitTimestamps': false }), enable('inCommitTimestamp'));
    expect(enablement(again)).toEqual(['3', '100']);
  });
});
