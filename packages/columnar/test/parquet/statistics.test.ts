import { encodeRowGroup, ParquetAssembler, parseFooter } from '@deltawright/columnar';
import { compareValues, type DeltaType, type Field, field, isNested, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { parquetMetadata } from 'hyparquet';
import { describe, expect, it } from 'vitest';
import { editFooter, firstChunk, int96File, relabel } from './foreign-files.ts';
import { arrayOf, batchOf, decimal, fieldsOf, of, structOf, tables, write } from './tables.ts';

function statisticsOf(fields: Field[], ...groups: Value[][][]) {
  const assembler = new ParquetAssembler(fields);
  for (const rows of groups) assembler.add(encodeRowGroup(fields, batchOf(fields, rows)));
  return assembler.finish().stats;
}

/** The values of each column or struct field that is not itself a struct. */
function leaves(
  fields: readonly Field[],
  rows: Value[],
  parent: string[] = [],
): { path: string[]; type: DeltaType; values: Value[] }[] {
  return fields.flatMap(({ name, type }, index) => {
    const values = rows.map((row) => row && (row as Value[])[index]);
    const path = [...parent, name];
    return type.kind === 'struct' ? leaves(type.fields, values, path) : [{ path, type, values }];
  });
}

const column = (type: DeltaType, values: Value[]) =>
  write(
    [field('a', type)],
    values.map((value) => [value]),
  );
const boundsOf = (file: Uint8Array, type: DeltaType, path = ['a']) =>
  parseFooter(file, 'a').rowGroups[0].bounds(path, type);
const rangeOf = (file: Uint8Array, type: DeltaType) => {
  const { min, max } = boundsOf(file, type);
  return [min, max];
};
const UNKNOWN = [undefined, undefined];

describe("a file's statistics", () => {
  it('are exact, across row groups', () => {
    fc.assert(
      fc.property(tables(2), ({ fields, groups }) => {
        const stats = statisticsOf(fields, ...groups);
        const expected = leaves(fields, groups.flat());
        expect(stats.rowCount).toBe(groups.flat().length);
        expect(stats.columns.map(({ path }) => path)).toEqual(expected.map(({ path }) => path));
        expected.forEach(({ type, values }, index) => {
          const { nullCount, min, max } = stats.columns[index];
          const sorted = values.filter((value) => value !== null).sort(compareValues);
          expect(nullCount).toBe(values.length - sorted.length);
          if (isNested(type) || sorted.length === 0 || sorted.includes(Number.NaN)) expect([min, max]).toEqual(UNKNOWN);
          else
            expect([compareValues(min ?? null, sorted[0]), compareValues(max ?? null, sorted.at(-1)!)]).toEqual([0, 0]);
        });
      }),
      { seed: 4, numRuns: 300 },
    );
  });

  it.each<[DeltaType, Value, Value]>([
    [of('string'), '\uff5e', '\u{1f33c}'],
    [of('string'), `${'a'.repeat(32)}\u{1f33c}`, `${'a'.repeat(31)}\u{1f33c}`],
    [of('string'), 'a', 'a\0'],
    [decimal(1, 0), -1n, 1n],
    [decimal(38, 6), 1n - 10n ** 38n, 10n ** 38n - 1n],
    [of('long'), 9007199254740992n, 9007199254740993n],
    [of('timestamp'), -1n, 253_402_300_799_999_999n],
  ])('keep every digit of %o, in the footer too', (type, min, max) => {
    expect(statisticsOf([field('a', type)], [[max], [min]]).columns[0]).toMatchObject({ min, max });
    expect(boundsOf(column(type, [max, min]), type)).toEqual({ min, max, mayHaveNull: false, mayHaveValue: true });
  });

  it("count a struct's nulls for its fields, but not a list's null items", () => {
    const fields = fieldsOf({ list: arrayOf(of('long')), s: structOf({ a: of('long') }) });
    expect(
      statisticsOf(fields, [
        [[1n, null], null],
        [[], [5n]],
      ]).columns,
    ).toMatchObject([
      { path: ['list'], nullCount: 0 },
      { path: ['s', 'a'], nullCount: 1, min: 5n, max: 5n },
    ]);
  });
});

describe("a row group's bounds", () => {
  it('hold every value', () => {
    fc.assert(
      fc.property(tables(2), ({ fields, groups }) => {
        const filled = groups.filter((rows) => rows.length > 0);
        parseFooter(write(fields, ...filled), 'a').rowGroups.forEach(({ bounds }, index) => {
          for (const { path, type, values } of leaves(fields, filled[index])) {
            const { min, max, mayHaveNull, mayHaveValue } = bounds(path, type);
            const present = values.filter((value) => value !== null);
            expect([mayHaveNull, mayHaveValue]).toEqual(
              isNested(type) ? [true, true] : [present.length < values.length, present.length > 0],
            );
            for (const value of present) {
              expect(compareValues(min ?? value, value)).toBeLessThanOrEqual(0);
              expect(compareValues(max ?? value, value)).toBeGreaterThanOrEqual(0);
            }
          }
        });
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  it('are left out of the footer for a column that holds NaN, and span both zeros', () => {
    const stored = (values: Value[]) =>
      parquetMetadata(column(of('double'), values)).row_groups[0].columns[0].meta_data!.statistics;
    expect(stored([1, Number.NaN, null])).toEqual({ null_count: 1n });
    expect(stored([0])).toEqual({ null_count: 0n, min_value: -0, max_value: 0 });
  });

  it('cut long strings between characters', () => {
    const text = `a${'é'.repeat(500)}`;
    expect(rangeOf(column(of('string'), [text]), of('string'))).toEqual([`a${'é'.repeat(63)}`, `a${'é'.repeat(62)}ê`]);
  });

  it("are given in the table's wider type, and as all null for a missing column", () => {
    expect(rangeOf(column(decimal(5, 1), [-1n, 2n]), decimal(20, 3))).toEqual([-100n, 200n]);
    expect(rangeOf(relabel(column(of('long'), [1n, 2n]), { field_6: 9 }), of('timestamp'))).toEqual([1000n, 2000n]);
    expect(boundsOf(column(of('long'), [1n]), of('long'), ['b'])).toEqual({ mayHaveNull: true, mayHaveValue: false });
    expect(rangeOf(column(of('long'), [1n]), of('string'))).toEqual(UNKNOWN);
  });

  it("do not trust another writer's maximum of floats, which may hide a NaN", () => {
    const file = column(of('double'), [1, 2]);
    expect(rangeOf(file, of('double'))).toEqual([1, 2]);
    expect(
      rangeOf(
        editFooter(file, () => {}),
        of('double'),
      ),
    ).toEqual([1, undefined]);
  });

  it('take the deprecated signed order for signed integers alone', () => {
    const deprecated = (type: DeltaType, values: Value[]) =>
      editFooter(column(type, values), (metadata) => {
        const { field_5, field_6 } = firstChunk(metadata).field_12;
        firstChunk(metadata).field_12 = { field_1: field_5, field_2: field_6 };
      });
    expect(boundsOf(deprecated(of('long'), [-1n, 2n]), of('long'))).toEqual({
      min: -1n,
      max: 2n,
      mayHaveNull: true,
      mayHaveValue: true,
    });
    expect(rangeOf(deprecated(of('string'), ['a', 'b']), of('string'))).toEqual(UNKNOWN);
    expect(rangeOf(deprecated(decimal(30, 0), [1n, 2n]), decimal(30, 0))).toEqual(UNKNOWN);
  });

  it('ignore INT96 bounds, and ones cut inside a character or to the wrong size', () => {
    expect(
      rangeOf(
        int96File([
          [0, 0n],
          [1, 0n],
        ]),
        of('timestamp'),
      ),
    ).toEqual(UNKNOWN);
    const cut = (type: DeltaType, value: Value) =>
      editFooter(column(type, [value]), (metadata) => {
        const stats = firstChunk(metadata).field_12;
        stats.field_6 = stats.field_6.subarray(0, -1);
      });
    expect(rangeOf(cut(of('string'), 'é'), of('string'))).toEqual([undefined, 'é']);
    expect(rangeOf(cut(of('long'), 5n), of('long'))).toEqual([undefined, 5n]);
  });
});
