import {
  fitDecimal,
  formatDate,
  formatDecimal,
  formatTimestamp,
  MS_PER_DAY,
  parseDate,
  parseDecimal,
  parseTimestamp,
} from '@deltawright/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const check = (property: fc.IProperty<any>) => fc.assert(property, { seed: 1, numRuns: 500 });

test('dates agree with Date in the years 0 to 9999', () => {
  check(
    fc.property(fc.integer({ min: -719_528, max: 2_932_896 }), (days) => {
      expect(formatDate(days)).toBe(new Date(days * MS_PER_DAY).toISOString().slice(0, 10));
    }),
  );
});

test('every 32-bit date and 64-bit timestamp reads back from its text', () => {
  check(fc.property(fc.integer(), (days) => parseDate(formatDate(days)) === days));
  const micros = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  check(fc.property(micros, (value) => parseTimestamp(formatTimestamp(value))?.micros === value));
});

test.each(['1900-02-29', '2024-13-01', '2024-00-10', '2024-04-31', '24-01-01', '2024-1-1', '+9999999-01-01'])(
  '%s is no date',
  (text) => expect(parseDate(text)).toBeUndefined(),
);

test('a timestamp tells whether it had a zone, and whether digits were cut', () => {
  expect(parseTimestamp('1970-01-01T01:00-0100')).toEqual({ micros: 7_200_000_000n, hasZone: true, exact: true });
  expect(parseTimestamp('1970-01-01 00:00:00.0000019')).toEqual({ micros: 1n, hasZone: false, exact: false });
  expect(parseTimestamp('1970-01-01T00:00:60Z')).toBeUndefined();
});

test('every decimal reads back from its text', () => {
  const limit = 10n ** 38n - 1n;
  check(
    fc.property(fc.bigInt(-limit, limit), fc.integer({ min: 0, max: 38 }), (unscaled, scale) => {
      expect(parseDecimal(formatDecimal(unscaled, scale))).toEqual({ unscaled, scale });
    }),
  );
});

test('a decimal fits only without rounding or overflow', () => {
  const fit = (text: string) => fitDecimal(parseDecimal(text)!, { precision: 3, scale: 1 });
  expect(['99.9', '-.5', '1.20', '1e1', '25E-1'].map(fit)).toEqual([999n, -5n, 12n, 100n, 25n]);
  expect(['100', '-100', '0.05', '1e999'].map(fit)).toEqual([undefined, undefined, undefined, undefined]);
  expect(['', '-', '1e', '1 ', '0x1', '1'.repeat(1001)].filter((text) => parseDecimal(text))).toEqual([]);
});
