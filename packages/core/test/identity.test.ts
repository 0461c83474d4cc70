import { columnRules, isHarmlessChange, isIdentityAdvance, reserveIdentities, type Snapshot } from '@deltawright/core';
import { describe, expect, it } from 'vitest';
import { add, altered, committed, created, errorOf, set, tableOf } from './tables.ts';

const withIdentity = (id: object) => created({ id: 'long', n: 'int' }, { identity: { id } });
const reserve = (table: Snapshot, count: number) => reserveIdentities(table, new Map([['id', count]]));
const advanced = (table: Snapshot, count: number) => committed(table, { metaData: reserve(table, count).metadata });
const withKeys = (metadata: object) =>
  tableOf(undefined, {
    schemaString: JSON.stringify({ type: 'struct', fields: [{ name: 'id', type: 'long', metadata }] }),
  });

describe('identity columns', () => {
  it.each([
    [5, 2, undefined, 5n, 9n],
    [5, 2, 9, 11n, 15n],
    [5, 2, 10, 11n, 15n],
    [5, 2, -40, 5n, 9n],
    [5, -3, 5, 2n, -4n],
    [5, -3, -2, -4n, -10n],
    [5, -3, 6, 5n, -1n],
  ])('from %d by %d, with the mark at %s, hand out %d to %d', (start, step, mark, first, last) => {
    const table = withKeys({
      'delta.identity.start': start,
      'delta.identity.step': step,
      'delta.identity.highWaterMark': mark,
    });
    expect(reserve(table, 3).firsts).toEqual(new Map([['id', first]]));
    expect(columnRules(advanced(table, 3)).identity[0].highWaterMark).toBe(last);
  });

  it('reach the last 64-bit value exactly, and stop there', () => {
    const table = advanced(withIdentity({ start: 2n ** 63n - 2n }), 2);
    expect(table.metadata.schemaString).toContain('highWaterMark":9223372036854775807');
    expect(errorOf(() => reserve(table, 1)).code).toBe('DELTA_LIMIT_EXCEEDED');
    expect(reserve(table, 0).metadata).toBe(table.metadata);
  });

  it.each([1, -1])('count only a move in the direction of the step %d as harmless', (step) => {
    const fresh = withIdentity({ step });
    const once = advanced(fresh, 2);
    const twice = advanced(once, 2);
    for (const [earlier, later] of [
      [fresh, once],
      [once, twice],
    ]) {
      expect([isIdentityAdvance(earlier.metadata, later.metadata), isHarmlessChange(earlier, later)]).toEqual([
        true,
        true,
      ]);
      expect([isIdentityAdvance(later.metadata, earlier.metadata), isHarmlessChange(later, earlier)]).toEqual([
        false,
        false,
      ]);
    }
    for (const change of [set({ owner: 'me' }), add({ z: 'int' })]) {
      expect(isIdentityAdvance(once.metadata, altered(twice, change).metadata)).toBe(false);
    }
  });
});

describe('column rules', () => {
  it("read an invariant's expression", () => {
    const table = withKeys({ 'delta.invariants': '{"expression":{"expression":"id > 3"}}' });
    expect(columnRules(table).checks).toEqual([{ name: 'id', sql: 'id > 3', kind: 'invariant' }]);
  });

  it.each([
    { 'delta.invariants': '{' },
    { 'delta.generationExpression': 1 },
    { 'delta.identity.start': 1, 'delta.identity.step': 0 },
    { 'delta.identity.start': 1, 'delta.identity.step': 1, 'delta.identity.highWaterMark': 'x' },
  ])('are not guessed from %j', (metadata) => {
    expect(errorOf(() => columnRules(withKeys(metadata))).code).toBe('DELTA_CORRUPT_TABLE');
  });
});
