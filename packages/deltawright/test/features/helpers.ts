import type { FaultStore } from '@deltawright/testing';
import { expect } from 'vitest';
import { decode, logged, pathsIn, refused } from '../api/helpers.ts';
import { actionsOf, commitRaw, range } from '../support.ts';

export const VALUE = 'DELTA_INVALID_VALUE';
export const SCHEMA = 'DELTA_INVALID_SCHEMA';
export const ARGUMENT = 'DELTA_INVALID_ARGUMENT';
export const MAPPED = { 'delta.columnMapping.mode': 'name' };
export const FEED = { 'delta.enableChangeDataFeed': true };
export const TRACKED = { 'delta.enableRowTracking': true };
export const on = ['id'];

/** Expects the write to be refused, and the store to be as it was. */
export async function refusedCleanly(
  store: FaultStore,
  write: () => PromiseLike<unknown>,
  code: string,
  ...parts: (string | RegExp)[]
) {
  const before = await pathsIn(store);
  const error = await refused(write(), code, ...parts);
  expect(await pathsIn(store), String(write)).toEqual(before);
  return error;
}

/** The actions of every version. */
export async function wholeLog(store: FaultStore): Promise<any[][]> {
  const count = (await pathsIn(store, '_delta_log/')).filter((path) => /\/\d+\.json$/.test(path)).length;
  return Promise.all(range(0, count).map((version) => actionsOf(store, version)));
}

export async function lastLogged(store: FaultStore, kind: string): Promise<any> {
  return (await wholeLog(store)).flat().findLast((action) => action[kind])?.[kind];
}

export async function loggedFields(store: FaultStore): Promise<any[]> {
  return JSON.parse((await lastLogged(store, 'metaData')).schemaString).fields;
}

export async function liveFiles(store: FaultStore): Promise<any[]> {
  const live = new Map<string, any>();
  for (const actions of await wholeLog(store)) {
    for (const { remove } of actions) if (remove) live.delete(remove.path);
    for (const { add } of actions) if (add) live.set(add.path, add);
  }
  return [...live.values()];
}

/** Commits a new definition as another engine would. `edit` changes the parts in place. */
export async function redefine(store: FaultStore, edit: (parts: any) => void): Promise<void> {
  const [metaData, protocol] = await Promise.all(['metaData', 'protocol'].map((kind) => lastLogged(store, kind)));
  const schema = JSON.parse(metaData.schemaString);
  const more: object[] = [];
  edit({ fields: schema.fields, configuration: metaData.configuration, protocol, more });
  const actions = [{ protocol }, { metaData: { ...metaData, schemaString: JSON.stringify(schema) } }, ...more];
  const inCommitTimestamp = (await lastLogged(store, 'commitInfo')).inCommitTimestamp + 1 || undefined;
  await commitRaw(store, (await wholeLog(store)).length, [{ commitInfo: { inCommitTimestamp } }, ...actions]);
}

/** Each row's tracked id and commit version, by its `id`. Rows are told from their deleted forms by `n`. */
export async function trackingOf({ store, table }: any): Promise<Map<number, { rowId: number; version: number }>> {
  const { configuration } = await lastLogged(store, 'metaData');
  const fields = await loggedFields(store);
  const [id, n] = ['id', 'n'].map(
    (name) => fields.find((each) => each.name === name).metadata['delta.columnMapping.physicalName'] ?? name,
  );
  const current = new Map((await table.toArray()).map((row: any) => [row.id, row.n]));
  const found = new Map();
  for (const add of await liveFiles(store)) {
    for (const [position, row] of (await decode(store, decodeURIComponent(add.path))).entries()) {
      if (current.get(row[id]) !== row[n]) continue;
      const stored = (kind: string) => row[configuration[`delta.rowTracking.materialized${kind}ColumnName`]];
      found.set(row[id], {
        rowId: Number(stored('RowId') ?? add.baseRowId + position),
        version: Number(stored('RowCommitVersion') ?? add.defaultRowCommitVersion),
      });
    }
  }
  expect(found.size).toBe(current.size);
  return found;
}

/** One version's changes as `type id n`, sorted. */
export async function feedOf(table: any, version: number): Promise<string[]> {
  const changes: string[] = [];
  for await (const row of table.changes({ startVersion: version, endVersion: version })) {
    changes.push(`${row._change_type} ${row.id} ${row.n}`);
  }
  return changes.sort();
}

export async function operationOf(store: FaultStore, version: number): Promise<string> {
  return (await logged(store, version, 'commitInfo'))[0].operation;
}
