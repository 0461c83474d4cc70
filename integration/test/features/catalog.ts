import { expect } from 'vitest';
import { copyTable, disk, loggedActions, type Row, sorted, spark, type TestTable } from '../../support/index.ts';
import { open } from '../helpers.ts';
import { versionOf } from './support.ts';

/** Every table has the columns `id` and `n`. A row's other values follow from those two. */
export interface Column {
  readonly type: string;
  /** What follows the type in Spark's CREATE TABLE. */
  readonly rule?: string;
  /** How Spark computes the value from `id`. Absent if writers leave the column out. */
  readonly sql?: string;
  /** What we write, if not the value itself. */
  readonly given?: (id: number) => unknown;
  /** Absent for an identity, whose values the writers choose. */
  readonly value?: (id: number, n: number) => unknown;
}

type Step = (place: TestTable) => Promise<unknown>;

/** What it takes for either engine to put a feature to use, and how to see that it is in use. */
export interface Feature {
  readonly columns?: Record<string, Column>;
  readonly properties?: Record<string, string>;
  /** For Spark's CREATE TABLE, and the same for our `create`. */
  readonly clause?: string;
  readonly options?: Record<string, object>;
  /** Run by the table's creator, once the first rows are in. */
  readonly prepare?: { readonly spark: Step; readonly deltawright: Step };
  /** Spark's settings when it writes. */
  readonly conf?: Record<string, string>;
  /** The name that the protocol must list. */
  readonly listed?: string;
  /** A value that neither engine may store, and what Spark's refusal says. */
  readonly refuses?: { readonly row: Row; readonly sql: Record<string, string>; readonly error: RegExp };
  /** Runs on a copy whose log starts at our checkpoint. */
  readonly afterOurWrites?: Step;
  readonly afterSparkWrites?: Step;
}

/** Ids from here on are written after `prepare`. */
export const LATER_IDS = 20;

const byEither = (step: Step) => ({ spark: step, deltawright: step });
const paths = async (place: TestTable) => (await place.list()).map(({ path }) => path);
const hasFile = (pattern: RegExp) => async (place: TestTable) =>
  expect(await paths(place)).toContainEqual(expect.stringMatching(pattern));

const mapping = (mode: string): Feature => ({
  properties: { 'delta.columnMapping.mode': mode },
  listed: 'columnMapping',
  columns: {
    nested: {
      type: 'struct<tags:array<struct<k:string>>,byName:map<string,struct<x:int>>>',
      sql: `named_struct('tags', array(named_struct('k', string(id)), NULL), 'byName', map('a', named_struct('x', int(id))))`,
      value: (id) => ({ tags: [{ k: `${id}` }, null], byName: new Map([['a', { x: id }]]) }),
    },
  },
});

const variant = (name: string): Record<string, Column> => ({
  [name]: {
    type: 'variant',
    sql: `parse_json(CASE id % 5 WHEN 0 THEN NULL WHEN 1 THEN concat('{"a":"', id, '","z":true}')
      ELSE concat('{"a":', id, ',"b":{"c":["é",null]}}') END)`,
    value: (id) => [null, { a: `${id}`, z: true }, { a: id, b: { c: ['é', null] } }][Math.min(id % 5, 2)],
  },
});

const WIDER = { small: 'long', price: 'decimal(20,4)', day: 'timestamp_ntz', 'ratios.element': 'double' };

