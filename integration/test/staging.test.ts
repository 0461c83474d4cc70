import { describe, expect, test } from 'vitest';
import { sorted, stores } from '../support/index.ts';
import { COUNTERS, counter, create, deltaRsRows, open } from './helpers.ts';

describe.each(stores)('on $name', (store) => {
  test('delta-rs reads what rivals publish at once, and a cut file is refused', async () => {
    const place = store.newTable();
    const table = await create(place, COUNTERS, { partitionBy: ['region'] });
    const rows = [counter(1, 1, 'a/b c%'), counter(2, 1, 'ø=:'), counter(3)];
    const receipts = await Promise.all(rows.map(async (row) => (await open(place)).stage([row])));
    await Promise.all([0, 1].map(async (at) => (await open(place)).publish(receipts.slice(at, at + 2))));

    const damaged = await table.stage([counter(4, 1, 'cut')]);
    const [{ path }] = (await place.list()).filter((object) => object.path.startsWith('region=cut/'));
    await place.write(path, (await place.read(path)).subarray(0, 10));
    await expect(table.publish([damaged])).rejects.toMatchObject({ code: 'DELTA_CORRUPT_TABLE' });
    expect(await deltaRsRows(place)).toEqual(sorted(rows));
  });
});
