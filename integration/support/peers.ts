import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { parseSchema, type SchemaSpec } from '@deltawright/schema';
import { settings } from './settings.ts';
import { copyTable, disk, diskTable, type TestTable } from './stores.ts';
import { fromWire, toWire } from './wire.ts';

/**
 * Peers take and return values as deltawright does with `timestamps: 'string'`: a long is a bigint, a decimal or a date
 * a string, a timestamp `2024-03-09T08:30:00.000000Z`, binary a Uint8Array, and a map a Map.
 */
export type Row = Record<string, unknown>;

/** A test table or a folder. `{ ...table, version }` reads that version, and makes a delta-rs write start from it. */
export type PeerTable = (TestTable & { readonly version?: number }) | string;

/** A method of delta-rs's TableMerger and its arguments, as `['when_matched_update', { updates: { n: 's.n' } }]`. */
export type MergeClause = readonly [method: string, options: object];

const ALL_ROWS = 'SELECT * FROM t';
const UPSERT: MergeClause[] = [
  ['when_matched_update_all', {}],
  ['when_not_matched_insert_all', {}],
];

export const deltaRs = {
  /** Runs DataFusion SQL in which the table is `t`. */
  query: (table: PeerTable, sql = ALL_ROWS) => callDeltaRs<Row[]>('query', table, { sql }),
  version: (table: PeerTable) => callDeltaRs<number>('version', table, {}),

  /** Appends by default. The schema is needed to create the table, or to add columns. */
  write: (
    table: PeerTable,
    rows: readonly object[],
    options: {
      schema?: SchemaSpec;
      mode?: 'append' | 'overwrite';
      partitionBy?: string[];
      properties?: Record<string, string>;
      mergeSchema?: boolean;
    } = {},
  ) =>
    callDeltaRs<null>('write', table, {
      rows,
      fields: options.schema && parseSchema(options.schema).fields,
      mode: options.mode ?? 'append',
      partition_by: options.partitionBy,
      configuration: options.properties,
      schema_mode: options.mergeSchema ? 'merge' : undefined,
    }),

  /** An upsert unless clauses are given. The target is `t` and the source `s`. Returns delta-rs's metrics. */
  merge: (
    table: PeerTable,
    rows: readonly object[],
    { on, clauses = UPSERT, schema }: { on: string; clauses?: readonly MergeClause[]; schema?: SchemaSpec },
  ) => callDeltaRs<Row>('merge', table, { rows, on, clauses, fields: schema && parseSchema(schema).fields }),

  /** The values of `set` are SQL. */
  update: (table: PeerTable, { set, where }: { set: Record<string, string>; where: string }) =>
    callDeltaRs<Row>('update', table, { updates: set, predicate: where }),
  delete: (table: PeerTable, { where }: { where: string }) => callDeltaRs<Row>('delete', table, { predicate: where }),
  optimize: (table: PeerTable, { zOrderBy }: { zOrderBy?: string[] } = {}) =>
    callDeltaRs<Row>('optimize', table, { z_order_by: zOrderBy }),

  /** Any other method of Python's DeltaTable whose result is JSON, such as `create_checkpoint` or `vacuum`. */
  method: (table: PeerTable, name: string, options: object = {}) =>
    callDeltaRs<unknown>('method', table, { name, options }),
};

export const spark = {
  /** Runs Spark SQL in which the table is `t`. A table on Azurite is read from a copy on disk. */
  async query(table: PeerTable, sql = ALL_ROWS, conf: Record<string, string> = {}): Promise<Row[]> {
    const { version, ...place } = resolve(table);
    const url = sparkUrl(place.store === 'azurite' ? await copyTable(place, disk) : place);
    return call('spark', 'run', { statements: [sql], conf, view_of: { url, version } });
  },

  /** Runs statements in one new session with these settings, and returns the rows of the last. */
  sql: (statements: string | readonly string[], conf: Record<string, string> = {}) =>
    call<Row[]>('spark', 'run', { statements: [statements].flat(), conf }),

  /** Checkpoints the latest version. */
  checkpoint: (table: PeerTable, conf: Record<string, string> = {}) => callSpark<null>('checkpoint', table, { conf }),
  /** Commits actions that no SQL makes, given as the log has them, through Spark's transaction. */
  commit: (table: PeerTable, actions: readonly object[]) =>
    callSpark<null>('commit', table, { actions: actions.map((action) => JSON.stringify(action)) }),
  /** The configuration of each metadata domain. */
  domains: (table: PeerTable) => callSpark<Record<string, string>>('domains', table, {}),
  /** Writes a log compaction file for these versions of a table on disk. */
  compactLog: (table: TestTable, first: number, last: number) =>
    call<null>('spark', 'compact_log', { url: `file:${table.url}`, first, last }),

  /** The table's name for `spark.sql`. Spark commits safely beside other writers on MinIO only. */
  name: (table: PeerTable) => `delta.\`${sparkUrl(resolve(table)).replaceAll('`', '``')}\``,
};

export const duckDb = {
  /** Runs DuckDB SQL in which the table is `t`. A table on a server is read from a copy on disk. */
  async query(table: TestTable | string, sql = ALL_ROWS): Promise<Row[]> {
    const place = resolve(table);
    return call('duckdb', 'query', { path: (place.store === 'disk' ? place : await copyTable(place, disk)).url, sql });
  },
};

/** The rows in an order that depends on their values alone, for comparing one engine's with another's. */
export function sorted<T extends object>(rows: readonly T[]): T[] {
  const keyed = rows.map((row) => ({ row, key: toWire(Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1))) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ row }) => row);
}

function resolve(table: PeerTable): Exclude<PeerTable, string> {
  return typeof table === 'string' ? diskTable(table) : table;
}

function sparkUrl({ store, url }: TestTable): string {
  if (store === 'azurite') throw new Error('Spark has no driver for Azurite here. Use copyTable(table, disk).');
  return url.replace(/^s3:/, 's3a:');
}

function callSpark<T>(name: string, table: PeerTable, others: object): Promise<T> {
  return call('spark', name, { url: sparkUrl(resolve(table)), ...others });
}

function callDeltaRs<T>(name: string, table: PeerTable, others: object): Promise<T> {
  const { url, deltaRsOptions, version } = resolve(table);
  return call('delta_rs', name, { table: { url, options: deltaRsOptions, version }, ...others });
}

async function call<T>(peer: string, name: string, values: object): Promise<T> {
  const socket = connect(settings().peerSocket);
  socket.write(`${toWire({ peer, call: name, arguments: values })}\n`);
  const reply = await text(socket);
  if (reply === '') throw new Error(`The peers' process ended during ${peer}.${name}.`);
  const { result, error } = fromWire(reply) as { result: T; error?: string };
  if (error !== undefined) throw new Error(`${peer}: ${error.slice(0, 4_000)}`);
  return result;
}