const FEATURE_LIST = {
  'deletion vectors': { properties: { 'delta.enableDeletionVectors': 'true' }, listed: 'deletionVectors' },
  'column mapping by name': mapping('name'),
  'column mapping by id': mapping('id'),
  'change feed': { properties: { 'delta.enableChangeDataFeed': 'true' }, listed: 'changeDataFeed' },
  'row tracking': { properties: { 'delta.enableRowTracking': 'true' }, listed: 'rowTracking' },
  'in-commit timestamps': { properties: { 'delta.enableInCommitTimestamps': 'true' }, listed: 'inCommitTimestamp' },
  vacuumProtocolCheck: {
    properties: { 'delta.feature.vacuumProtocolCheck': 'supported' },
    listed: 'vacuumProtocolCheck',
  },

  partitions: {
    columns: { region: { type: 'string', sql: `if(id % 2 = 0, 'a:b', NULL)`, value: (id) => (id % 2 ? null : 'a:b') } },
    clause: 'PARTITIONED BY (region)',
    options: { partitionBy: ['region'] },
  },

  'domain metadata': {
    properties: { 'delta.feature.domainMetadata': 'supported' },
    listed: 'domainMetadata',
    prepare: byEither((place) =>
      spark.commit(place, [{ domainMetadata: { domain: 'com.example', configuration: '{"é":1}', removed: false } }]),
    ),
    afterOurWrites: async (place) => expect(await spark.domains(place)).toMatchObject({ 'com.example': '{"é":1}' }),
  },

  clustering: {
    columns: { at: { type: 'struct<x:int>', sql: `named_struct('x', int(id % 3))`, value: (id) => ({ x: id % 3 }) } },
    clause: 'CLUSTER BY (at.x, id)',
    options: { clusterBy: ['at.x', 'id'] },
    listed: 'clustering',
    async afterOurWrites(place) {
      const [detail] = await spark.sql(`DESCRIBE DETAIL ${spark.name(place)}`);
      expect(detail.clusteringColumns).toEqual(['at.x', 'id']);
    },
    afterSparkWrites: async (place) => expect((await (await open(place)).describe()).clusterBy).toEqual(['at.x', 'id']),
  },

  'v2 checkpoints': {
    properties: { 'delta.checkpointPolicy': 'v2' },
    listed: 'v2Checkpoint',
    afterSparkWrites: hasFile(/^_delta_log\/_sidecars\/\d+/),
  },

  'multi-part checkpoints': {
    conf: { 'spark.databricks.delta.checkpoint.partSize': '8' },
    afterSparkWrites: hasFile(/^_delta_log\/\d+\.checkpoint\.0+2\.\d+\.parquet$/),
  },

  'struct statistics': {
    properties: { 'delta.checkpoint.writeStatsAsStruct': 'true', 'delta.checkpoint.writeStatsAsJson': 'false' },
  },

  'compacted logs': {
    prepare: byEither(async (place) => spark.compactLog(place, 0, await versionOf(place))),
    afterSparkWrites: hasFile(/^_delta_log\/\d+\.\d+\.compacted\.json$/),
  },

  'type widening': {
    properties: { 'delta.enableTypeWidening': 'true', 'delta.feature.timestampNtz': 'supported' },
    listed: 'typeWidening',
    columns: {
      small: {
        type: 'short',
        sql: `if(id < ${LATER_IDS}, id, id * 1000000000)`,
        given: (id) => (id < LATER_IDS ? id : id * 1e9),
        value: (id) => BigInt(id < LATER_IDS ? id : id * 1e9),
      },
      price: {
        type: 'decimal(4,2)',
        sql: `id + if(id < ${LATER_IDS}, 0.25, 0.1234)`,
        given: (id) => (id < LATER_IDS ? `${id}.25` : `${id}.1234`),
        value: (id) => (id < LATER_IDS ? `${id}.2500` : `${id}.1234`),
      },
      day: {
        type: 'date',
        sql: `if(id < ${LATER_IDS}, TIMESTAMP_NTZ '2024-03-09', TIMESTAMP_NTZ '2024-03-09 08:30:00.000001')`,
        given: (id) => (id < LATER_IDS ? '2024-03-09' : '2024-03-09T08:30:00.000001'),
        value: (id) => (id < LATER_IDS ? '2024-03-09T00:00:00.000000' : '2024-03-09T08:30:00.000001'),
      },
      ratios: {
        type: 'array<float>',
        sql: 'array(0.1D)',
        given: () => [0.1],
        value: (id) => [id < LATER_IDS ? Math.fround(0.1) : 0.1],
      },
    },
    prepare: {
      spark(place) {
        const changes = Object.entries(WIDER).map(([column, type]) => `${column} TYPE ${type}`);
        return spark.sql(`ALTER TABLE ${spark.name(place)} ALTER COLUMN ${changes.join(', ')}`);
      },
      async deltawright(place) {
        const table = await open(place);
        for (const [column, type] of Object.entries(WIDER)) await table.widenColumn(column, type);
      },
    },
  },

  variant: { columns: variant('plain'), listed: 'variantType' },

  'shredded variant': {
    columns: variant('shredded'),
    properties: { 'delta.enableVariantShredding': 'true' },
    conf: { 'spark.sql.variant.writeShredding.enabled': 'true', 'spark.sql.variant.inferShreddingSchema': 'true' },
    listed: 'variantShredding',
    async afterSparkWrites(place) {
      const files = (await paths(place)).filter((path) => /^[^_].*\.parquet$/.test(path));
      const contents = await Promise.all(files.map((path) => place.read(path)));
      expect(contents.some((bytes) => bytes.includes('typed_value'))).toBe(true);
    },
  },

  checkpointProtection: {
    properties: { 'delta.feature.vacuumProtocolCheck': 'supported' },
    listed: 'checkpointProtection',
    prepare: {
      // Dropping a feature is how a table comes by this one.
      spark: (place) => spark.sql(`ALTER TABLE ${spark.name(place)} DROP FEATURE vacuumProtocolCheck`),
      deltawright: async (place) => (await open(place)).enableFeature('checkpointProtection'),
    },
  },

  // Neither engine's DDL makes an invariant.
  invariants: {
    columns: { score: { type: 'int', sql: 'id', value: (id) => id } },
    listed: 'invariants',
    prepare: byEither(async (place) => {
      const versions = Array.from({ length: (await versionOf(place)) + 1 }, (_, version) => version);
      const logged = await Promise.all(versions.map((version) => loggedActions<any>(place, version, 'metaData')));
      const metaData = logged.flat().at(-1);
      const schema = JSON.parse(metaData.schemaString);
      const { metadata } = schema.fields.find(({ name }: Row) => name === 'score');
      metadata['delta.invariants'] = JSON.stringify({ expression: { expression: 'score >= 0' } });
      await spark.commit(place, [{ metaData: { ...metaData, schemaString: JSON.stringify(schema) } }]);
    }),
    refuses: { row: { score: -1 }, sql: { score: '-1' }, error: /DELTA_VIOLATE_CONSTRAINT/ },
  },

  'CHECK constraints': {
    columns: { mail: { type: 'string', sql: `concat(id, '@b')`, value: (id) => `${id}@b` } },
    listed: 'checkConstraints',
    prepare: {
      spark: (place) =>
        spark.sql(`ALTER TABLE ${spark.name(place)} ADD CONSTRAINT sane CHECK (mail LIKE '%@_%' AND n > -1)`),
      deltawright: async (place) => (await open(place)).addConstraint('sane', "mail LIKE '%@_%' AND n > -1"),
    },
    refuses: { row: { mail: null }, sql: { mail: 'NULL' }, error: /CHECK constraint sane/ },
  },

  'CHAR and VARCHAR': {
    columns: {
      code: { type: 'char(4)', sql: 'string(id)', given: String, value: (id) => `${id}`.padEnd(4) },
      labels: {
        type: 'struct<short:array<varchar(2)>>',
        sql: `named_struct('short', array('😀é'))`,
        value: () => ({ short: ['😀é'] }),
      },
    },
    refuses: { row: { code: 'abcde' }, sql: { code: `'abcde'` }, error: /EXCEED_(LIMIT_LENGTH|CHAR_VARCHAR_LIMIT)/ },
    // We store the padding and Spark does not. Neither may show it in a comparison.
    async afterSparkWrites(place) {
      const where = "code IN ('0', '20', '32 ')";
      const expected = [{ id: 0n }, { id: 20n }, { id: 32n }];
      expect(sorted(await spark.query(place, `SELECT id FROM t WHERE ${where}`))).toEqual(sorted(expected));
      const table = await open(await copyTable(place, disk));
      expect(sorted(await table.toArray({ where, columns: ['id'] }))).toEqual(sorted(expected));
      const upserted = await table.upsert([{ code: '0' }, { code: '20' }, { code: '32' }], { on: ['code'] });
      expect(upserted).toMatchObject({ rowsUpdated: 3, rowsInserted: 0 });
    },
  },

  // An update moves rows between partitions.
  'generated columns': {
    columns: { odd: { type: 'long', rule: 'GENERATED ALWAYS AS (n % 2)', value: (_, n) => BigInt(n % 2) } },
    clause: 'PARTITIONED BY (odd)',
    options: { generated: { odd: 'n % 2' }, partitionBy: ['odd'] },
    listed: 'generatedColumns',
    refuses: { row: { odd: 7n }, sql: { odd: '7' }, error: /Generated Column/ },
  },

  defaults: {
    columns: { status: { type: 'string', rule: `DEFAULT concat('n', 'ew')`, value: () => 'new' } },
    properties: { 'delta.feature.allowColumnDefaults': 'supported' },
    options: { defaults: { status: `concat('n', 'ew')` } },
    listed: 'allowColumnDefaults',
  },

  identity: {
    columns: { serial: { type: 'long', rule: 'GENERATED ALWAYS AS IDENTITY (START WITH -5 INCREMENT BY -3)' } },
    options: { identity: { serial: { start: -5, step: -3 } } },
    listed: 'identityColumns',
    refuses: { row: { serial: -8n }, sql: { serial: '-8' }, error: /IDENTITY/ },
  },
} satisfies Record<string, Feature>;

export type FeatureName = keyof typeof FEATURE_LIST;
export const FEATURES: Record<FeatureName, Feature> = FEATURE_LIST;
