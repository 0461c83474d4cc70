// pnpm simulate [--seeds N] [--from N] [--jobs N] [--plant FAULT] [--verbose] [--profile]
import { parseArgs } from 'node:util';
import { PLANTED_FAULTS } from './planted-faults.ts';
import { addTotals, runSeeds, seedRange } from './run-seeds.ts';

const PROGRESS_EVERY_MS = 10_000;
/** Later failures get their message alone. */
const MAX_TRACES = 10;

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '1000' },
    from: { type: 'string', default: '1' },
    jobs: { type: 'string', default: '1' },
    plant: { type: 'string' },
    verbose: { type: 'boolean', default: false },
    profile: { type: 'boolean', default: false },
  },
});

function wholeNumber(name: 'seeds' | 'from' | 'jobs'): number {
  if (/^[1-9]\d{0,8}$/.test(values[name])) return Number(values[name]);
  throw new Error(`--${name} takes a whole number from 1 up, not ${values[name]}.`);
}

const seeds = seedRange(wholeNumber('from'), wholeNumber('seeds'));
const fault = values.plant === undefined ? undefined : PLANTED_FAULTS[values.plant];
if (values.plant !== undefined && !fault) throw new Error(`--plant takes ${Object.keys(PLANTED_FAULTS).join(', ')}.`);

const totals: Record<string, number> = {};
const failed: number[] = [];
const startMs = performance.now();
let done = 0;
let cpuMs = 0;

function progress(): string {
  const tookMs = performance.now() - startMs;
  const pace = `${(tookMs / 1000).toFixed(0)} s, ${(cpuMs / Math.max(done, 1)).toFixed(1)} ms of CPU a seed`;
  return `${done} of ${seeds.length} seeds, ${failed.length} failed, ${pace}`;
}

const ticker = setInterval(() => console.log(progress()), PROGRESS_EVERY_MS).unref();
const nodeOptions = values.profile ? ['--cpu-prof'] : [];
await runSeeds(seeds, { jobs: wholeNumber('jobs'), fault, verbose: values.verbose, nodeOptions }, (report) => {
  done++;
  cpuMs += report.cpuMs;
  addTotals(totals, report);
  if (report.failure) failed.push(report.seed);
  if (report.trace && (values.verbose || failed.length <= MAX_TRACES)) console.log(`\n${report.trace}`);
  if (report.failure) console.log(`SEED ${report.seed} FAILED: ${report.failure}\n`);
});
clearInterval(ticker);

for (const name of Object.keys(totals).sort())
  console.log(`${totals[name].toLocaleString('en').padStart(12)}  ${name}`);
console.log(progress());
if (failed.length > 0) {
  console.log(`Failed: ${failed.join(' ')}\nReplay one with: pnpm simulate --from ${failed[0]} --seeds 1 --verbose`);
  process.exitCode = 1;
}
