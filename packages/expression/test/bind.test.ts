import { field, parseSchema } from '@deltawright/schema';
import { describe, expect, test } from 'vitest';
import {
  and,
  bindAssignment,
  bindCondition,
  columnRef,
  columnsUsed,
  compare,
  FALSE,
  isLiteralTrue,
  isNotTrue,
  or,
  referencedPath,
  splitJoin,
  sql,
  TRUE,
} from '../src/index.ts';
import { failure, NOW_MS, tableOf } from './support.ts';

const table = tableOf(
  {
    id: 'long not null',
    n: 'integer',
    tiny: 'byte',
    f: 'float',
    price: 'decimal(38,6)',
    name: 'string',
    day: 'date',
    at: 'timestamp',
    address: 'struct<city: string, zip: integer>',
    tags: 'array<string>',
    'a.b': 'integer',
  },
  [
    {
      id: 9007199254740993n,
      n: 1,
      tiny: 100,
      f: 0.1,
      price: '99999999999999999999999999999999.999999',
      name: 'a',
      day: '2024-03-09',
      at: '2024-03-09T08:30:00.000001Z',
      address: { city: 'Oslo', zip: 150 },
      tags: ['x'],
      'a.b': 1,
    },
    {
      id: 9007199254740992n,
      n: 2,
      price: '99999999999999999999999999999999.999998',
      day: '2024-03-10',
      at: '2024-03-09T08:30:00Z',
    },
    { id: 3 },
  ],
);
const invalid = (message) => failure('DELTA_INVALID_EXPRESSION', message);

describe('a bound value takes the type of what it meets', () => {
  test.each([
    [sql`id = ${'9007199254740993'}`, [0]],
    [sql`${9007199254740992n} = id`, [1]],
    [sql`price = ${'99999999999999999999999999999999.999998'}`, [1]],
    [sql`day = ${new Date('2024-03-10')}`, [1]],
    [sql`day BETWEEN ${'2024-03-01'} AND ${'2024-03-09'}`, [0]],
    [sql`at > ${new Date(NOW_MS)}`, [0]],
    [sql`at > ${new Date(NOW_MS)} - INTERVAL ${1} SECOND`, [0, 1]],
    [sql`f = ${0.1}`, [0]],
    [sql`n < ${1.5}`, [0]],
    [sql`n < ${2 ** 40}`, [0, 1]],
    [sql`n IN ${[2, 1.5, 2n ** 70n]}`, [1]],
    [sql`tiny + ${100} = 200`, [0]],
    [sql`id - ${'9007199254740992'} = 1`, [0]],
    [sql`coalesce(day, ${'2000-01-01'}) < ${'2001-01-01'}`, [2]],
    [sql`array_contains(tags, ${'x'}) AND address = ${{ zip: 150, city: 'Oslo' }}`, [0]],
    [sql`(n, name) IN ${[{ n: 1, name: 'a' }]}`, [0]],
    [sql`nullif(price, ${'99999999999999999999999999999999.999998'}) IS NULL`, [1, 2]],
    [sql`name <=> ${null}`, [1, 2]],
  ])('%#', (condition, rows) => expect(table.matching(condition)).toEqual(rows));

  test.each([
    [sql`id = ${2 ** 53}`, 'id'],
    [sql`id = ${'x'}`, 'id'],
    [sql`name = ${1}`, 'name'],
    [sql`day = ${new Date(NOW_MS)}`, 'day'],
    [sql`at = ${'2024-03-09 08:30:00'}`, 'at'],
  ])('a misfit names its column: %#', (condition, column) => {
    expect(() => table.matching(condition)).toThrow(expect.objectContaining({ code: 'DELTA_INVALID_VALUE', column }));
  });
});

describe('object conditions', () => {
  test.each([
    [{ n: 1, NAME: 'a' }, [0]],
    [{ n: null }, [2]],
    [{ n: [2, 7] }, [1]],
    [{ n: [2, null] }, [1, 2]],
    [{ n: [] }, []],
    [{ 'address.city': 'Oslo' }, [0]],
    [{ 'a.b': 1 }, [0]],
    [{ tags: [['x']] }, [0]],
    [{ n: sql`id - 9007199254740990` }, [1]],
  ])('%j', (condition, rows) => expect(table.matching(condition)).toEqual(rows));

  test.each([[{ n: undefined }], [{ n: [1, undefined] }], [{}], [undefined], [null], [true], [['n = 1']]])(
    '%j is refused',
    (condition) => expect(() => table.matching(condition)).toThrow(invalid('')),
  );
});

