import { describe, expect, test } from 'vitest';
import { sql } from '../../src/index.ts';
import { decode, NO_VECTORS, pathsIn } from '../api/helpers.ts';
import { newTable, range, rowsOf, sorted, staleHandle } from '../support.ts';
import { FEED, feedOf, lastLogged, loggedFields, on, redefine, TRACKED, trackingOf, wholeLog } from './helpers.ts';

interface Feature {
  readonly columns?: Record<string, string>;
  readonly definition?: any;
  /** Runs once the table has its first rows. */
  readonly prepare?: (made: any) => Promise<unknown>;
  /** The feature's columns in a new row, and as they must read. */
  readonly given?: (id: number) => object;
  readonly read?: (id: number, n: number) => object;
}

const DOMAIN = { domain: 'app.settings', configuration: '{"kept":true}', removed: false };
const nested = (id: number) => ({ s: { a: id, l: [{ b: `b${id}` }], m: new Map([['k', { c: id }]]) } });
const mapping = (mode: string): Feature => ({
  columns: { s: 'struct<a: int, l: array<struct<b: string>>, m: map<string, struct<c: int>>>' },
  definition: { properties: { 'delta.columnMapping.mode': mode } },
  given: nested,
  read: nested,
});
const variant = (id: number) => ({ v: { id, list: ['a', true, null] } });
const listing = (feature: string): Feature => ({
  definition: { properties: { [`delta.feature.${feature}`]: 'supported' } },
});

const FEATURES: Record<string, Feature> = {
  columnMapping: mapping('name'),
  'columnMapping by id': mapping('id'),
  changeDataFeed: { definition: { properties: FEED } },
  rowTracking: { definition: { properties: TRACKED } },
  inCommitTimestamp: { definition: { properties: { 'delta.enableInCommitTimestamps': true } } },
  domainMetadata: {
    ...listing('domainMetadata'),
    prepare: ({ store }) => redefine(store, ({ more }) => more.push({ domainMetadata: DOMAIN })),
  },
  clustering: { definition: { clusterBy: ['n', 'id'], partitionBy: [] } },
  typeWidening: {
    columns: { w: 'short', d: 'decimal(3,1)' },
    definition: { properties: { 'delta.enableTypeWidening': true } },
    prepare: ({ table }) => Promise.all([table.widenColumn('w', 'long'), table.widenColumn('d', 'decimal(20,3)')]),
    given: (id) => ({ w: id, d: '1.5' }),
    read: (id) => ({ w: BigInt(id), d: '1.500' }),
  },
  variantType: { columns: { v: 'variant' }, given: variant, read: variant },
  v2Checkpoint: { definition: { properties: { 'delta.checkpointPolicy': 'v2' } } },
  vacuumProtocolCheck: listing('vacuumProtocolCheck'),
  checkpointProtection: listing('checkpointProtection'),
  checkConstraints: {
    columns: { code: 'char(3)', note: 'varchar(4)' },
    definition: { constraints: { small: 'n < 1000' } },
    given: () => ({ code: 'é', note: 'abcd  ' }),
    read: () => ({ code: 'é  ', note: 'abcd' }),
  },
  generatedColumns: {
    columns: { twice: 'long' },
    definition: { generated: { twice: 'n * 2' } },
    read: (_, n) => ({ twice: BigInt(n * 2) }),
  },
  allowColumnDefaults: {
    columns: { status: 'string not null' },
    definition: { defaults: { status: "'new'" } },
    read: () => ({ status: 'new' }),
  },
  identityColumns: {
    columns: { serial: 'long' },
    definition: { identity: { serial: {} } },
    read: () => ({ serial: expect.any(BigInt) }),
  },
};

function together(features: Feature[]): Feature {
  const merged = (part: (feature: Feature) => object | undefined) => Object.assign({}, ...features.map(part));
  return {
    columns: merged((each) => each.columns),
    definition: { ...merged((each) => each.definition), properties: merged((each) => each.definition?.properties) },
    async prepare(made) {
      for (const each of features) await each.prepare?.(made);
    },
    given: (id) => merged((each) => each.given?.(id)),
    read: (id, n) => merged((each) => each.read?.(id, n)),
  };
}

const all = Object.values(FEATURES);
const CASES = Object.entries({
  ...FEATURES,
  'columnMapping and every other': together(all),
  'columnMapping and every other but clustering': together(all.filter((each) => each !== FEATURES.clustering)),
});

