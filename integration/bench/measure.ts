import { assertSucceeded, checksumOf, type Outcome, prepare } from './inputs.ts';
import { launch } from './runner.ts';
import { type Copy, copyOf, dropCopies } from './tables.ts';
import type { Comparison, Engine, Launch, Step, StoreName, TableSpec } from './workload.ts';

/** Past this, warming up would change little. Spark's JVM gets every round all the same. */
const ENOUGH_SECONDS = 8;

export interface Measurement {
  /** Of the best round. With several processes, the slowest one's. */
  seconds: number;
  firstSeconds: number;
  /** Of the largest process, up to the end of the first round. */
  peakBytes: number;
  /** Of new data, vector and change files. */
  writtenBytes: number;
  requests?: number;
  uploadedBytes?: number;
  downloadedBytes?: number;
  reruns?: number;
  /** Of the first round, in which the process starts its workers and compiles its code. */
  loopDelayMs?: Outcome['loopDelayMs'];
  /** The worst of the other rounds. */
  warmLoopDelayMs?: Outcome['loopDelayMs'];
  /** Equal for engines that end with the same rows, and read the same answer. */
  checksum?: string;
}

export interface MeasureOptions {
  /** The name under which to save CPU profiles of the last round. */
  readonly profile?: string;
  /** At most this many. Default: 3. */
  readonly rounds?: number;
  /** Replaces the checksum, and sees the first round's table. */
  readonly check?: (copy: Copy, outcomes: Outcome[]) => Promise<unknown>;
}

type Round = (copy: Copy) => Promise<{ outcomes: Outcome[]; peakBytes: number }>;

export async function measure(
  engine: Engine,
  { table, work }: Pick<Comparison, 'table' | 'work'>,
  store: StoreName,
  { profile, check, rounds: maxRounds = 3 }: MeasureOptions = {},
): Promise<Measurement> {
  const { round, stop } =
    typeof work === 'function' ? launched(engine, work) : await inRunners(engine, work, table, store, profile);
  const isRace = typeof work !== 'function' && work.length > 1;
  const rounds: Measurement[] = [];
  const isEnough = () => isRace || (engine !== 'spark' && sum(rounds.map(({ seconds }) => seconds)) > ENOUGH_SECONDS);
  do {
    const copy = await copyOf(engine, table, store);
    const isFirst = rounds.length === 0;
    const bytesBefore = isFirst ? await dataBytes(copy) : 0;
    const { outcomes, peakBytes } = await round(copy);
    assertSucceeded(outcomes);
    const { proxy } = copy.timed;
    const seconds = Math.max(...outcomes.map((outcome) => outcome.seconds));
    if (isFirst) await check?.(copy, outcomes);
    rounds.push({
      seconds,
      firstSeconds: seconds,
      peakBytes,
      writtenBytes: isFirst ? (await dataBytes(copy)) - bytesBefore : 0,
      requests: proxy?.requests.length,
      uploadedBytes: proxy?.bytes.uploaded,
      downloadedBytes: proxy?.bytes.downloaded,
      reruns: sum(outcomes.map(({ reruns = 0 }) => reruns)) || undefined,
      loopDelayMs: worstDelay(outcomes),
      checksum: isFirst && !check ? `${await checksumOf(copy.direct, engine)} ${outcomes[0].answer ?? ''}` : undefined,
    });
    await dropCopies();
  } while (rounds.length < maxRounds && !isEnough());
  await stop();
  return {
    ...rounds[0],
    seconds: Math.min(...rounds.map(({ seconds }) => seconds)),
    warmLoopDelayMs: worstDelay(rounds.slice(1)),
  };
}

function launched(engine: Engine, commandFor: Launch) {
  const round: Round = async ({ timed }) => {
    const { seconds, peakBytes } = await launch(await commandFor(engine, timed), timed.env);
    return { outcomes: [{ seconds } as Outcome], peakBytes };
  };
  return { round, stop: async () => {} };
}

async function inRunners(engine: Engine, steps: readonly Step[], table: TableSpec, store: StoreName, profile?: string) {
  const workers =
    steps.length > 1 ? await warmProcesses(engine, steps, table, store) : [await prepare(engine, steps[0])];
  const round: Round = async ({ timed }) => {
    const outcomes = await Promise.all(workers.map(({ run }, index) => run(timed, index ? {} : { profile })));
    return { outcomes, peakBytes: Math.max(...workers.map(({ runner }) => runner.peakBytes)) };
  };
  return { round, stop: () => Promise.all(workers.map(({ runner }) => runner.stop())) };
}

/** A process for each step. Each has made its first call on another copy, and so has loaded its libraries. */
export async function warmProcesses(engine: Engine, steps: readonly Step[], table: TableSpec, store: StoreName) {
  const { direct } = await copyOf(engine, table, store);
  const workers: Awaited<ReturnType<typeof prepare>>[] = [];
  for (const step of steps) workers.push(await prepare(engine, step));
  for (const { run } of workers) await run(direct, { warmUp: 1 });
  return workers;
}

async function dataBytes({ direct }: Copy): Promise<number> {
  return sum((await direct.list()).filter(({ path }) => !path.startsWith('_delta_log/')).map(({ size }) => size));
}

function worstDelay(results: readonly Pick<Outcome, 'loopDelayMs'>[]): Outcome['loopDelayMs'] {
  const delays = results.flatMap(({ loopDelayMs }) => loopDelayMs ?? []);
  if (delays.length === 0) return undefined;
  return { p99: Math.max(...delays.map(({ p99 }) => p99)), max: Math.max(...delays.map(({ max }) => max)) };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
