import { columnValues } from '@deltawright/columnar';
import { compareValues, exactBounds, hasCode, UNKNOWN_BOUNDS } from '@deltawright/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindCondition, evaluate, mightMatch, mustMatch } from '../src/index.ts';
import { tableOf } from './support.ts';

const SCHEMA = {
  n: 'integer',
  id: 'long',
  x: 'double',
  price: 'decimal(5,1)',
  name: 'string',
  day: 'date',
  s: 'struct<a: integer>',
};
const { scope } = tableOf(SCHEMA);
const between = (min, max, mayHaveNull = false) => ({ min, max, mayHaveNull, mayHaveValue: true });

test.each([
  ['n > 5', { n: between(1, 5) }, 'none'],
  ['n <= 5', { n: between(1, 5) }, 'all'],
  ['n <= 5', { n: between(1, 5, true) }, 'some'],
  ['NOT n <= 5', { n: between(1, 5, true) }, 'none'],
  ['(n > 5) IS NOT TRUE', { n: between(1, 5, true) }, 'all'],
  ['n < 3000000000', { n: between(1, 5) }, 'all'],
  ['n = 4294967297', { n: between(1, 5) }, 'none'],
  ['n > 5.5 OR n < 0.5D', { n: between(1, 5) }, 'none'],
  ['n > 4.5', { n: between(1, 5) }, 'some'],
  ['n < id', { n: between(1, 5), id: between(6n, 9n) }, 'all'],
  ['n IN (0, 6)', { n: between(1, 5) }, 'none'],
  ['n NOT IN (0, 6)', { n: between(1, 5) }, 'all'],
  ['n NOT IN (0, NULL)', { n: between(1, 5) }, 'none'],
  ['n IS NULL', { n: between(1, 5) }, 'none'],
  ['n = 1 OR id = 1', { n: between(2, 5) }, 'some'],
  ['coalesce(n, 0) > 5', { n: between(1, 5, true) }, 'none'],
  ['s.a = 9', { 's.a': between(1, 5) }, 'none'],
  ['x > 100', { x: between(1, undefined) }, 'some'],
  ["x = double('NaN')", { x: between(1, 5) }, 'none'],
  ["name LIKE 'b%z'", { name: between('c', 'd') }, 'none'],
  ["startswith(name, 'b_')", { name: between('b_a', 'b_z') }, 'all'],
  ["name = '\uff5e'", { name: between('a', '🌼') }, 'some'],
  ["day > TIMESTAMP '1970-01-06 01:00:00'", { day: between(1, 5) }, 'none'],
  ["year(day) = 1970 AND upper(name) LIKE '%B'", { day: exactBounds(3), name: exactBounds('ab') }, 'all'],
  ['n % 2 = 0', { n: exactBounds(3) }, 'none'],
  ["concat_ws('-', name, n) = '3'", { n: exactBounds(3), name: exactBounds(null) }, 'all'],
  ['n <> 0 AND 1 / n > 0', { n: exactBounds(0) }, 'none'],
  ['1 / n > 0', { n: exactBounds(0) }, 'some'],
  ["CAST(x AS string) = '0.0'", { x: between(0, 0) }, 'some'],
])('%s: %o matches %s', (text, bounds, expected) => {
  const condition = bindCondition(text, scope);
  const lookup = (path) => bounds[path.join('.')] ?? UNKNOWN_BOUNDS;
  expect([mightMatch(condition, lookup), mustMatch(condition, lookup)]).toEqual([
    expected !== 'none',
    expected === 'all',
  ]);
});

test('bounds that cannot be read prove nothing', () => {
  const condition = bindCondition('n = 1', scope);
  const broken = () => JSON.parse('{');
  expect([mightMatch(condition, broken), mustMatch(condition, broken)]).toEqual([true, false]);
});

