import { field, formatType, MAX_TYPE_DEPTH, parseSchema, struct } from '@deltawright/schema';
import { describe, expect, test } from 'vitest';

const column = (text: string) => parseSchema({ c: text }).fields[0];
const refusal = (message: RegExp) =>
  expect.objectContaining({ code: 'DELTA_INVALID_SCHEMA', message: expect.stringMatching(message) });

describe('types', () => {
  test.each([
    ['TinyInt', 'byte'],
    ['smallint', 'short'],
    ['INT', 'integer'],
    ['bigint', 'long'],
    ['real', 'float'],
    ['timestamp_ltz', 'timestamp'],
    ['TIMESTAMP_NTZ', 'timestamp_ntz'],
    ['decimal', 'decimal(10,0)'],
    ['dec(5)', 'decimal(5,0)'],
    [' numeric ( 38 , 38 ) ', 'decimal(38,38)'],
    ['Map<STRING,Array<decimal(3,1)>>', 'map<string, array<decimal(3,1)>>'],
    ['struct<userId int, not: date, größe:binary>', 'struct<userId: integer, not: date, `größe`: binary>'],
    ['struct<`a.b`: boolean, `x``<y>`: double>', 'struct<`a.b`: boolean, `x``<y>`: double>'],
  ])('%s is %s, which reads back the same', (text, formatted) => {
    expect(formatType(column(text).type)).toBe(formatted);
    expect(column(formatted)).toEqual(column(text));
  });

  test('not null applies at the depth where it stands', () => {
    const element = struct([field('a', { kind: 'long' }, false), field('b', { kind: 'long' })]);
    const value = { kind: 'array', element, containsNull: true } as const;
    expect(column('map<string, array<struct<a: long NOT NULL, b: long>> not null> not null')).toEqual(
      field('c', { kind: 'map', key: { kind: 'string' }, value, valueContainsNull: false }, false),
    );
    expect(column('array<int not null>')).toMatchObject({ nullable: true, type: { containsNull: false } });
  });

  test.each([
    ['', /Expected a type .* found the end/],
    ['text', /Expected a type .*string.* found 'text'/],
    ['constructor', /Expected a type/],
    ['int null', /Expected 'not null' or the end, found 'null'/],
    ['int not', /Expected 'null'/],
    ['string(5)', /found '\('/],
    ['array<int', /Expected '>'/],
    ['map<int>', /Expected ','/],
    ['struct<>', /Expected a field name/],
    ['struct<`a: int>', /Expected a field name/],
    ['decimal(39,0)', /precision is from 1 to 38/],
    ['decimal(0)', /precision/],
    ['decimal(2,3)', /scale/],
    ['decimal(5,-1)', /whole number/],
    [Number as any, /Give the type as text/],
  ])('refuses %s', (text, message) => {
    expect(() => column(text)).toThrow(refusal(message));
  });

  test.each([
    ['interval day', 'interval'],
    ['void', 'void'],
  ])('refuses %s by name', (text, feature) => {
    expect(() => column(text)).toThrow(expect.objectContaining({ code: 'DELTA_UNSUPPORTED_FEATURE', feature }));
  });

  test('limits depth and length', () => {
    const nested = (depth: number) => `${'array<'.repeat(depth)}int${'>'.repeat(depth)}`;
    expect(column(nested(MAX_TYPE_DEPTH)).type.kind).toBe('array');
    expect(() => column(nested(MAX_TYPE_DEPTH + 1))).toThrow(refusal(/at most 29 deep/));
    expect(() => column(nested(100_000))).toThrow(refusal(/at most 29 deep/));
    expect(() => column(nested(200_000))).toThrow(refusal(/characters long/));
  });
});

describe('names', () => {
  test('keep their spelling and order', () => {
    const names = ['submittedAt', 'Y', 'people.name', 'a-b', 'x%20x', '__proto__', '名前'];
    const { fields } = parseSchema(Object.fromEntries(names.map((name) => [name, 'int'])));
    expect(fields.map((each) => each.name)).toEqual(names);
  });

  test('are unique ignoring case, not empty, and valid Unicode', () => {
    expect(() => parseSchema({ y: 'int', Y: 'int' })).toThrow(refusal(/'Y' repeats 'y'/));
    expect(() => column('struct<a: int, A: int>')).toThrow(refusal(/In column c, the field name 'A' repeats/));
    expect(() => parseSchema({ '': 'int' })).toThrow(refusal(/is empty/));
    expect(() => parseSchema({ '\ud800': 'int' })).toThrow(refusal(/Unicode/));
  });
});

test.each([[{}], [null], ['id long'], [['long']]])('%j is no schema', (spec) => {
  expect(() => parseSchema(spec as any)).toThrow(refusal(/one or more columns/));
});
