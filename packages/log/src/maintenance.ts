import { checkWritable, type Snapshot } from '@deltawright/core';
import { DeltaError } from '@deltawright/schema';
import type { RequestOptions } from '@deltawright/storage';
import { writeCheckpoint } from './checkpoint-writer.ts';
import { cleanUpLog, logCutOffMs } from './clean-up.ts';
import { writeCheckpointHint } from './last-checkpoint.ts';
import { listLog } from './listing.ts';
import { tableNotFound } from './replay.ts';
import { isSameTable, type LogContext } from './tail.ts';

/** How long the writer of a checkpoint gets before another takes over. */
const CHECKPOINT_PATIENCE_MS = 60_000;
/** Bounds the time that one write spends on a backlog of expired files. */
const FILES_PER_WRITE = 10_000;

/** From this many actions on, a checkpoint costs its writer far more than ten commits cost a reader. */
const LARGE_CHECKPOINT_ACTIONS = 500;

/** Spark's default while a checkpoint is cheap, and then that of delta-rs. */
function intervalOf({ properties, actionCount }: Snapshot): number {
  return properties.checkpointInterval ?? (actionCount < LARGE_CHECKPOINT_ACTIONS ? 10 : 100);
}

/** Checkpoints and log clean-up for one handle. */
export class Maintenance {
  readonly #context: LogContext;
  /** One job at a time, so that memory holds one checkpoint's row group. */
  #idle: Promise<unknown> = Promise.resolve();
  #nextCutOffMs = -Infinity;

  constructor(context: LogContext) {
    this.#context = context;
  }

  /** The share of the work that falls to the writer of this version. */
  async afterCommit(snapshot: Snapshot): Promise<void> {
    const { store, runtime, tail } = this.#context;
    const { version } = snapshot;
    const due = version - (version % intervalOf(snapshot));
    if (due === 0 || tail.checkpointVersion >= due || (version > due && !this.#isStandIn(snapshot, due))) return;
    await this.#inTurn(async () => {
      if (version > due && tail.checkpointVersion < due) {
        const found = (await listLog(store, { from: due })).checkpoints.at(-1)?.version ?? -1;
        tail.checkpointVersion = Math.max(tail.checkpointVersion, found);
      }
      if (tail.checkpointVersion >= due) return;
      await this.#writeCheckpoint(snapshot, {});
      if (logCutOffMs(snapshot, runtime.now()) >= this.#nextCutOffMs)
        await this.#cleanUp(snapshot, FILES_PER_WRITE, {});
    });
  }

  checkpoint(snapshot: Snapshot, options: RequestOptions): Promise<void> {
    return this.#inTurn(() => this.#writeCheckpoint(snapshot, options));
  }

  cleanUp(snapshot: Snapshot, options: RequestOptions): Promise<number> {
    return this.#inTurn(() => this.#cleanUp(snapshot, Infinity, options));
  }

  /**
   * Whether this version's writer checks on the checkpoint that was due. Each version has one writer, so picking
   * versions needs no coordination: the one halfway to the next checkpoint, and the first of each minute overdue.
   */
  #isStandIn(snapshot: Snapshot, due: number): boolean {
    const { version } = snapshot;
    const checkpointInterval = intervalOf(snapshot);
    if (version - due === Math.ceil(checkpointInterval / 2)) return true;
    const { tail } = this.#context;
    const timeOf = (each: number) => tail.recentCommit(each)?.info?.timestamp ?? 0;
    const firstMissed = (Math.floor(Math.max(tail.checkpointVersion, 0) / checkpointInterval) + 1) * checkpointInterval;
    const overdue = (each: number) => Math.floor((timeOf(each) - timeOf(firstMissed)) / CHECKPOINT_PATIENCE_MS);
    return overdue(version) > Math.max(overdue(version - 1), 0);
  }

  async #writeCheckpoint(snapshot: Snapshot, options: RequestOptions): Promise<void> {
    const { store, runtime, tail } = this.#context;
    await this.#checkStillCurrent(snapshot, options);
    if (tail.checkpointVersion === snapshot.version) return;
    const written = await writeCheckpoint(store, snapshot, runtime.now(), options);
    if (tail.checkpointVersion > snapshot.version) return;
    tail.checkpointVersion = snapshot.version;
    await writeCheckpointHint(store, written, options);
  }

  async #cleanUp(snapshot: Snapshot, maxFiles: number, { signal }: RequestOptions): Promise<number> {
    const { store, runtime } = this.#context;
    // The newest settings decide, in case the retention was raised after this snapshot.
    const current = await this.#checkStillCurrent(snapshot, { signal });
    const cutOffMs = logCutOffMs(current, runtime.now());
    if (cutOffMs === -Infinity) return 0;
    const { filesDeleted, nextCutOffMs } = await cleanUpLog(store, current, { cutOffMs, maxFiles, signal });
    this.#nextCutOffMs = nextCutOffMs;
    return filesDeleted;
  }

  /** A process that was frozen must not maintain the table that has since taken its table's place. */
  async #checkStillCurrent(snapshot: Snapshot, options: RequestOptions): Promise<Snapshot> {
    const { store, tail } = this.#context;
    const current = tail.isRecent(tail.lookedMs) ? tail.snapshot : await tail.look(options);
    if (!current) throw tableNotFound(store);
    if (!isSameTable(current, snapshot)) {
      throw new DeltaError('DELTA_TABLE_NOT_FOUND', `The table at ${store.url} was replaced. Open it again.`);
    }
    checkWritable(snapshot);
    checkWritable(current);
    return current;
  }

  #inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#idle.then(job);
    this.#idle = result.catch(() => {});
    return result;
  }
}
