// Answers one JSON line with another: `load` reads a step's rows into memory, and `run` times the step.
import { readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeVector, Table, tableFromIPC } from 'apache-arrow';
import { DeltaTable, sql } from '../../../dist/index.mjs';
import { startProfiler } from './profiler.mjs';

const LOOP_SAMPLE_MS = 10;
const CLAUSES = { update: 'whenMatchedUpdateAll', delete: 'whenMatchedDelete', insert: 'whenNotMatchedInsertAll' };
const COUNTS = ['rowsInserted', 'rowsUpdated', 'rowsRedone', 'attempts'];

let step;
/** The source of each call. A step without rows makes one call. */
let parts = [undefined];
let isFinishing = false;

function load(command) {
  step = command.step;
  if (!step.file) return {};
  const { file, calls = 1, asObjects } = step;
  parts = split(tableFromIPC(readFileSync(file)), calls);
  if (asObjects) parts = parts.map((part) => Array.from(part, (row) => ({ ...row.toJSON(), at: new Date(row.at) })));
  return {};
}

function split(rows, count) {
  const size = rows.numRows / count;
  return Array.from({ length: count }, (_, index) => rows.slice(index * size, (index + 1) * size));
}

async function* repeated(rows) {
  for (let time = 0; time < step.times; time++) {
    const offset = BigInt(time * rows.numRows);
    for (const batch of rows.batches) {
      const ids = batch.getChild('id').toArray();
      yield new Table(batch).setChild('id', makeVector(ids.map((id) => id + offset)));
    }
  }
}

const OPERATIONS = {
  append: (table, rows) => table.append(rows),
  appendStream: (table, rows) => table.append(repeated(rows)),
  upsert: (table, rows, call) =>
    table.upsert(rows, { on: step.on, ...(step.idempotent && { idempotencyKey: `new-${call}` }) }),
  merge(table, rows) {
    const merge = table.merge(rows, { on: step.on.map((key) => `t.${key} = s.${key}`).join(' AND ') });
    return step.clauses.reduce((built, { action, ...clause }) => built[CLAUSES[action]](clause), merge).execute();
  },
  writer: (table, rows) => pipeline(Readable.from(rows), table.writer(step.on && { on: step.on })),
  async stage(table, rows) {
    const receipts = split(rows, step.receipts).map((part) => table.stage(part));
    return table.publish(await Promise.all(receipts));
  },
  delete: (table) => table.delete({ where: step.where }),
  update(table) {
    const set = Object.fromEntries(Object.entries(step.set).map(([name, text]) => [name, sql([text])]));
    return table.update({ where: step.where, set });
  },
  optimize: (table) => table.optimize({ zOrderBy: step.zOrderBy }),
  checkpoint: (table) => table.checkpoint(),
  open: async (table) => ({ answer: (await table.describe()).version }),
  async scan(table) {
    const batches = [];
    for await (const batch of table.batches()) batches.push(batch);
    return { answer: batches.reduce((total, { numRows }) => total + numRows, 0) };
  },
};

async function perform({ url, storage }, sources) {
  const outcome = {
    failures: [],
    callSeconds: [],
    callBytes: [],
    ...Object.fromEntries(COUNTS.map((key) => [key, 0])),
  };
  const startMs = performance.now();
  const table = await DeltaTable.open(url, { storage, autoCompact: step.autoCompact });
  const call = async (rows, index) => {
    const callStartMs = performance.now();
    const result = await OPERATIONS[step.op](table, rows, index).catch(
      (error) => void outcome.failures.push(error.stack),
    );
    outcome.callSeconds.push((performance.now() - callStartMs) / 1000);
    if (step.withinSeconds) outcome.callBytes.push(process.memoryUsage.rss());
    for (const key of COUNTS) outcome[key] += result?.[key] ?? 0;
    outcome.answer = result?.answer;
  };
  const isOver = () => isFinishing || performance.now() - startMs > step.withinSeconds * 1000;
  if (step.together) await Promise.all(sources.map(call));
  else for (let index = 0; index < sources.length && !isOver(); index++) await call(sources[index], index);
  // Work that the writes left in the background counts too.
  await table.close();
  return { ...outcome, seconds: (performance.now() - startMs) / 1000 };
}

async function run({ table, warmUp, profile }) {
  isFinishing = false;
  const stopProfiler = profile && (await startProfiler(profile));
  const delays = monitorEventLoopDelay({ resolution: LOOP_SAMPLE_MS });
  delays.enable();
  // A stall is seen only between two samples.
  await sleep(2 * LOOP_SAMPLE_MS);
  const outcome = await perform(table, parts.slice(0, warmUp));
  await sleep(2 * LOOP_SAMPLE_MS);
  delays.disable();
  if (stopProfiler) await stopProfiler();
  const lateMs = (nanoseconds) => Math.max(0, nanoseconds / 1e6 - LOOP_SAMPLE_MS);
  return { ...outcome, loopDelayMs: { p99: lateMs(delays.percentile(99)), max: lateMs(delays.max) } };
}

async function create({ table: { url, storage }, schema, partitionBy, properties }) {
  await DeltaTable.create(url, { schema, storage, partitionBy, properties });
  return {};
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const command = JSON.parse(line);
  // The one command that comes during another: no further call starts.
  if (command.name === 'finish') isFinishing = true;
  else console.log(JSON.stringify(await { load, create, run }[command.name](command)));
});
