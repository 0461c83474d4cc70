// Each example runs as a user would run it, on the built package. delta-rs or our reader then checks its table.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { parquetReadObjects } from 'hyparquet';
import { expect, onTestFinished, test } from 'vitest';
import { deltaRs, disk, minio, ROOT, run, settings } from '../support/index.ts';
import { startRedis } from '../support/redis.ts';
import { deltaRsRows, open } from './helpers.ts';

const example = (name: string, ...args: string[]) => run([process.execPath, `examples/${name}.mjs`, ...args]);

test('the Lambda handler works from its bundle alone, and stores a repeated message once', async () => {
  const outfile = join(await mkdtemp(join(settings().scratch, 'lambda-')), 'handler.cjs');
  await build({ entryPoints: [join(ROOT, 'examples/lambda-handler.mjs')], bundle: true, platform: 'node', outfile });
  const place = minio.newTable();
  const invoke = async (bodies: Record<string, string>) => {
    const Records = Object.entries(bodies).map(([messageId, body]) => ({ messageId, body }));
    const script =
      'require(process.argv[1]).handler(JSON.parse(process.argv[2])).then(JSON.stringify).then(console.log)';
    const env = { ...place.env, TABLE_URL: place.url, NODE_PATH: '' };
    return JSON.parse(await run([process.execPath, '-e', script, outfile, JSON.stringify({ Records })], env));
  };
  const order = (order: number, total: string) => JSON.stringify({ order, total });

  expect(await invoke({ a: order(1, '9.99'), b: '{', c: order(2, 'free'), d: order(3, '5') })).toEqual({
    batchItemFailures: [{ itemIdentifier: 'b' }, { itemIdentifier: 'c' }],
  });
  expect(await invoke({ d: order(3, '5'), e: order(4, '0.5') })).toEqual({ batchItemFailures: [] });
  expect(await deltaRsRows(place)).toEqual([
    { order: 1n, total: '9.99', at: null },
    { order: 3n, total: '5.00', at: null },
    { order: 4n, total: '0.50', at: null },
  ]);
  expect(await deltaRs.version(place)).toBe(2);
});

test('the CDC consumer keeps the newest event of each key, and a second run commits nothing', async () => {
  const place = disk.newTable();
  expect(await example('cdc-consumer', place.url)).toContain('Replays dropped: 1');
  expect(await example('cdc-consumer', place.url)).toContain('Replays dropped: 9');
  expect(await deltaRs.query(place, 'SELECT id, email, deleted FROM t ORDER BY id')).toEqual([
    { id: 1n, email: 'newest@example.com', deleted: false },
    { id: 2n, email: null, deleted: true },
    { id: 3n, email: 'three@example.com', deleted: false },
  ]);
  expect(await deltaRs.version(place)).toBe(2);
});

test('BullMQ jobs that are retried count once, and delta-rs reads what they published', async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const folder = disk.newTable().url;
  const output = await example('bullmq-workers', folder, redis.url);
  expect(output.match(/^count on attempt 2: duplicate$/gm)).toHaveLength(6);
  expect(output).toContain('publish on attempt 2: duplicate');

  const perSensor = 'SELECT sensor, count(*) AS n, count(DISTINCT minute) AS minutes FROM t GROUP BY sensor';
  expect(await deltaRsRows(`${folder}/readings`, perSensor)).toEqual(
    [1, 2, 3, 4].map((sensor) => ({ sensor, n: 60n, minutes: 60n })),
  );
  expect(await deltaRs.version(`${folder}/readings`)).toBe(1);
  expect(await deltaRsRows(`${folder}/views`)).toEqual([
    { page: '/home', views: 21n },
    { page: '/news/0', views: 12n },
    { page: '/news/1', views: 9n },
  ]);
});

test('the SCD example keeps one row for each period', async () => {
  const place = disk.newTable();
  await example('scd-type-2', place.url);
  expect(await deltaRs.query(place, 'SELECT * FROM t ORDER BY id, valid_from')).toEqual([
    { id: 1n, city: 'Oslo', valid_from: '2026-01-01', valid_to: '2026-03-01' },
    { id: 1n, city: 'Rome', valid_from: '2026-03-01', valid_to: null },
    { id: 2n, city: null, valid_from: '2026-01-01', valid_to: '2026-02-01' },
    { id: 2n, city: 'Lima', valid_from: '2026-02-01', valid_to: null },
    { id: 3n, city: 'Pune', valid_from: '2026-02-01', valid_to: null },
  ]);
  expect(await deltaRs.version(place)).toBe(3);
});

test('the erasure example leaves the address in no file', async () => {
  const place = disk.newTable();
  await example('erasure', place.url);
  const contents: string[] = [];
  for (const { path } of await place.list()) {
    const bytes = await place.read(path);
    const rows = path.endsWith('.parquet') ? await parquetReadObjects({ file: Uint8Array.from(bytes).buffer }) : [];
    contents.push(bytes.toString('latin1'), ...rows.map(({ email }) => email));
  }
  expect(contents).toContain('stays@example.com');
  expect(contents.join()).not.toContain('forget-me');
  expect(await (await open(place)).toArray()).toEqual([{ id: 1n, email: 'stays@example.com' }]);
});