// The features that a layout leaves out ask nothing of it, and run only beside the others.
describe.each([
  ['with vectors', {}, [], /^(?!vacuum|checkpoint|v2)/],
  ['partitioned, without vectors', NO_VECTORS, ['p'], /^(columnMapping|changeDataFeed|rowTracking)/],
])('%s', (_, layout, partitionBy, names) => {
  const cases = CASES.filter(([name]) => names.test(name));
  test.each(cases)('%s holds through every operation, alone and after a lost race', async (name, feature) => {
    const { columns, definition, prepare, given, read } = feature;
    const properties = { ...layout, ...definition?.properties };
    const row = (id: number, n = id) => ({ id, p: `p${id % 2}`, n, ...given?.(id) });
    const made = await newTable(
      { id: 'integer', p: 'string', n: 'integer', ...columns },
      { partitionBy, ...definition, properties, rows: range(0, 10).map((id) => row(id)) },
    );
    const { table, store, open } = made;
    await prepare?.(made);
    const { features } = await table.describe();
    const wanted = name.includes('every other')
      ? Object.keys(FEATURES).filter((each) => each !== 'clustering')
      : [name];
    // Without vectors, an old feature may need only a protocol version.
    if (features.length > 0) expect(features).toEqual(expect.arrayContaining(wanted.map((each) => each.split(' ')[0])));

    const model = new Map(range(0, 10).map((id) => [id, id]));
    const lasting = new Map<string, unknown>();
    const expected = () => sorted([...model]).map(([id, n]) => ({ id, p: `p${id % 2}`, n, ...read?.(id, n) }));
    const checkLasting = (kind: string, values: [number, unknown][]) => {
      expect(new Set(values.map(([, value]) => value)).size).toBe(values.length);
      for (const [id, value] of values) {
        expect(value, `${kind} of ${id}`).toBe(lasting.get(kind + id) ?? value);
        lasting.set(kind + id, value);
      }
    };
    let tracked = properties['delta.enableRowTracking'] && (await trackingOf(made));

    /** `changes` gives each row's new `n`, or null if it goes. */
    async function step(write: Promise<any>, changes: Record<number, number | null>) {
      const { version, committed } = await write;
      const feed = Object.entries(changes).flatMap(([id, n]) => {
        const old = model.get(Number(id));
        if (n === null) model.delete(Number(id));
        else model.set(Number(id), n);
        if (n === null) return [`delete ${id} ${old}`];
        return old === undefined
          ? [`insert ${id} ${n}`]
          : [`update_preimage ${id} ${old}`, `update_postimage ${id} ${n}`];
      });
      const rows = (await table.toArray()).sort((left, right) => left.id - right.id);
      expect(rows).toEqual(expected());
      if (definition?.identity)
        checkLasting(
          'serial',
          rows.map(({ id, serial }) => [id, serial]),
        );
      if (properties['delta.enableChangeDataFeed'] && committed)
        expect(await feedOf(table, version)).toEqual(feed.sort());
      if (!tracked) return;
      const before = tracked;
      tracked = await trackingOf(made);
      checkLasting(
        'row id',
        [...tracked].map(([id, { rowId }]) => [id, rowId]),
      );
      for (const [id, now] of tracked) {
        expect(now).toEqual({
          rowId: before.get(id)?.rowId ?? now.rowId,
          version: id in changes ? version : before.get(id).version,
        });
      }
    }
    const add = (handle: any, ids: number[]) => handle.update({ where: { id: ids }, set: { n: sql`n + 100` } });

    await step(table.append([row(10), row(11)]), { 10: 10, 11: 11 });
    await step(table.upsert([row(0, 50), row(12)], { on }), { 0: 50, 12: 12 });
    await step(add(table, [1]), { 1: 101 });
    await step(table.delete({ where: { id: 2 } }), { 2: null });
    await step(table.optimize(), {});

    const [appender, merger, updater, deleter] = await Promise.all(range(0, 4).map(() => staleHandle(open)));
    await step(table.upsert([row(3, 53), row(13)], { on }), { 3: 53, 13: 13 });
    await step(appender.append([row(14)]), { 14: 14 });
    const merge = merger
      .merge([row(3, 7), row(4, 7), row(5), row(13, 7), row(15)], { on })
      .whenMatchedDelete({ where: 't.id = 5' })
      .whenMatchedUpdate({ set: { n: sql`t.n + s.n` } })
      .whenNotMatchedInsertAll();
    await step(merge.execute(), { 3: 60, 4: 11, 5: null, 13: 20, 15: 15 });
    await step(table.optimize(), {});
    await step(add(updater, [4, 5, 6]), { 4: 111, 6: 106 });
    const optimizer = await staleHandle(open);
    await step(deleter.delete({ where: 'id IN (6, 7)' }), { 6: null, 7: null });
    await step(optimizer.optimize(), {});
    await step(table.purge(), {});
    if (!definition?.clusterBy) await step(table.optimize({ zOrderBy: ['n'] }), {});
    await step(table.overwrite([row(16)], { where: 'id >= 15' }), { 15: null, 16: 16 });

    const log = await wholeLog(store);
    for (const actions of log) {
      for (const files of ['add', 'remove'].map((kind) => actions.flatMap((action) => action[kind] ?? []))) {
        expect(new Set(files.map(({ path }) => path)).size).toBe(files.length);
        expect(files.filter(({ deletionVector }) => deletionVector === null)).toEqual([]);
      }
    }
    if (properties['delta.enableInCommitTimestamps']) {
      const times = log.map(([{ commitInfo }]) => commitInfo.inCommitTimestamp);
      for (const at of range(1, times.length)) expect(times[at]).toBeGreaterThan(times[at - 1]);
    }
    if (properties['delta.columnMapping.mode']) {
      const physical = (await loggedFields(store)).map(({ metadata }) => metadata['delta.columnMapping.physicalName']);
      const { stats, partitionValues } = await lastLogged(store, 'add');
      const keys = Object.keys({ ...JSON.parse(stats).nullCount, ...partitionValues });
      expect(keys.sort()).toEqual(physical.sort());
    }

    const described = await table.describe();
    const { version } = await table.checkpoint();
    const paths = await pathsIn(store, '_delta_log/');
    const checkpoint = await decode(store, paths.findLast((path) => path.endsWith('.checkpoint.parquet')) as string);
    if (prepare && features.includes('domainMetadata')) {
      expect(checkpoint.map((action) => action.domainMetadata)).toContainEqual(DOMAIN);
    }
    await store.delete(
      paths.filter((path) => Number(/\d{20}/.exec(path)) < version && !path.endsWith('_last_checkpoint')),
    );
    const reopened = await open();
    expect(await reopened.describe()).toEqual(described);
    await reopened.upsert([row(0, 51), row(17)], { on });
    await reopened.vacuum({ retentionHours: 0, force: true });
    model.set(0, 51).set(17, 17);
    expect((await rowsOf(await open())).sort((left, right) => left.id - right.id)).toEqual(expected());
  });
});
