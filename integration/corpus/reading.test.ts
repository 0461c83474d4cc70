import { expect, test } from 'vitest';
import { DeltaError } from '../../packages/deltawright/src/index.ts';
import { corpus, type Row, sorted } from '../support/index.ts';
import { open } from '../test/helpers.ts';
import { MISDESCRIBED, plainFields, READABLE, unpacked } from './tables.ts';

/** Our code for each of Spark's errors, and what our message must name. */
const REFUSALS: Record<string, [code: string, named: RegExp]> = {
  'FAILED_READ_FILE.FILE_NOT_EXIST': ['DELTA_OBJECT_NOT_FOUND', /\/table\/.+ does not exist/],
  DELTA_INVALID_PROTOCOL_VERSION: ['DELTA_UNSUPPORTED_FEATURE', /reader version \d+/],
  DELTA_STATE_RECOVER_ERROR: ['DELTA_CORRUPT_TABLE', /no (metaData|protocol) action/],
  DELTA_VERSIONS_NOT_CONTIGUOUS: ['DELTA_CORRUPT_TABLE', /\d{20}\.json is missing/],
  DELTA_TABLE_NOT_FOUND: ['DELTA_TABLE_NOT_FOUND', /no Delta table at/],
};

test.each(READABLE)('$name has the rows that Spark read, filtered or not', async ({ name, rows }) => {
  const { table, schema, read, expected } = await unpacked(name);
  if (!expected) {
    let count = 0;
    for await (const batch of table.batches()) count += batch.numRows;
    return expect(count).toBe(rows);
  }
  expect(expected).toHaveLength(rows as number);
  expect(sorted(await read())).toEqual(sorted(expected));

  for (const { name: column } of plainFields(schema)) {
    if (column === MISDESCRIBED[name]) continue;
    const values = [...new Set(expected.map((row) => row[column]))].sort((a: any, b: any) => (a < b ? -1 : 1));
    for (const value of new Set([null, ...values.slice(0, 1), ...values.slice(-1)])) {
      const matching = expected.filter((row: Row) => Object.is(row[column], value));
      expect.soft(sorted(await read({ where: { [column]: value } })), `${column} = ${value}`).toEqual(sorted(matching));
    }
  }
});

test.each([
  ['kernel-parsed-stats', 'ts_col IS NOT NULL', 0],
  ['rs-issue_1374', "timestamp >= '2023-05-24 00:01:25.014'", 14],
])('the wrong statistics of %s make no other rows satisfy %s', async (name, where, count) => {
  const { table, read } = await unpacked(name);
  expect(await read({ where })).toHaveLength(count);
  expect(await table.delete({ where })).toMatchObject({ rowsDeleted: count });
});

test.each(corpus.entries().filter(({ sparkError }) => sparkError))(
  '$name is refused, as by Spark with $sparkError',
  async ({ name, sparkError }) => {
    const reading = open(await corpus.unpack(name)).then((table) => table.toArray());
    const error = await reading.catch((thrown) => thrown);
    const [code, named] = REFUSALS[sparkError as string];
    expect(error).toBeInstanceOf(DeltaError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(named) });
  },
);
