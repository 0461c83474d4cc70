import { DeltaTable } from '@deltawright/deltawright';
import { seededRandom } from '@deltawright/testing';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { dataFiles, deltaRs, disk, duckDb, sorted, spark } from '../support/index.ts';

const schema = { id: 'long not null', big: 'long', small: 'integer', day: 'date', at: 'timestamp', score: 'double' };
const random = seededRandom(7);
const bits = () => Math.floor(random() * 2 ** 32);
/** The extremes lie side by side, so that their differences overflow. */
const rows = Array.from({ length: 3_000 }, (_, id) => ({
  id: BigInt(id),
  big: [-(2n ** 63n), 2n ** 63n - 1n][id % 100] ?? (id % 7 ? BigInt(bits() | 0) * BigInt(bits()) : null),
  small: [2 ** 31 - 1, -(2 ** 31)][id % 100] ?? (id % 11 ? bits() | 0 : null),
  day: new Date((id - 1_500) * 86_400_000).toISOString().slice(0, 10),
  at: `${new Date((bits() | 0) * 1_000).toISOString().slice(0, 19)}.${100_001 + 2 * id}Z`,
  score: random(),
}));

async function written(properties: Record<string, string> = {}) {
  const place = disk.newTable();
  const table = await DeltaTable.create(place.url, { schema, properties });
  await table.append(rows);
  const [path] = await dataFiles(place);
  const { columns } = parquetMetadata(new Uint8Array(await place.read(path)).buffer).row_groups[0];
  return {
    place,
    table,
    columns,
    packed: columns.filter((each) => each.meta_data!.encodings.includes('DELTA_BINARY_PACKED')),
  };
}

test.each(Object.entries({ deltaRs, spark, duckDb }))('%s reads our packed integers', async (_, peer) => {
  const { place, table, packed } = await written();
  expect(packed).toHaveLength(5);
  await table.delete({ where: 'id % 500 = 3' });
  const left = rows.filter(({ id }) => id % 500n !== 3n);
  expect(sorted(await peer.query(place, 'SELECT * FROM t'))).toEqual(sorted(left));
});

test('every engine reads Zstandard, where the table asks for it', async () => {
  const { place, table, columns } = await written({ 'delta.parquet.compression.codec': 'ZSTD' });
  expect(new Set(columns.map((each) => each.meta_data!.codec))).toEqual(new Set(['ZSTD', 'UNCOMPRESSED']));
  expect(await table.toArray({ where: 'score >= 0' })).toHaveLength(rows.length);
  for (const peer of [deltaRs, spark, duckDb])
    expect(sorted(await peer.query(place, 'SELECT * FROM t'))).toEqual(sorted(rows));
});

test.each([{ 'delta.enableDeletionVectors': 'false' }, { 'delta.parquet.format.version': '1.0.0' }])(
  'a table with %o gets only the oldest encodings',
  async (properties) => {
    expect((await written(properties)).packed).toEqual([]);
  },
);
