import { describe, expect, test } from 'vitest';
import { isSql, namesMentioned, sql } from '../src/index.ts';
import { failure, tableOf } from './support.ts';

const rows = [0, 1, 2, 3].map((id) => ({ id, name: `n${id}` }));
const table = tableOf({ id: 'long', name: 'string' }, rows);
const constant = (source) => table.values(source)[0];
const invalid = (message) => failure('DELTA_INVALID_EXPRESSION', message);

describe('literals and precedence', () => {
  test.each([
    [String.raw`'a\'b\n\u0041\101\%\\\q'`, "a'b\nAA\\%\\q", 'string'],
    [`'it''s' "a" r'\\n'`, "it'sa\\n", 'string'],
    ["X'A0B'", new Uint8Array([10, 11]), 'binary'],
    ['-2147483648', -2147483648, 'integer'],
    ['2147483648', 2147483648n, 'long'],
    ['9223372036854775808', '9223372036854775808', 'decimal(19,0)'],
    ['0.050', '0.050', 'decimal(3,3)'],
    ['1e3', 1000, 'double'],
    ['-128Y', -128, 'byte'],
    ['7L', 7n, 'long'],
    ['1.5F', 1.5, 'float'],
    ['15BD', '15', 'decimal(2,0)'],
    ["DATE '2024-3-9'", '2024-03-09', 'date'],
    ["TIMESTAMP '2024-03-09 08:30:00.5+01:00'", '2024-03-09T07:30:00.500000Z', 'timestamp'],
    ["TIMESTAMP_NTZ '2024-03-09 08:30'", '2024-03-09T08:30:00.000000', 'timestamp_ntz'],
    ["DATE '2024-01-31' + INTERVAL 1 MONTH", '2024-02-29', 'date'],
    ["DATE '2024-01-31' - INTERVAL '1 day 2 hours'", '2024-01-29T22:00:00.000000Z', 'timestamp'],
    ["current_timestamp() + INTERVAL -1 DAYS '1.5' SECOND", '2024-03-08T08:30:01.500000Z', 'timestamp'],
    ['current_date', '2024-03-09', 'date'],
    ['1 + 2 || 3 * 4', '312', 'string'],
    ['~1 * 2', -4, 'integer'],
    ['1 | 6 ^ 3 & 2', 5, 'integer'],
    ['7 div 2 * 2 - 1 - 1', 4n, 'long'],
    ['! 1 == 2 /* ; */ -- )', true, 'boolean'],
  ])('%s', (text, value, type) => {
    expect([constant(text), table.typeOf(text)]).toEqual([value, type]);
  });
});

describe('refusals', () => {
  test.each([
    ['', 'empty'],
    [' -- nothing', 'empty'],
    ['id = 1; DROP TABLE t', 'semicolon'],
    ['id = 1 ORDER BY id', 'found ORDER'],
    ["id = 1 'x'", "found 'x'"],
    ['id = 1) OR (true', 'found )'],
    ['(id = 1', 'expected )'],
    ['id =', 'found the end'],
    ['id = 1, id = 2', 'same name|must be boolean'],
    ["name = 'a", 'no closing quote'],
    ['id = 1 /* AND false', 'never closed'],
    ['*', 'WILDCARD'],
    ['id = ?', 'sql template'],
    ['id = $0', 'sql template'],
    ['id = :id', 'sql template'],
    ['id IN (SELECT 1)', 'subquery'],
    ['EXISTS (SELECT 1)', 'subquery'],
    ['SELECT true', 'subquery'],
    ['rand() > 0.5', 'non-deterministic function rand'],
    ['uuid() = name', 'non-deterministic function uuid'],
    ["lowr(name) = 'a'", 'function lowr.*Did you mean lower'],
    ['constructor(id)', 'function constructor'],
    ['max(id) OVER () = 1', 'window call of max'],
    ["name COLLATE UTF8_LCASE = 'a'", 'COLLATE'],
    ['CAST(id AS uuid) IS NULL', 'type uuid'],
    ['CAST(id AS decimal(39,0)) = 1', 'no decimal'],
    ['INTERVAL 1 DAY IS NULL', 'interval on its own'],
    ["now() > now() - INTERVAL '1 2' DAY TO HOUR", 'form of INTERVAL'],
    ['id = 128Y', 'byte'],
    ['id', 'must be boolean'],
    ["id = 'x'", 'Cannot cast'],
    ["name LIKE 'a\\\\b'", 'escape must precede'],
  ])('%s', (text, message) => {
    expect(() => table.matching(text)).toThrow(invalid(new RegExp(message.replace(/[()]/g, '\\$&'))));
  });
});

