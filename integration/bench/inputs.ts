import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { ROOT, settings, type TestTable } from '../support/index.ts';
import type { Rows } from './data.ts';
import { Runner, reach } from './runner.ts';
import type { Engine, Step } from './workload.ts';

export const OUTPUT_FOLDER = join(ROOT, '.cache/bench');

let tools: Runner | undefined;
const files = new Map<string, string>();

/** Calls a function of data_tools.py. Make one call at a time. */
export async function dataTool<Reply>(name: string, values: object): Promise<Reply> {
  if (!tools?.isRunning) tools = await Runner.start('data');
  return tools.ask(name, values);
}

/** A file that holds the rows, from which every engine reads them. */
export async function fileOf({ sql }: Rows, format: 'arrow' | 'csv' = 'arrow'): Promise<string> {
  let path = files.get(format + sql);
  if (!path) {
    path = join(settings().scratch, `${randomUUID()}.${format}`);
    await dataTool(`write_${format}`, { sql, path });
    files.set(format + sql, path);
  }
  return path;
}

/** The count of a table's rows and the sum of their hashes, as another engine reads them. */
export async function checksumOf(table: TestTable, engine: Engine = 'deltawright'): Promise<string> {
  if (engine !== 'lance') return dataTool('checksum_table', { table: reach(table) });
  const path = join(table.url, 'rows.arrow');
  const lance = await Runner.start('lance');
  await lance.ask('export', { table: reach(table), path });
  await lance.stop();
  return dataTool('checksum_arrow', { path });
}

export async function assertRows(table: TestTable, sql: string): Promise<void> {
  const [found, expected] = [await checksumOf(table), await dataTool('checksum_query', { sql })];
  if (found !== expected) throw new Error(`The table ends with other rows: ${found} against ${expected}`);
}

/** What a runner reports of one step. Peers give the time, and what else they know. */
export interface Outcome {
  seconds: number;
  /** Of a read: the rows scanned, or the version opened. */
  answer?: number;
  /** Writes that delta-rs's user had to run again. */
  reruns?: number;
  failures: string[];
  callSeconds: number[];
  /** The resident set after each call. */
  callBytes: number[];
  rowsInserted: number;
  rowsUpdated: number;
  rowsRedone: number;
  attempts: number;
  loopDelayMs?: { p99: number; max: number };
}

interface RunOptions {
  /** Makes only this many of the step's calls. */
  readonly warmUp?: number;
  /** The name under which to save CPU profiles. */
  readonly profile?: string;
}

/** A new process that holds the step's rows in memory. */
export async function prepare(engine: Engine, step: Step) {
  const file = 'rows' in step ? await fileOf(step.rows) : undefined;
  const runner = await Runner.start(engine);
  const loaded = runner.ask('load', { step: { ...step, file } });
  loaded.catch(() => {});
  const run = async (table: TestTable, { warmUp, profile }: RunOptions = {}) => {
    await loaded;
    return runner.ask<Outcome>('run', {
      table: reach(table),
      warmUp,
      profile: profile && join(OUTPUT_FOLDER, profile),
    });
  };
  return { runner, loaded, run };
}

export function assertSucceeded(outcomes: readonly Outcome[]): void {
  const failures = outcomes.flatMap((outcome) => outcome.failures ?? []);
  if (failures.length > 0) throw new Error(`${failures.length} calls failed. The first: ${failures[0]}`);
}

/** Runs one step in a process of its own. */
export async function runOnce(engine: Engine, step: Step, table: TestTable) {
  const { runner, run } = await prepare(engine, step);
  const outcome = { ...(await run(table)), peakBytes: runner.peakBytes };
  await runner.stop();
  assertSucceeded([outcome]);
  return outcome;
}
