// pnpm bench [--alone] [workload names]: deltawright beside delta-rs, with default settings on both sides.
import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { behindProxy, copyTable, deltaRs, disk, minio, run, startServices, type TestTable } from '../support/index.ts';
import { sequence } from './data.ts';
import { type Engine, Runner } from './runner.ts';
import { WORKLOADS, type Workload } from './workloads.ts';

const LATENCY_MS = 25;
const LOCAL_RUNS = 3;
/** Ties every column to its row's id. */
const CHECKSUM = `SELECT count(*) AS n, sum(id) AS ids, sum((id % 997 + 1) * (amount + ascii(token) + ascii(right(token, 1))
  + length(status) + CAST(score * 1000 AS BIGINT) + CAST("at" AS BIGINT) % 1000003)) AS cells FROM t`;

interface Measurement {
  seconds: number;
  peakBytes: number;
  /** Of the slowest process in the first run, in which nothing is warm. */
  firstSeconds: number;
  requests?: number;
  uploadedBytes?: number;
  checksum?: unknown;
}

const templates = new Map<string, TestTable>();

/** The workload's starting table, as the engine itself writes it. */
async function templateOf(engine: Engine, { rows, files }: Workload['table']): Promise<TestTable> {
  const key = `${engine} ${rows} ${files}`;
  let table = templates.get(key);
  if (table) return table;
  table = disk.newTable();
  const runner = new Runner(engine);
  await runner.create(table);
  if (rows > 0) {
    await runner.load({ op: 'append', rows: sequence(rows), calls: files });
    await runner.run(table);
  }
  await runner.stop();
  templates.set(key, table);
  return table;
}

async function measure(engine: Engine, { table, steps, isRemote }: Workload): Promise<Measurement> {
  const template = await templateOf(engine, table);
  const runners = steps.map(() => new Runner(engine));
  await Promise.all(runners.map((runner, index) => runner.load(steps[index])));
  const times: number[] = [];
  const others: Partial<Measurement> = {};
  for (let round = 0; round < (isRemote ? 1 : LOCAL_RUNS); round++) {
    const copy = await copyTable(template, isRemote ? minio : disk);
    // Otherwise the first fsync of a timed write would wait for the copy.
    await run(['sync']);
    const proxied = isRemote ? await behindProxy(copy, { latencyMs: LATENCY_MS }) : undefined;
    times.push(Math.max(...(await Promise.all(runners.map((runner) => runner.run(proxied ?? copy))))));
    if (round === 0) others.checksum = await deltaRs.query(copy, CHECKSUM);
    if (proxied) {
      Object.assign(others, { requests: proxied.proxy.requests.length, uploadedBytes: proxied.proxy.bytes.uploaded });
      await proxied.proxy.close();
    } else await rm(copy.url, { recursive: true });
  }
  const peakBytes = Math.max(...runners.map((runner) => runner.peakBytes));
  await Promise.all(runners.map((runner) => runner.stop()));
  return { ...others, seconds: Math.min(...times), firstSeconds: times[0], peakBytes };
}

function cell({ seconds, firstSeconds, peakBytes, requests, uploadedBytes = 0 }: Measurement): string {
  const megabytes = (bytes: number) => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
  const time = (value: number) => `${Number(value.toPrecision(3))} s`;
  const detail =
    requests === undefined
      ? `first run ${time(firstSeconds)}`
      : `${requests.toLocaleString('en')} requests, ${megabytes(uploadedBytes)} sent`;
  return `${time(seconds)} (${detail}), ${megabytes(peakBytes)}`;
}

const { values, positionals } = parseArgs({ options: { alone: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((name) => !WORKLOADS.some((workload) => workload.name === name));
if (unknown)
  throw new Error(`No workload is named ${unknown}. There are: ${WORKLOADS.map(({ name }) => name).join(', ')}.`);

const services = await startServices();
try {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}\n`);
  console.log('| Work | deltawright | delta-rs | Ratio |\n|---|---|---|---|');
  for (const workload of WORKLOADS.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
    const ours = await measure('deltawright', workload);
    const theirs = values.alone ? undefined : await measure('delta-rs', workload);
    if (theirs)
      assert.deepEqual(ours.checksum, theirs.checksum, `The engines end ${workload.name} with different rows.`);
    const ratio = theirs && Number((theirs.seconds / ours.seconds).toPrecision(2));
    console.log(`| ${workload.title} | ${cell(ours)} | ${theirs ? cell(theirs) : ''} | ${ratio ?? ''} |`);
  }
} finally {
  await services.stop();
}