const pick = fc.constantFrom;
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => `(${all.join(' ')})`);
const numbers = pick('0', '1', '2', '-1', '1.5', '0.5D', '3000000000', "double('NaN')", 'NULL');
const texts = pick("''", "'a'", "'ab'", "'b'", "'\uff5e'", "'🌼'", "'0.0'", 'NULL');
const comparisons = pick('=', '<>', '<', '<=', '>', '>=', '<=>');
const { condition: conditions } = fc.letrec<any>((tie) => ({
  number: fc.oneof(
    { maxDepth: 3, depthSize: 'xsmall' },
    { weight: 6, arbitrary: pick('n', 'id', 'x', 'price', 's.a', 'day(day)') },
    {
      weight: 2,
      arbitrary: joined(
        pick('CAST(', 'TRY_CAST('),
        tie('number'),
        'AS',
        pick('int', 'float', 'decimal(1,0)', 'decimal(20,2)'),
        ')',
      ),
    },
    joined(tie('number'), pick('+', '/'), numbers),
    joined('coalesce(', tie('number'), ',', numbers, ')'),
    joined('if(', tie('condition'), ',', tie('number'), ',', numbers, ')'),
  ),
  condition: fc.oneof(
    { maxDepth: 3, depthSize: 'xsmall' },
    { weight: 3, arbitrary: joined(tie('number'), comparisons, numbers) },
    joined(tie('number'), comparisons, tie('number')),
    joined(pick('name', 'string(x)'), comparisons, texts),
    joined('day', comparisons, pick("'1970-01-02'", "TIMESTAMP '1970-01-01 12:00:00'")),
    joined(tie('number'), pick('IN (', 'NOT IN ('), numbers, ',', numbers, ')'),
    joined('name', pick('LIKE', 'NOT LIKE', 'ILIKE'), pick("'a%'", "'a'", "'%'", "'a_'", "'%b'", "'ab%'", "'\uff5e%'")),
    joined(tie('number'), pick('IS NULL', 'IS NOT NULL')),
    { weight: 3, arbitrary: joined(tie('condition'), pick('AND', 'OR', '<=>'), tie('condition')) },
    joined('NOT', tie('condition')),
    joined(tie('condition'), pick('IS NULL', 'IS NOT TRUE', 'IS FALSE')),
  ),
}));
const row = fc.record({
  n: pick(0, 1, 2, -20, null),
  id: pick(0n, 2n, 2n ** 62n, null),
  x: pick(0, -0, 1.5, -Infinity, Number.NaN, null),
  price: pick('0.5', '1.5', '-99.9', null),
  name: pick('', 'a', 'ab', 'b', '\uff5e', '🌼', null),
  day: pick('1970-01-01', '1970-01-02', null),
  s: pick({ a: 1 }, { a: 2 }, { a: null }, null),
});

test('pruning never drops a matching row, and mustMatch never lies', () => {
  const proofs = { none: 0, all: 0 };
  fc.assert(
    fc.property(conditions, fc.array(row, { minLength: 1, maxLength: 3 }), fc.nat(5), (text: any, rows, unknown) => {
      const table = tableOf(SCHEMA, rows);
      const condition = bindCondition(text, scope);
      const lookup = (path) => {
        const all = columnValues(evaluate(table.bind(path.join('.')), table.input));
        const values = all.filter((value) => value !== null).sort(compareValues);
        return {
          min: unknown === 0 ? undefined : values.at(0),
          max: unknown === 1 ? undefined : values.at(-1),
          mayHaveNull: unknown === 2 || all.includes(null),
          mayHaveValue: values.length > 0,
        };
      };
      const [might, must] = [mightMatch(condition, lookup), mustMatch(condition, lookup)];
      let matches: number;
      try {
        matches = table.matching(text).length;
      } catch (error) {
        if (hasCode(error, 'DELTA_EVALUATION_FAILED')) return;
        throw error;
      }
      if (!might) expect(matches).toBe(0);
      if (must) expect(matches).toBe(rows.length);
      proofs.none += Number(!might);
      proofs.all += Number(must);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(Math.min(proofs.none, proofs.all)).toBeGreaterThan(500);
});
