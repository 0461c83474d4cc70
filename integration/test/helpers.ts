import { DeltaTable } from '../../packages/deltawright/src/index.ts';
import { copyTable, deltaRs, disk, sorted, spark, type TestTable } from '../support/index.ts';

export { sql } from '../../packages/deltawright/src/index.ts';
export { range } from '../../packages/deltawright/test/support.ts';

export const COUNTERS = { id: 'long', region: 'string', n: 'long' };

export function counter(id: number, n = 1, region = 'hot') {
  return { id: BigInt(id), region, n: BigInt(n) };
}

/** What the table must hold once each of these rows has been added to the counter with its id. */
export function totals(rows: readonly ReturnType<typeof counter>[]) {
  const byId = new Map<bigint, (typeof rows)[number]>();
  for (const row of rows) byId.set(row.id, { ...row, n: row.n + (byId.get(row.id)?.n ?? 0n) });
  return sorted([...byId.values()]);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export async function create({ url, storage }: TestTable, schema: any, { rows, ...options }: any = {}) {
  const table: DeltaTable<any> = await DeltaTable.create(url, { schema, storage, ...options });
  if (rows) await table.append(rows);
  return table;
}

export function open({ url, storage }: TestTable, options: object = {}): Promise<DeltaTable<any>> {
  return DeltaTable.open(url, { storage, ...options });
}

export async function ourRows(place: TestTable) {
  return sorted(await (await open(place)).toArray({ timestamps: 'string' }));
}

export async function deltaRsRows(...args: Parameters<typeof deltaRs.query>) {
  return sorted(await deltaRs.query(...args));
}

export async function sparkRows(...args: Parameters<typeof spark.query>) {
  return sorted(await spark.query(...args));
}

/** Spark's name for the table, or for a copy of one on Azurite. */
export async function sparkName(place: TestTable): Promise<string> {
  return spark.name(place.store === 'azurite' ? await copyTable(place, disk) : place);
}

/** The rows of several queries with the same columns. They run as one, as each query costs Spark a second or so. */
export async function batched(run: (sql: string) => Promise<Record<string, unknown>[]>, queries: readonly string[]) {
  const rows = await run(queries.map((query, at) => `SELECT '${at}' AS part, * FROM (${query})`).join(' UNION ALL '));
  return queries.map((_, at) => sorted(rows.filter(({ part }) => part === `${at}`).map(({ part, ...row }) => row)));
}
