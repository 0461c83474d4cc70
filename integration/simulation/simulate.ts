import { hasCode, systemRuntime } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { createTable, openTable, Table } from '@deltawright/table';
import { VirtualRuntime } from '@deltawright/testing';
import { show } from './call.ts';
import { checkCalls, SKEW_MS } from './check-calls.ts';
import { checkFeatures } from './check-features.ts';
import { checkVersions } from './check-versions.ts';
import { Dice } from './dice.ts';
import { History } from './history.ts';
import { Journal, Violation } from './journal.ts';
import { rowsText } from './model.ts';
import { LONGEST_FLIGHT_MS } from './process.ts';
import { countRareEvents } from './rare-events.ts';
import { Recorder } from './recorder.ts';
import { HOUR_MS, type Scenario, scenarioOf } from './scenario.ts';
import { modelRow } from './stored-row.ts';
import { type Stage, Writer } from './writer.ts';

export interface Report {
  readonly seed: number;
  readonly totals: Record<string, number>;
  readonly cpuMs: number;
  readonly failure?: string;
  /** Given for a failure, or when asked for. */
  readonly trace?: string;
  /** Given with a trace that was asked for. */
  readonly digest?: string;
}

const LIMIT_MS = 1_000 * HOUR_MS;

/** Loads the WASM libraries, as the virtual clock would not wait for them. */
export async function warmUp(): Promise<void> {
  const table = new Table(
    await createTable({ store: new MemoryStore(), runtime: systemRuntime }, { schema: { k: 'integer' } }),
  );
  await table.append([{ k: 1 }, { k: 2 }]);
  await table.delete({ where: 'k = 1' });
}

/** Runs and checks one seed. Only one may run at a time, as it listens to the whole process. */
export async function simulate(seed: number, { verbose = false } = {}): Promise<Report> {
  const cpuAtStart = process.cpuUsage();
  const scenario = scenarioOf(seed);
  const clock = new VirtualRuntime({ seed: ~seed });
  const journal = new Journal(clock.now);
  const store = new Recorder(clock, journal, scenario.table);
  let count = 0;
  const stage: Stage = { clock, dice: new Dice(seed + 2 ** 30), store, journal, calls: [], nextNumber: () => ++count };
  const { writers: _, firstBatches: __, ...settings } = scenario;
  journal.note('seed', () => `${seed} ${show(settings)}`);

  const onRejection = (error: unknown) => store.violations.push(new Violation(`Unhandled: ${(error as Error)?.stack}`));
  const onWarning = ({ message }: Error) => {
    if (!/^Auto-compaction failed: (Crash|StorageError|CommitOutcomeUnknownError)/.test(message)) {
      store.violations.push(new Violation(`Warning: ${message}`));
    }
  };
  process.on('unhandledRejection', onRejection).on('warning', onWarning);
  let failure: string | undefined;
  try {
    await clock.run(() => play(stage, scenario), { limitMs: LIMIT_MS });
    if (store.violations.length > 0) throw store.violations[0];
    const history = new History(scenario.table, store.versions, stage.calls);
    const explanations = checkVersions(history);
    checkCalls(history);
    checkFeatures(history);
    await clock.run(() => checkFromAfar(stage, history));
    countRareEvents(history, explanations, journal);
  } catch (thrown) {
    const error = (store.violations[0] ?? thrown) as Error;
    failure = error instanceof Violation ? error.message : error.stack;
  } finally {
    process.off('unhandledRejection', onRejection).off('warning', onWarning);
  }
  const trace = failure || verbose ? journal.trace({ withRequests: verbose }) : undefined;
  const digest = verbose ? journal.digest() : undefined;
  const { user, system } = process.cpuUsage(cpuAtStart);
  return { seed, totals: journal.totals, cpuMs: (user + system) / 1000, failure, trace, digest };
}

async function play(stage: Stage, scenario: Scenario): Promise<void> {
  const turns = scenario.firstBatches.map((rows) => ({
    periodMs: 1,
    periods: 0,
    pauseMs: 0,
    requests: [{ operation: { kind: 'append', rows } } as const],
  }));
  await new Writer('setup', stage, { ...scenario, faults: {} }, { latencyMs: 1, clockSkewMs: 0, turns }).play();
  await Promise.all(scenario.writers.map((script, index) => new Writer(`w${index}`, stage, scenario, script).play()));
  await stage.clock.sleep(LONGEST_FLIGHT_MS);
}

/** A newcomer, who has only the store's checkpoints and commits, finds the latest version and an earlier one. */
async function checkFromAfar({ store, clock, dice }: Stage, history: History): Promise<void> {
  if (store.head < 0) return;
  const { fileRetentionHours, logRetentionHours } = history.settings;
  const compare = async (table: Table, version: number) => {
    const [actual, expected] = [(await table.toArray()).map(modelRow), store.versions[version].rows];
    if (rowsText(actual) !== rowsText(expected)) {
      throw new Violation(`A new reader finds ${rowsText(actual)} in version ${version}, not ${rowsText(expected)}.`);
    }
  };
  const handle = await openTable({ store, runtime: clock });
  const table = new Table(handle);
  await compare(table, store.head);
  for (const appId of new Set(store.versions.flatMap(({ marks }) => [...marks.keys()]))) {
    const mark = await table.txnVersion(appId);
    if (Number(mark) !== history.markAt(store.head, appId))
      throw new Violation(`A new reader finds ${appId} at ${mark}.`);
  }

  if (dice.chance(0.6)) return;
  const version = dice.between(0, store.head);
  const isPast = (hours: number) => store.ageMs(version) + SKEW_MS > hours * HOUR_MS;
  try {
    handle.pinned = await handle.log.at({ version });
    await compare(table, version);
  } catch (error) {
    if (hasCode(error, 'DELTA_VERSION_NOT_FOUND') && isPast(logRetentionHours)) return;
    if (!hasCode(error, 'DELTA_OBJECT_NOT_FOUND') || !isPast(fileRetentionHours)) throw error;
  }
}
