import {
  compareValues,
  exactBounds,
  formatType,
  hasCode,
  InvalidValueError,
  inferType,
  parseSchema,
  suggestNames,
  systemRuntime,
  valueFromJs,
  valueToJs,
} from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ACCEPTED, REFUSED } from './type-table.ts';

const typeOf = (text: string) => parseSchema({ c: text }).fields[0].type;

describe('callers’ values', () => {
  test.each(ACCEPTED)('%s takes %o', (text, input, returned) => {
    const type = typeOf(text);
    const value = valueFromJs(input, type, 'c');
    const plain = value instanceof Uint8Array ? new Uint8Array(value) : value;
    expect(valueToJs(plain, type)).toEqual(returned);
    expect(valueFromJs(returned, type, 'c')).toEqual(plain);
  });

  test.each(REFUSED)('%s refuses %o', (text, input) => {
    expect(() => valueFromJs(input, typeOf(text), 'c')).toThrow(InvalidValueError);
  });

  test('an error names the path, the type and the value', () => {
    expect(() => valueFromJs({ lines: [1, 'x'] }, typeOf('struct<lines: array<int>>'), 'c')).toThrow(
      "Column c.lines[1]: expected integer, got 'x'. Pass a whole number",
    );
    expect(() => valueFromJs({ line: [] }, typeOf('struct<lines: array<int>>'), 'c')).toThrow('Did you mean lines?');
  });

  test.each([1_700_000_000_123_456n, -1n])('a Date keeps the microseconds of %s until it is moved', (micros) => {
    const type = typeOf('timestamp');
    const date = valueToJs(micros, type) as Date;
    expect(valueFromJs(date, type, 'c')).toBe(micros);
    date.setTime(5);
    expect(valueFromJs(date, type, 'c')).toBe(5000n);
  });

  test('a timestamp beyond Date is refused as one, and exact as text', () => {
    const type = typeOf('timestamp');
    expect(() => valueToJs(2n ** 63n - 1n, type)).toThrow("timestamps: 'string'");
    expect(valueToJs(2n ** 63n - 1n, type, 'string')).toBe('+294247-01-10T04:00:54.775807Z');
  });

  test('a struct reads the getters of a class, and refuses an instance that shows nothing', () => {
    class Point {
      #x = 3;
      get x() {
        return this.#x;
      }
      get label() {
        return 'helper';
      }
    }
    expect(valueFromJs(new (class extends Point {})(), typeOf('struct<x: int>'), 'c')).toEqual([3]);
    expect(() => valueFromJs(new Point(), typeOf('struct<y: int>'), 'c')).toThrow(InvalidValueError);
  });
});

describe('inferType', () => {
  const infer = (...values: unknown[]) => {
    const type = inferType(values);
    return type?.kind === 'array' ? formatType(type.element) : undefined;
  };

  test('widens to hold every value', () => {
    expect(infer(null)).toBe('void');
    expect(infer(1, 2n)).toBe('long');
    expect(infer(1, 1.5, 2)).toBe('double');
    expect(infer({ a: null }, { A: new Date(), b: [Uint8Array.of()] })).toBe('struct<a: timestamp, b: array<binary>>');
    expect(infer(new Map([['a', true]]))).toBe('map<string, boolean>');
  });

  test('finds nothing for mixed kinds, functions and cycles', () => {
    const cycle: unknown[] = [];
    cycle.push(cycle);
    expect([infer(1, 'a'), infer(() => 1), infer(cycle)]).toEqual([undefined, undefined, undefined]);
  });
});

describe('compareValues', () => {
  test('orders as Spark does', () => {
    const numbers = [null, -Infinity, -1, 0, Infinity, NaN];
    expect([...numbers].reverse().sort(compareValues)).toEqual(numbers);
    expect([compareValues(-0, 0), compareValues(NaN, NaN)]).toEqual([0, 0]);
    expect([[2n], [1n, null], [1n]].sort(compareValues)).toEqual([[1n], [1n, null], [2n]]);
  });

  test('orders text by its UTF-8 bytes', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'é', '\uff5e', '🌼', '🌽'), maxLength: 3 });
    const property = fc.property(text, text, (left, right) => {
      expect(Math.sign(compareValues(left, right))).toBe(Buffer.compare(Buffer.from(left), Buffer.from(right)));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test('exact bounds tell null from a value', () => {
  expect(exactBounds(null)).toEqual({ mayHaveNull: true, mayHaveValue: false });
  expect(exactBounds(0)).toEqual({ min: 0, max: 0, mayHaveNull: false, mayHaveValue: true });
});

test('suggestNames gives near names, else a short list', () => {
  expect(suggestNames('createdAt', ['id', 'created_at'])).toBe('Did you mean created_at?');
  const many = Array.from({ length: 20 }, (_, index) => `column${index}`);
  expect(suggestNames('zip', many)).toMatch(/^There are: column0, .*column11 and 8 more\.$/);
});

test('an aborted sleep rejects with the reason as its cause', async () => {
  const error = await systemRuntime.sleep(60_000, AbortSignal.abort('stop')).catch((caught) => caught);
  expect(hasCode(error, 'DELTA_ABORTED') && error.cause).toBe('stop');
});
