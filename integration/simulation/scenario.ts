import { Dice } from './dice.ts';
import { type Isolation, isAlteration, isRearrangement, isWrite, type Request, type SourceRow } from './operations.ts';
import { type Kind, RandomOperations } from './random-operations.ts';

export const HOUR_MS = 3_600_000;
/** In a run of many hours, writers pause until the next multiple of this, and so keep meeting. */
export const SHIFT_MS = 0.75 * HOUR_MS;

/** A writer that is held back has each commit arrive in the middle of the next round, after its rival's turns. */
export const ROUND_MS = 1_000;

export type Fault = 'fail' | 'refuse' | 'outage' | 'lose reply' | 'land late' | 'stall' | 'crash' | 'sleep';

export interface Features {
  readonly changeFeed?: boolean;
  readonly rowTracking?: boolean;
  readonly columnMapping?: 'name' | 'id';
  readonly inCommitTimestamps?: boolean;
  readonly identity?: boolean;
  readonly constraint?: boolean;
  readonly clustering?: boolean;
}

export interface TableSettings {
  readonly features: Features;
  readonly vectors: boolean;
  readonly isPartitioned: boolean;
  readonly isolation: Isolation;
  readonly checkpointInterval: number;
  readonly fileRetentionHours: number;
  readonly logRetentionHours: number;
  readonly autoCompact: boolean;
}

/** Calls that a writer makes together, after a pause. */
export interface Turn {
  /** It waits for a multiple of this, `periods` times, and then for `pauseMs`. */
  readonly periodMs: number;
  readonly periods: number;
  readonly pauseMs: number;
  readonly requests: readonly Request[];
}

export interface WriterScript {
  readonly latencyMs: number;
  readonly clockSkewMs: number;
  readonly isHeldBack?: boolean;
  readonly turns: readonly Turn[];
}

export interface Scenario {
  readonly table: TableSettings;
  /** Appended before the race. If there are none, the writers race to create the table too. */
  readonly firstBatches: readonly SourceRow[][];
  /** The chance of each, for one request. */
  readonly faults: { readonly [Each in Fault]?: number };
  readonly listPageSize: number;
  readonly writers: readonly WriterScript[];
}

type Mix = { readonly [Each in Kind]?: number };

const READING_WRITES: Mix = { upsert: 3, merge: 4, update: 3, delete: 2, overwrite: 1, transaction: 3 };
const UPKEEP: Mix = { vacuum: 3, cleanUpLog: 3, checkpoint: 2 };
const ALTERING: Mix = { mergeSchema: 2, addColumns: 0.7, addConstraint: 1.2, dropConstraint: 0.3 };
const REARRANGING: Mix = { optimize: 3, zOrder: 1.5, purge: 1 };
const EVERYTHING: Mix = { append: 5, ...READING_WRITES, ...REARRANGING, restore: 1.5, read: 1, checkpoint: 0.3 };

/** Everything that a seed fixes beforehand. Most seeds are small, as many short runs find more than a few long ones. */
export function scenarioOf(seed: number): Scenario {
  const dice = new Dice(seed);
  const small = dice.weighted({ race: 47, straggler: 38, hours: 15 });
  const shape = seed % 400 === 0 ? 'compacting' : seed % 200 === 100 ? 'large' : small;
  const isLarge = shape === 'large' || shape === 'compacting';
  const spansHours = shape === 'hours' || (shape === 'large' && dice.chance(0.5));
  const features = shape !== 'compacting' && dice.chance(0.35) ? randomFeatures(dice) : {};
  const table: TableSettings = {
    features,
    vectors: dice.chance(0.75),
    isPartitioned: shape !== 'compacting' && !features.clustering && dice.chance(0.25),
    isolation: dice.chance(shape === 'straggler' ? 0.1 : 0.35) ? 'Serializable' : 'WriteSerializable',
    checkpointInterval: dice.pick(spansHours ? [2, 3, 4] : [3, 10, 100, 100]),
    fileRetentionHours: spansHours ? dice.pick([1, 1, 2]) : 168,
    logRetentionHours: spansHours ? dice.pick([1, 1, 2, 720]) : 720,
    autoCompact: shape === 'compacting' || dice.chance(0.1),
  };
  const keyCount = isLarge ? dice.between(4, 12) : dice.between(2, 5);
  const operations = new RandomOperations(dice, { keyCount, tagsRows: dice.chance(0.6) });
  const firstBatch = () =>
    operations.rows(2, keyCount + 1).map((row, note) => (features.columnMapping ? { ...row, note } : row));
  const slowMix = shape === 'straggler' && dice.chance(0.25) ? REARRANGING : READING_WRITES;
  const firstBatches = dice.chance(0.04) ? [] : dice.several(slowMix === REARRANGING ? 2 : 1, 2, firstBatch);
  const requests = new RandomRequests(dice, operations);
  const renaming = { renameColumn: features.columnMapping ? 2 : 0 };
  const altering =
    shape !== 'compacting' && dice.chance(Object.keys(features).length > 0 ? 0.4 : 0.08)
      ? { ...ALTERING, ...renaming }
      : {};
  // A clustered table refuses a Z-order.
  const fitted = (mix: Mix): Mix => ({ ...mix, ...altering, ...(features.clustering && { zOrder: 0 }) });

  const script = (name: number, mix: Mix, turnCount: number, latencyMs: number): WriterScript => ({
    latencyMs,
    clockSkewMs: dice.chance(0.2) ? dice.between(-60_000, 60_000) : 0,
    isHeldBack: shape === 'straggler' && name === 0,
    turns: Array.from({ length: turnCount }, (_, turn) => ({
      periodMs: spansHours ? SHIFT_MS : ROUND_MS,
      periods: spansHours
        ? dice.pick([0, 0, 0, 1, 2])
        : Number(shape === 'straggler' && name > 0 && (turn === 0 || dice.chance(0.6))),
      pauseMs: dice.between(0, 40),
      requests: requests.together(
        fitted(shape === 'straggler' && name > 0 && turn === 0 && dice.chance(0.5) ? { append: 1 } : mix),
        `stream-${name}`,
      ),
    })),
  });
  // Leaving kinds out lets the others meet more often.
  const thinned = (mix: Mix): Mix => {
    const kept = Object.entries(mix).filter(() => dice.chance(0.6));
    return kept.length > 1 ? Object.fromEntries(kept) : mix;
  };
  const mix = thinned(EVERYTHING);
  const latency = () => dice.pick([2, 5, 5, 10, 25]);
  const writers = {
    race: () => dice.several(2, dice.pick([2, 3, 4]), (name) => script(name, mix, dice.between(1, 2), latency())),
    // One slow write loses round after round to quick appends, compactions and changes.
    straggler: () => [
      script(0, slowMix, 1, latency()),
      script(
        1,
        { append: 9, optimize: 4, zOrder: 1, update: 3, delete: 2, upsert: 2, restore: 1 },
        dice.between(2, 4),
        2,
      ),
    ],
    hours: () => [
      ...dice.several(2, 2, (name) => script(name, mix, dice.between(1, 3), latency())),
      script(2, { ...UPKEEP, append: 2 }, dice.between(3, 5), latency()),
    ],
    large: () =>
      dice.several(3, 6, (name) => script(name, { ...mix, ...thinned(UPKEEP) }, dice.between(6, 14), latency())),
    compacting: () => [
      ...dice.several(3, 3, (name) => script(name, { append: 1 }, 20, latency())),
      script(3, { upsert: 1, read: 2 }, 4, 100),
    ],
  }[shape]();

  const rates = {
    fail: 0.03,
    refuse: 0.002,
    outage: 0.003,
    'lose reply': 0.03,
    'land late': 0.03,
    stall: 0.02,
    crash: 0.008,
  };
  const scale = dice.pick([0, 0.5, 1, 2]);
  const faults = Object.entries(rates).flatMap(([name, rate]) => (dice.chance(0.6) ? [[name, rate * scale]] : []));
  return {
    table,
    firstBatches,
    faults: { ...Object.fromEntries(faults), sleep: spansHours ? dice.pick([0.005, 0.02]) : 0 },
    listPageSize: dice.pick([3, 1_000, 1_000, 1_000]),
    writers,
  };
}

