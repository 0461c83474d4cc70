import { expect, test } from 'vitest';
import { VariantScalar, variantNull } from '../../packages/deltawright/src/index.ts';
import { disk, spark } from '../support/index.ts';
import { create, open, range } from './helpers.ts';

/** A value as we give and get it, the same in Spark's SQL, and its type there. */
const VALUES: [value: unknown, sql: string, type: string][] = [
  [variantNull, `parse_json('null')`, 'VOID'],
  [true, 'true', 'BOOLEAN'],
  [-300, '-300', 'BIGINT'],
  [2n ** 62n, `${2n ** 62n}`, 'BIGINT'],
  [0.1, '0.1D', 'DOUBLE'],
  [new VariantScalar('float', '1.5'), '1.5F', 'FLOAT'],
  [new VariantScalar('decimal', '-19.95'), '-19.95', 'DECIMAL(4,2)'],
  [new VariantScalar('decimal', '12345678901234567890.5'), '12345678901234567890.5', 'DECIMAL(21,1)'],
  ['é😀'.repeat(20), `repeat('é😀', 20)`, 'STRING'],
  [Uint8Array.of(0, 255), `X'00FF'`, 'BINARY'],
  [new Date('2024-03-09T08:30:00.123Z'), `TIMESTAMP '2024-03-09 08:30:00.123Z'`, 'TIMESTAMP'],
  [new VariantScalar('date', '1969-12-31'), `DATE '1969-12-31'`, 'DATE'],
  [[1, [], { a: null }], `parse_json('[1, [], {"a": null}]')`, 'ARRAY<VARIANT>'],
];
const asVariant = (sql: string) => `CAST(${sql} AS VARIANT)`;

test.concurrent('Spark reads our variants with their types, and finds every field of a large object', async () => {
  const place = disk.newTable();
  // Past 255 keys, ids and counts take more bytes. Spark searches such an object by halves.
  const wide = Object.fromEntries(range(0, 300).map((at) => [`${['k', 'K', 'é'][at % 3]}${at}`, at]));
  const rows = VALUES.map(([v], id) => ({ id, v, inner: [{ wide }] }));
  await create(place, { id: 'int', v: 'variant', inner: 'array<struct<wide:variant>>' }, { rows });
  const expected = `CASE id ${VALUES.map(([, sql], id) => `WHEN ${id} THEN to_json(${asVariant(sql)})`).join(' ')} END`;
  const found = await spark.query(
    place,
    `SELECT schema_of_variant(v) AS type, to_json(v) AS ours, ${expected} AS sparks,
      transform(json_object_keys(to_json(inner[0].wide)), key -> variant_get(inner[0].wide, '$["' || key || '"]', 'int'))
      AS fields FROM t ORDER BY id`,
  );
  expect(found.map(({ type }) => type)).toEqual(VALUES.map(([, , type]) => type));
  expect(found.map(({ ours }) => ours)).toEqual(found.map(({ sparks }) => sparks));
  expect(new Set(found[0].fields as number[])).toEqual(new Set(range(0, 300)));
});

test.concurrent("we read Spark's variants of each type, shredded and not, and keep them when we copy their row", async () => {
  const place = disk.newTable();
  // A column of one type is shredded to that type, and a mixed one is not.
  const columns = VALUES.map(([, sql], at) => `${asVariant(sql)} AS v${at}`);
  const mixed = `array(${VALUES.map(([, sql]) => asVariant(sql))}) AS mixed`;
  await spark.sql(
    `CREATE TABLE ${spark.name(place)} USING delta TBLPROPERTIES (delta.enableVariantShredding = true)
      AS SELECT 0 AS n, ${columns}, ${mixed}`,
    { 'spark.sql.variant.writeShredding.enabled': 'true', 'spark.sql.variant.inferShreddingSchema': 'true' },
  );
  const [file] = (await place.list()).filter(({ path }) => /^[^._].*\.parquet$/.test(path));
  expect((await place.read(file.path)).includes('typed_value')).toBe(true);
  const values = VALUES.map(([value]) => value);
  const row = { ...Object.fromEntries(values.map((value, at) => [`v${at}`, value])), mixed: values };
  const table = await open(place);
  expect(await table.toArray()).toEqual([{ n: 0, ...row }]);
  await table.update({ where: 'true', set: { n: 1 } });
  expect(await table.toArray()).toEqual([{ n: 1, ...row }]);
});
