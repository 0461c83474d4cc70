// The bundle's entry. It runs the seeds that its parent sends, and answers with one report for each.
import { simulate, warmUp } from './simulate.ts';

const ready = warmUp();

process.on('message', async ({ seeds, verbose }: { seeds: number[]; verbose: boolean }) => {
  await ready;
  for (const seed of seeds) process.send?.(await simulate(seed, { verbose }));
});
