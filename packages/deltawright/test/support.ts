import { inspect } from 'node:util';
import { MemoryStore } from '@deltawright/storage';
import { FaultStore } from '@deltawright/testing';
import { DeltaTable } from '../src/index.ts';

export const LOCATION = 'memory://test';

/** A table on a store of its own that logs requests and can inject faults. `open` gives further, separate handles. */
export async function newTable(schema: Record<string, string>, options: any = {}) {
  const { rows, ...definition } = options;
  const store = new FaultStore(new MemoryStore());
  const table: DeltaTable<any> = await DeltaTable.create(LOCATION, { schema, storage: store, ...definition });
  if (rows) await table.append(rows);
  store.requests.length = 0;
  const open = (more: any = {}): Promise<DeltaTable<any>> => DeltaTable.open(LOCATION, { storage: store, ...more });
  return { table, store, open };
}

/** A handle whose writes start from the table as it is now, and so lose to whatever is committed meanwhile. */
export async function staleHandle(open: (options?: any) => Promise<DeltaTable<any>>) {
  return open({ version: (await (await open()).describe()).version });
}

/** Rows in a fixed order, for comparing. */
export function sorted<Row>(rows: readonly Row[]): Row[] {
  const keyed = rows.map((row) => ({ row, key: inspect(row, { depth: null, breakLength: Infinity }) }));
  return keyed.sort((left, right) => left.key.localeCompare(right.key, 'en', { numeric: true })).map(({ row }) => row);
}

export async function rowsOf(table: DeltaTable<any>, options?: any): Promise<any[]> {
  return sorted(await table.toArray(options));
}

export function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}

export function commitPath(version: number): string {
  return `_delta_log/${String(version).padStart(20, '0')}.json`;
}

/** The actions of one version, as they are stored. */
export async function actionsOf(store: FaultStore, version: number): Promise<any[]> {
  const text = Buffer.from(await store.get(commitPath(version))).toString();
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Commits actions as another engine would. */
export async function commitRaw(store: FaultStore, version: number, actions: object[]): Promise<void> {
  await store.putIfAbsent(commitPath(version), Buffer.from(actions.map((action) => JSON.stringify(action)).join('\n')));
}

/** The paths of the data and vector files on the store. */
export async function storedFiles(store: FaultStore): Promise<string[]> {
  const paths: string[] = [];
  for await (const { path } of store.list('')) if (!path.startsWith('_')) paths.push(path);
  return paths;
}

export async function errorOf(promise: PromiseLike<unknown>): Promise<any> {
  const [outcome] = await Promise.allSettled([promise]);
  if (outcome.status === 'fulfilled') throw new Error(`Expected a failure, got ${inspect(outcome.value)}`);
  return outcome.reason;
}
