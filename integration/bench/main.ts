// The benchmark's command. README.md, in this folder, gives its options and its method.
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, startServices, stores } from '../support/index.ts';
import { chart } from './chart.ts';
import { OUTPUT_FOLDER } from './inputs.ts';
import { measure } from './measure.ts';
import { markdown, summary } from './report.ts';
import { type Result, save, savedResults } from './results.ts';
import { halt, resume } from './runner.ts';
import { dropCopies } from './tables.ts';
import type { Comparison, Engine, StoreName, Workload } from './workload.ts';
import { workloadGroups } from './workloads/index.ts';

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    alone: { type: 'boolean' },
    scale: { type: 'string', default: '1' },
    store: { type: 'string' },
    limit: { type: 'string', default: '400' },
    rounds: { type: 'string', default: '3' },
    profile: { type: 'boolean' },
    report: { type: 'boolean' },
    list: { type: 'boolean' },
  },
});
const scale = Number(options.scale);
const limitSeconds = Number(options.limit);
if (!(scale > 0 && scale <= 1)) refuse('--scale takes a number above 0, up to 1.');
const rounds = Number(options.rounds);
if (!(rounds >= 1)) refuse('--rounds takes a number from 1 up.');
if (!(limitSeconds > 0)) refuse('--limit takes a number of seconds.');
if (options.store && !stores.some(({ name }) => name === options.store))
  refuse('--store takes disk, minio or azurite.');
const groups = workloadGroups((size, least = 1) => Math.max(Math.round(size * scale), Math.min(least, size)));
const machine = `${availableParallelism()} cores of ${cpus()[0].model} (${process.arch}), Node ${process.version}`;

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function chosen(): Workload[] {
  const all = Object.values(groups).flat();
  const named = (name: string) => {
    const found = name === 'all' ? all : (groups[name] ?? all.filter((workload) => workload.name === name));
    return found.length > 0 ? found : refuse(`No workload or group is named ${name}. --list shows them.`);
  };
  return [...new Set((names.length > 0 ? names : ['reach']).flatMap(named))];
}

/** A failure, or the time limit, ends this work alone. */
async function attempt<T>({ errors }: Result, label: string, work: () => Promise<T>): Promise<T | undefined> {
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    halt();
  }, limitSeconds * 1000);
  try {
    return await work();
  } catch (error) {
    halt();
    errors.push(`${label}: ${isLate ? `stopped after ${limitSeconds} s` : (error as Error).message}`);
    return undefined;
  } finally {
    clearTimeout(timer);
    await dropCopies();
    resume();
  }
}

async function compare(workload: Comparison, result: Result): Promise<void> {
  const { name, store, engines } = result;
  const peers: Engine[] = ['delta-rs', ...(store === 'disk' ? (workload.otherPeers ?? []) : [])];
  for (const engine of ['deltawright' as const, ...(options.alone ? [] : peers)]) {
    const profile = options.profile && engine === 'deltawright' ? name : undefined;
    const measured = await attempt(result, engine, () => measure(engine, workload, store, { profile, rounds }));
    if (measured) engines[engine] = measured;
  }
  const isSame = (each: Result) => each.name === name && each.store === store && each.machine === machine;
  const earlier = options.alone && savedResults(scale).findLast((each) => isSame(each) && each.engines['delta-rs']);
  if (earlier) {
    for (const peer of peers) if (earlier.engines[peer]) engines[peer] = earlier.engines[peer];
    result.hasEarlierPeers = true;
  }
  for (const peer of peers) {
    const [ours, theirs] = [engines.deltawright?.checksum, engines[peer]?.checksum];
    if (ours && theirs && ours !== theirs)
      result.errors.push(`${peer} ends with other rows: ${theirs} against ${ours}`);
  }
}

async function runWorkload(workload: Workload): Promise<Result> {
  const { name, title, store: ownStore = 'disk' } = workload;
  const store = (options.store as StoreName | undefined) ?? ownStore;
  const goal = store === ownStore && 'goal' in workload ? workload.goal : undefined;
  const result: Result = {
    name,
    title,
    store,
    scale,
    at: new Date().toISOString(),
    machine,
    goal,
    engines: {},
    errors: [],
  };
  if ('conduct' in workload)
    result.findings = await attempt(result, 'deltawright', () =>
      workload.conduct(store, options.profile ? name : undefined),
    );
  else await compare(workload, result);
  return result;
}

async function runAll(workloads: Workload[]): Promise<void> {
  mkdirSync(OUTPUT_FOLDER, { recursive: true });
  const services = await startServices();
  process.on('exit', halt);
  try {
    console.log(`${machine}${scale < 1 ? `, sizes scaled by ${scale}` : ''}`);
    for (const workload of workloads) {
      const startMs = performance.now();
      const result = await runWorkload(workload);
      console.log(`\n${summary(result)}\n  (${Math.round((performance.now() - startMs) / 1000)} s with set-up)`);
      // The profiler slows what it watches.
      if (!options.profile) save(result);
      if (result.errors.length > 0) process.exitCode = 1;
    }
    if (options.profile) console.log(`\nThe profiles are in ${OUTPUT_FOLDER}.`);
  } finally {
    halt();
    await services.stop();
  }
}

/** Reports the latest result of each workload on each store. */
function report(): void {
  const saved = savedResults(scale);
  if (saved.length === 0) refuse(`No results of scale ${scale} are saved. Run the benchmark first.`);
  const latest = (workloads: Workload[]) =>
    workloads.flatMap(({ name }) =>
      stores.flatMap((store) => saved.findLast((each) => each.name === name && each.store === store.name) ?? []),
    );
  console.log(markdown(Object.entries(groups).map(([name, workloads]) => [name, latest(workloads)])));
  const path = join(scale === 1 ? join(ROOT, 'docs') : OUTPUT_FOLDER, 'benchmarks.svg');
  writeFileSync(path, chart(latest(groups.reach).filter(({ goal }) => goal)));
  console.error(`\nThe chart is ${path}.`);
}

function list(): void {
  for (const [group, workloads] of Object.entries(groups))
    console.log([group, ...workloads.map(({ name, title }) => `  ${name.padEnd(26)}${title}`)].join('\n'));
}

if (options.list) list();
else if (options.report) report();
else await runAll(chosen());
