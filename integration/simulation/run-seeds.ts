import { fork } from 'node:child_process';
import { on } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from './bundle.ts';
import type { PlantedFault } from './planted-faults.ts';
import type { Report } from './simulate.ts';

const SEEDS_AT_ONCE = 20;
/** A loop that never yields is beyond the virtual clock's sight. */
const SEED_TIMEOUT_MS = 120_000;

/** Warnings are checked, not printed. Nearly all garbage dies young, so a larger nursery saves most collections. */
const NODE_OPTIONS = ['--no-warnings', '--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'];

export interface RunOptions {
  readonly jobs?: number;
  readonly fault?: PlantedFault;
  /** Every report then has a trace with all requests, and its digest. */
  readonly verbose?: boolean;
  /** Options for Node in the child processes, such as `--cpu-prof`. */
  readonly nodeOptions?: readonly string[];
}

/** Runs the seeds in child processes, until they are done or `onReport` returns `'stop'`. */
export async function runSeeds(
  seeds: readonly number[],
  { jobs = 1, fault, verbose = false, nodeOptions = [] }: RunOptions,
  onReport: (report: Report) => unknown,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'deltawright-simulation-'));
  const script = join(folder, 'simulation.cjs');
  let next = 0;

  async function work(): Promise<void> {
    const child = fork(script, { execArgv: [...NODE_OPTIONS, ...nodeOptions] });
    const reports = on(child, 'message', { close: ['exit'] });
    const watchdog = setTimeout(() => child.kill(), SEED_TIMEOUT_MS);
    try {
      while (next < seeds.length) {
        const batch = seeds.slice(next, next + SEEDS_AT_ONCE);
        next += batch.length;
        child.send({ seeds: batch, verbose });
        for (const seed of batch) {
          const { done, value } = await reports.next();
          if (done) throw new Error(`The simulation hung or died in seed ${seed}.`);
          watchdog.refresh();
          if (onReport(value[0]) !== 'stop') continue;
          next = seeds.length;
          return void child.kill();
        }
      }
    } finally {
      clearTimeout(watchdog);
      if (child.connected) child.disconnect();
    }
  }

  try {
    await bundle(script, fault);
    await Promise.all(Array.from({ length: jobs }, work));
  } finally {
    next = seeds.length;
    await rm(folder, { recursive: true });
  }
}

export function seedRange(from: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => from + index);
}

export function addTotals(totals: Record<string, number>, report: Report): void {
  for (const [name, count] of Object.entries(report.totals)) totals[name] = (totals[name] ?? 0) + count;
}
