import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { systemRuntime } from '@deltawright/schema';
import type { FaultStore } from '@deltawright/testing';
import { parquetReadObjects } from 'hyparquet';
import { expect, onTestFinished } from 'vitest';
import { DeltaError } from '../../src/index.ts';
import { actionsOf, errorOf } from '../support.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const COMMIT = { method: 'putIfAbsent', path: /^_delta_log\/\d+\.json$/ } as const;
export const DATA_PUT = { method: 'put', path: /^(?!_).*\.parquet$/ } as const;
export const DATA_GET = { method: 'get', path: /^(?!_).*\.parquet$/ } as const;
export const NO_VECTORS = { 'delta.enableDeletionVectors': false };

/** Table definitions with vectors on and off, whole and partitioned by the column `p`. */
export const LAYOUTS = [true, false].flatMap((vectors) =>
  [[], ['p']].map((partitionBy) => ({
    layout: `vectors ${vectors ? 'on' : 'off'}, ${partitionBy.length > 0 ? 'partitioned' : 'whole'}`,
    vectors,
    definition: { partitionBy, properties: vectors ? {} : NO_VECTORS },
  })),
);

/** Expects a DeltaError with this code, whose message has every one of the parts. */
export async function refused(promise: PromiseLike<unknown>, code: string, ...parts: (string | RegExp)[]) {
  const error = await errorOf(promise);
  if (!(error instanceof DeltaError)) throw error;
  expect(error.code, error.message).toBe(code);
  for (const part of parts) expect(error.message).toMatch(part);
  return error as any;
}

/** `[inserted, updated, deleted]`. */
export function counts({ rowsInserted, rowsUpdated, rowsDeleted }: any): number[] {
  return [rowsInserted, rowsUpdated, rowsDeleted];
}

export async function columnOf(table: any, name: string, options?: object): Promise<any[]> {
  const values = (await table.toArray(options)).map((row: any) => row[name]);
  return values.sort((left: any, right: any) => (left < right ? -1 : left > right ? 1 : 0));
}

export async function versionOf(table: any): Promise<number> {
  return (await table.describe()).version;
}

/** The bodies of one version's actions of one kind. */
export async function logged(store: FaultStore, version: number, kind: string): Promise<any[]> {
  return (await actionsOf(store, version)).flatMap((action) => action[kind] ?? []);
}

export async function pathsIn(store: FaultStore, folder = ''): Promise<string[]> {
  const paths: string[] = [];
  for await (const { path } of store.list(folder)) paths.push(path);
  return paths;
}

/** The rows of a Parquet file, by a reader other than the product's. */
export async function decode(store: FaultStore, path: string): Promise<any[]> {
  return parquetReadObjects({ file: (await store.get(path)).slice().buffer });
}

/** The data files that a read with this condition fetches, on a handle that has cached none. */
export async function filesRead({ store, open }: any, where: unknown): Promise<number> {
  const table = await open();
  store.requests.length = 0;
  await table.toArray({ where });
  return new Set(store.matching(DATA_GET).map(({ path }: any) => path)).size;
}

/** Moves the clock of the library and of memory stores forward, until the test ends. */
export function advanceClock(ms: number): void {
  const { now } = systemRuntime;
  systemRuntime.now = () => now() + ms;
  onTestFinished(() => {
    systemRuntime.now = now;
  });
}

export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'deltawright-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A streamed source that gives its rows only after `release()`. */
export function heldSource(rows: object[]) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  async function* read() {
    await released;
    yield* rows;
  }
  return { source: read(), release };
}

/** Whether the promise settles without anything else having to happen first. */
export async function settlesAlone(promise: Promise<unknown>, turns = 3_000): Promise<boolean> {
  let isSettled = false;
  Promise.allSettled([promise]).then(() => {
    isSettled = true;
  });
  for (let turn = 0; turn < turns && !isSettled; turn++) await systemRuntime.sleep(1);
  return isSettled;
}
