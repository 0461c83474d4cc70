import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OUTPUT_FOLDER } from './inputs.ts';
import type { Measurement } from './measure.ts';
import type { Engine, Finding, StoreName } from './workload.ts';

const RESULTS_FILE = join(OUTPUT_FOLDER, 'results.jsonl');

/** One run of one workload. */
export interface Result {
  readonly name: string;
  readonly title: string;
  readonly store: StoreName;
  readonly scale: number;
  readonly at: string;
  readonly machine: string;
  /** Absent on a store other than the workload's own. */
  readonly goal?: number;
  readonly engines: Partial<Record<Engine, Measurement>>;
  /** The peers' figures come from an earlier run, as this one was `--alone`. */
  hasEarlierPeers?: boolean;
  findings?: Finding[];
  readonly errors: string[];
}

export function save(result: Result): void {
  appendFileSync(RESULTS_FILE, `${JSON.stringify(result)}\n`);
}

/** Oldest first. */
export function savedResults(scale: number): Result[] {
  const lines = existsSync(RESULTS_FILE) ? readFileSync(RESULTS_FILE, 'utf8').trim().split('\n') : [];
  return lines.map((line): Result => JSON.parse(line)).filter((result) => result.scale === scale);
}

/** The peer's time divided by ours, if both ended with the same rows. */
export function ratioOf({ engines }: Result, peer: Engine = 'delta-rs'): number | undefined {
  const [ours, theirs] = [engines.deltawright, engines[peer]];
  return ours && theirs && ours.checksum === theirs.checksum ? theirs.seconds / ours.seconds : undefined;
}
