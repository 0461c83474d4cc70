import { expect, test } from 'vitest';
import { failure, tableOf } from './support.ts';

const table = tableOf({ v: 'string', doc: 'variant' }, [{ v: 'Ab-12\n', doc: { a: 1 } }]);

test.each([
  [String.raw`v RLIKE '^[\\w-]+$'`, true],
  ["v NOT RLIKE '(?i)^aB'", false],
  [String.raw`'\u00a0' RLIKE r'\s'`, false],
  ["regexp_replace(v, '([0-9])', '<$1>', 1)", 'Ab-<1><2>\n'],
  ["regexp_extract(v, '-([0-9]+)')", '12'],
  ["split('a,b,,', ',', -1)", ['a', 'b', '', '']],
  ["to_timestamp('9 mar 24 +01:00', 'd MMM yy XXX')", '2024-03-08T23:00:00.000000Z'],
  ['doc IS NULL', false],
  ['coalesce(NULL, doc)', { a: 1 }],
])('%s', (text, value) => {
  expect(table.values(text)).toEqual([value]);
});

test.each([
  ["v RLIKE 'a++'", '++'],
  ["v RLIKE '[a&&b]'", '&&'],
  ["v RLIKE '(?m)a'", '(?m)'],
  ['v RLIKE v', 'constant'],
  ["regexp_extract(v, '(?:(a)|b)+')", 'repeated group'],
  ["to_date(v, 'YYYY')", 'YYYY'],
  ['doc = doc', 'cannot compare variants'],
  ['CAST(doc AS string)', 'no cast'],
])('%s is refused', (text, message) => {
  expect(() => table.bind(text)).toThrow(failure('DELTA_INVALID_EXPRESSION', message));
});

test.each([
  "v RLIKE '^A' AND length ( v ) >= - 1.5",
  "RLIKE(v, '^A') AND (NOT (v IN ('a', 'b')))",
  "named_struct ( 'a' , 1 ) . a <=> CAST ( 1 AS DECIMAL ( 5 , 2 ) )",
  "(CURRENT_DATE() - INTERVAL '1' DAY) < CURRENT_TIMESTAMP()",
  "unix_timestamp(DATE '1970-01-02', 'yyyy-MM-dd HH:mm:ss') = 86400L",
  "TRIM(BOTH 'A' FROM `v`) != v",
])('%s, as Spark spells it in metadata, holds', (text) => {
  expect(table.values(text)).toEqual([true]);
});