describe('names', () => {
  const t = parseSchema({ id: 'long', Total: 'decimal(12,2)', s: 'struct<a: integer>' }).fields;
  const s = parseSchema({ id: 'integer', delta: 'double' }).fields;
  const scope = { t, s, nowMs: 0 };
  const bind = (condition) => bindCondition(condition, scope);

  test('are matched without regard to case, and reported as the schema spells them', () => {
    const expr = bind('total > DELTA AND T.ID = 1 AND s.a = 1');
    expect([columnsUsed(expr, 't'), columnsUsed(expr, 's')]).toEqual([['Total', 'id', 's'], ['delta']]);
    expect(referencedPath(table.bind('ADDRESS.City'))).toEqual(['address', 'city']);
    expect(referencedPath(table.bind('n + 1'))).toBeUndefined();
  });

  test('an object reads the target, or the source if that is all there is', () => {
    expect(columnsUsed(bind({ id: 1 }), 't')).toEqual(['id']);
    expect(columnsUsed(bindCondition({ id: 1 }, { s, nowMs: 0 }), 's')).toEqual(['id']);
  });

  test('a wrong name says what would be right', () => {
    expect(() => bind('id = 1')).toThrow(invalid('Write t.id or s.id'));
    expect(() => bind('t.totl = 1')).toThrow(invalid('no column t.totl. Did you mean Total'));
    expect(() => table.matching({ nme: 1 })).toThrow(invalid('Did you mean name'));
    expect(() => table.matching('address.cty = 1')).toThrow(invalid('Did you mean city'));
    expect(() => table.matching('s.id = 1')).toThrow(invalid('no source row'));
  });

  test('a join splits into keys of one type, and the rest by side', () => {
    const join = splitJoin(bind('s.id = t.id AND t.total <=> delta AND t.id > 4 AND delta > 0 AND t.id < s.id'));
    expect(join.keys.map((key) => [key.target.type.kind, key.source.type.kind, key.nullSafe])).toEqual([
      ['long', 'long', false],
      ['double', 'double', true],
    ]);
    expect(referencedPath(join.keys[0].target)).toEqual(['id']);
    expect([join.targetOnly, join.sourceOnly, join.residual]).toEqual(
      ['t.id > 4', 'delta > 0', 't.id < s.id'].map(bind),
    );
    expect(splitJoin(bind('t.id = s.id OR delta > 0')).keys).toEqual([]);
  });

  test('builders make the same expressions as text', () => {
    const key = compare('=', columnRef('t', t[0]), columnRef('s', s[0]));
    expect(and(TRUE, or(key, FALSE))).toEqual(bind('t.id = s.id'));
    expect(isLiteralTrue(and())).toBe(true);
    expect(isLiteralTrue(bind('1 = 1 OR t.id = 2'))).toBe(true);
    expect(table.run(isNotTrue(table.bind('n = 1')))).toEqual([false, true, true]);
  });
});

describe('assignments', () => {
  const column = (type) => parseSchema({ x: type }).fields[0];
  const assign = (value, type) => table.run(bindAssignment(value, column(type), table.scope));

  test('a plain value is a literal, and must fit exactly', () => {
    expect(assign('name', 'string')).toEqual(['name', 'name', 'name']);
    expect(() => assign(1.5, 'integer')).toThrow(failure('DELTA_INVALID_VALUE'));
    expect(() => assign(sql`${1.5}`, 'integer')).toThrow(failure('DELTA_INVALID_VALUE'));
    expect(() => assign(null, 'integer not null')).toThrow(failure('DELTA_INVALID_VALUE'));
    expect(() => bindAssignment(undefined, field('x', { kind: 'long' }), table.scope)).toThrow(invalid('undefined'));
  });

  test('an expression is cast to the column', () => {
    expect(assign(sql`n / 3`, 'decimal(5,2)')).toEqual(['0.33', '0.67', null]);
    expect(assign(sql`if(n = 1, ${'2024-01-01'}, NULL)`, 'date')).toEqual(['2024-01-01', null, null]);
    expect(assign(sql`array(${'2024-01-01'})`, 'array<date>')[0]).toEqual(['2024-01-01']);
    expect(() => assign(sql`id`, 'integer')).toThrow(failure('DELTA_EVALUATION_FAILED', '9007199254740993'));
    expect(() => assign(sql`n > 1`, 'integer')).toThrow(invalid('Cannot store boolean'));
  });

  test('struct fields pair by name', () => {
    const type = 'struct<a: long, b: long>';
    expect(assign(sql`named_struct('B', n, 'a', 0)`, type)[0]).toEqual({ a: 0n, b: 1n });
    expect(() => assign(sql`named_struct('a', n, 'c', 0)`, type)).toThrow(invalid('by name'));
  });
});
