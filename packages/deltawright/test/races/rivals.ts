import { MemoryStore } from '@deltawright/storage';
import { createTable, openTable, Table } from '@deltawright/table';
import { FaultStore, VirtualRuntime } from '@deltawright/testing';
import { actionsOf, commitRaw, newTable, range, staleHandle } from '../support.ts';

export const FAIL = { onConflict: 'fail' } as const;
export const ON_ID = { on: ['id'] };
export const NO_VECTORS = { properties: { 'delta.enableDeletionVectors': false } };
export const LAYOUTS = [
  ['with vectors', {}],
  ['without vectors', NO_VECTORS],
] as const;
export const COUNTERS = { id: 'integer', n: 'integer' };

export const counters = (ids: number[], n = 0) => ids.map((id) => ({ id, n }));

/** Rows as `id:n`, in order. */
export async function show(table: any): Promise<string> {
  const rows = await table.toArray();
  rows.sort((left, right) => left.id - right.id || left.n - right.n);
  return rows.map(({ id, n }) => `${id}:${n}`).join(' ');
}

/** A table with one file for each list of ids, and a handle that loses to every later commit. */
export async function contested(files: number[][] = [range(1, 5)], options = {}) {
  const made = await newTable(COUNTERS, options);
  for (const ids of files) await made.table.append(counters(ids));
  const stale = await staleHandle(made.open);
  made.store.requests.length = 0;
  return { ...made, stale };
}

/** Runs one step just before each of a write's puts of a commit, so that the write loses a round to each. */
export function beatWith(store: FaultStore, steps: (() => Promise<unknown>)[]): void {
  let isStepping = false;
  const isWritersPut = ({ method }) => method === 'putIfAbsent' && !isStepping;
  for (const step of steps) {
    store.intercept(isWritersPut, async (_, send) => {
      isStepping = true;
      await step();
      isStepping = false;
      return send();
    });
  }
}

export function recorder() {
  const events: any[] = [];
  const total = (name: string) => events.reduce((sum, event) => sum + (event[name] ?? 0), 0);
  const count = (type: string) => events.filter((event) => event.type === type).length;
  return { events, total, count, onEvent: (event: any) => events.push(event) };
}

export function dataUploads(store: FaultStore): number {
  return store.matching({ method: 'put', path: /^[^_].*\.parquet$/ }).length;
}

/** Commits what a copy-on-write engine would: it removes the files that a version added, and adds one with these rows. */
export async function rewriteAsAnotherEngine(store: FaultStore, at: { of: number; as: number }, rows: object[]) {
  const scratch = await newTable(COUNTERS, { rows });
  const { add } = (await actionsOf(scratch.store, 1)).find((action) => action.add);
  await store.put(add.path, await scratch.store.get(add.path));
  const removes = (await actionsOf(store, at.of))
    .filter((action) => action.add)
    .map(({ add: { path } }) => ({ remove: { path, dataChange: true, deletionTimestamp: add.modificationTime } }));
  await commitRaw(store, at.as, [{ commitInfo: { operation: 'UPDATE' } }, ...removes, { add }]);
}

/** Commits the first version's metadata again, edited. */
export async function alterTable(store: FaultStore, version: number, edit: (metaData: any, fields: any[]) => void) {
  const { metaData } = (await actionsOf(store, 0)).find((action) => action.metaData);
  const schema = JSON.parse(metaData.schemaString);
  edit(metaData, schema.fields);
  metaData.schemaString = JSON.stringify(schema);
  await commitRaw(store, version, [{ commitInfo: { operation: 'ALTER' } }, { metaData }]);
}

/** As `newTable`, on a virtual clock. Writes must run inside `runtime.run`. */
export async function virtualTable(properties = {}) {
  const runtime = new VirtualRuntime();
  const store = new FaultStore(new MemoryStore({ runtime }), runtime);
  const table = new Table<any>(await createTable({ store, runtime }, { schema: COUNTERS, properties }));
  await table.append(counters(range(1, 5)));
  const open = async (options = {}) => new Table<any>(await openTable({ store, runtime }, options));
  return { runtime, store, table, open };
}
