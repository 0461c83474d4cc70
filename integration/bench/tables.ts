import { copyFileSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { behindProxy, copyTable, disk, type RunningProxy, run, stores, type TestTable } from '../support/index.ts';
import { orders, schemaOf, sequence } from './data.ts';
import { fileOf, runOnce } from './inputs.ts';
import { Runner, reach } from './runner.ts';
import type { Engine, StoreName, TableSpec } from './workload.ts';

export const LATENCY_MS = 25;
/** No engine changes these in place, so that a copy can share them with its template. */
const IMMUTABLE = /\.(parquet|lance)$|^\d{20}\.json$/;

const templates = new Map<TableSpec, Partial<Record<Engine, TestTable>>>();
const copies: (TestTable & { proxy?: RunningProxy })[] = [];

async function templateOf(engine: Engine, spec: TableSpec): Promise<TestTable> {
  const writer = spec.writtenBy ?? engine;
  const built = templates.get(spec) ?? {};
  templates.set(spec, built);
  built[writer] ??= await build(writer, spec);
  return built[writer];
}

async function build(engine: Engine, spec: TableSpec): Promise<TestTable> {
  // delta-rs writes Spark's table in a fraction of the time. Spark gets vectors, with which it is faster.
  if (engine === 'spark') return build('delta-rs', { ...spec, properties: { 'delta.enableDeletionVectors': 'true' } });
  const { shape = orders, rows, appends = 1, partitionBy, fill } = spec;
  const table = disk.newTable();
  const runner = await Runner.start(engine);
  await runner.ask('create', {
    table: reach(table),
    schema: schemaOf(shape),
    sample: await fileOf(sequence(1, 0, shape)),
    partitionBy,
    properties: { ...spec.properties, ...(engine === 'deltawright' && spec.ourProperties) },
  });
  await runner.stop();
  if (fill) await fill(table, (step) => runOnce(engine, step, table));
  else if (rows > 0) await runOnce(engine, { op: 'append', rows: sequence(rows, 0, shape), calls: appends }, table);
  return table;
}

export function linkFolder(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const copy = entry.isDirectory() ? linkFolder : IMMUTABLE.test(entry.name) ? linkSync : copyFileSync;
    copy(join(from, entry.name), join(to, entry.name));
  }
}

export interface Copy {
  /** For set-up and checks. */
  readonly direct: TestTable;
  /** For timed work: on a server, through a proxy that delays and counts requests. */
  readonly timed: TestTable & { readonly proxy?: RunningProxy };
}

/** A copy of the starting table, which lasts until `dropCopies`. */
export async function copyOf(engine: Engine, spec: TableSpec, store: StoreName): Promise<Copy> {
  const template = await templateOf(engine, spec);
  const direct =
    store === 'disk' ? disk.newTable() : await copyTable(template, stores.find(({ name }) => name === store)!);
  if (store === 'disk') linkFolder(template.url, direct.url);
  const timed = store === 'disk' ? direct : await behindProxy(direct, { latencyMs: LATENCY_MS });
  copies.push(timed);
  // Otherwise the first fsync of a timed write would wait for the set-up's writes.
  await run(['sync', '--file-system', template.url]);
  return { direct, timed };
}

export async function dropCopies(): Promise<void> {
  for (const { proxy, url } of copies.splice(0)) await (proxy?.close() ?? rm(url, { recursive: true, force: true }));
}