function randomFeatures(dice: Dice): Features {
  return {
    changeFeed: dice.chance(0.6),
    rowTracking: dice.chance(0.5),
    columnMapping: dice.maybe(0.4, () => dice.pick(['name', 'id'])),
    inCommitTimestamps: dice.chance(0.4),
    identity: dice.chance(0.2),
    constraint: dice.chance(0.15),
    clustering: dice.chance(0.15),
  };
}

class RandomRequests {
  readonly #dice: Dice;
  readonly #operations: RandomOperations;
  readonly #failChance: number;
  readonly #claimChance: number;
  readonly #offsets = new Map<string, number>();
  #keyCount = 0;

  constructor(dice: Dice, operations: RandomOperations) {
    this.#dice = dice;
    this.#operations = operations;
    this.#failChance = dice.pick([0, 0, 0, 0.5, 1]);
    this.#claimChance = dice.pick([0, 0.3, 0.9]);
  }

  together(mix: Mix, appId: string): Request[] {
    const dice = this.#dice;
    const shared = {
      onConflict: dice.maybe(this.#failChance, () => 'fail' as const),
      isolationLevel: dice.maybe(0.08, () => dice.pick(['Serializable', 'WriteSerializable'] as const)),
      timeoutMs: dice.maybe(0.04, () => dice.pick([50, 1_000])),
    };
    const request = (kind: Kind): Request => {
      const operation = this.#operations.operation(kind);
      const abortAfterMs = dice.maybe(0.03, () => dice.between(0, 100));
      if (!isWrite(operation)) return { operation, abortAfterMs };
      const mayClaim = !isRearrangement(operation) && !isAlteration(operation) && dice.chance(this.#claimChance);
      return { operation, abortAfterMs, ...shared, ...(mayClaim && this.#claim(appId)) };
    };
    const kind = dice.weighted(mix);
    if (dice.chance(kind === 'upsert' ? 0.4 : kind === 'append' ? 0.15 : 0.04)) {
      return [request(kind), ...dice.several(1, 3, () => request(dice.chance(0.75) ? kind : dice.weighted(mix)))];
    }
    return [{ ...request(kind), isStreamed: dice.chance(0.1), pinnedBack: dice.maybe(0.06, () => dice.between(1, 4)) }];
  }

  /** Some keys and streams are shared, so that two writers race to make the same write. */
  #claim(ownAppId: string): Partial<Request> {
    const dice = this.#dice;
    if (dice.chance(0.5)) return { idempotencyKey: dice.chance(0.2) ? 'shared' : `key-${this.#keyCount++}` };
    const appId = dice.chance(0.3) ? 'stream-shared' : ownAppId;
    const last = this.#offsets.get(appId);
    const version = (last ?? 0) + 1;
    if (dice.chance(0.85)) this.#offsets.set(appId, version);
    return { txn: { appId, version, expectedVersion: dice.maybe(0.15, () => last ?? null) } };
  }
}