describe('size', () => {
  const terms = (count, term) => Array.from({ length: count }, (_, index) => term(index + 2));

  test('chains of thousands of terms work, wherever they stand', () => {
    const chain = terms(3000, (n) => `id BETWEEN ${n} AND ${n} AND NOT name = 'n3'`).join(' OR ');
    expect(table.matching(chain)).toEqual([2]);
    expect(table.matching(`if(${chain}, false, CASE WHEN id = 0 OR ${chain} THEN false ELSE true END)`)).toEqual([
      1, 3,
    ]);
    expect(table.matching(`id = 3 OR ${terms(5000, (n) => `id <> ${n}`).join(' AND ')}`)).toEqual([0, 1, 3]);
  });

  test('templates that are joined one at a time make a flat chain', () => {
    const chain = terms(5000, (n) => sql`id = ${n}`).reduce((left, right) => sql`${left} OR ${right}`);
    expect(table.matching(chain)).toEqual([2, 3]);
  });

  test('an IN list holds 200,000 values, written or bound', () => {
    const ids = terms(200_000, (n) => 4 - n);
    expect(table.matching(`id IN (${ids.join(', ')})`)).toEqual([0, 1, 2]);
    expect(table.matching(sql`name NOT IN ${ids.map((id) => `n${id}`)}`)).toEqual([3]);
  });

  test.each([
    ['text', `name = '${'a'.repeat(8_000_000)}'`],
    ['tokens', terms(60_000, (n) => `id = ${n}`).join(' OR ')],
    ['brackets', `${'('.repeat(65)}true${')'.repeat(65)}`],
    ['sums', `${terms(300, () => 'id').join(' + ')} = 1`],
    ['sums beyond the stack of the parser', `${terms(20_000, () => 'id').join(' + ')} = 1`],
    ['negations', `${'NOT '.repeat(5000)}true`],
    ['signs', `${'- '.repeat(5000)}1 = 1`],
    ['fields', `id${'[0]'.repeat(5000)} = 1`],
    ['doubling', `${'nullif('.repeat(40)}id${', 1)'.repeat(40)} = 1`],
    ['templates', terms(1000, String).reduce((inner) => sql`NOT ${inner}`, sql`true`)],
  ])('too much is refused, and the parser still works: %s', (name, condition) => {
    expect(() => table.matching(condition)).toThrow(failure('DELTA_LIMIT_EXCEEDED'));
    expect(table.matching(`id = 1 OR name = '${name}'`)).toEqual([1]);
  });

  test('brackets nest up to the limit', () => {
    expect(table.matching(`${'abs('.repeat(64)}id${')'.repeat(64)} = 1`)).toEqual([1]);
  });
});

describe('the sql template', () => {
  test('a value is never read as SQL', () => {
    expect(table.matching(sql`name = ${"n1' OR 'a' = 'a"}`)).toEqual([]);
    expect(constant(sql`${"\\n'\0"} || ${'$0'}`)).toBe("\\n'\0$0");
  });

  test('an inner template acts as if in parentheses', () => {
    expect(table.matching(sql`id > ${1} AND ${sql`id = ${0} OR id = ${3}`}`)).toEqual([3]);
  });

  test('the same text takes new values', () => {
    expect([1, 2].map((id) => table.matching(sql`id = ${id}`))).toEqual([[1], [2]]);
  });

  test('an array or set is an IN list, with or without parentheses', () => {
    expect(table.matching(sql`id IN ${[1, 2n, '3']}`)).toEqual([1, 2, 3]);
    expect(table.matching(sql`id IN (${new Set([1])})`)).toEqual([1]);
    expect(table.matching(sql`id IN (${1}, 2)`)).toEqual([1, 2]);
    expect(table.matching(sql`id NOT IN ${[]}`)).toEqual([0, 1, 2, 3]);
  });

  test('mistakes are errors', () => {
    expect(() => sql`id = ${undefined}`).toThrow(invalid('undefined'));
    expect(() => table.matching(sql`id IN ${[1, undefined]}`)).toThrow(invalid('undefined'));
    expect(() => table.matching(sql`name = '${'n1'}'`)).toThrow(invalid('inside quotes'));
    expect(() => (sql as any)('id = 1')).toThrow(invalid('template tag'));
  });

  test('a template from another copy of the package is recognised, and a look-alike from JSON is not', () => {
    const parts = { strings: ['id = ', ''], values: [2] };
    expect(table.matching({ ...parts, [Symbol.for('deltawright.sql')]: true })).toEqual([2]);
    expect(isSql(parts)).toBe(false);
  });

  test('names are known before binding', () => {
    const names = namesMentioned(sql`s.Deleted AND ${sql`lower(\`My Col\`) = 'x'`}`);
    expect(names).toEqual(new Set(['s', 'deleted', 'my col']));
    expect(namesMentioned({ Op: 'd' })).toEqual(new Set(['op']));
  });
});
