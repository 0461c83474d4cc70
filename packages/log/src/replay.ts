import { Snapshot } from '@deltawright/core';
import { DeltaError, hasCode } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { readCheckpoint } from './checkpoint-reader.ts';
import { MissingLogFileError, mapVersions, readCommit, type StoredCommit } from './commit-files.ts';
import { type Checkpoint, type Listing, listLog } from './listing.ts';
import { StatisticsPacker } from './statistics-packer.ts';

/** A snapshot built from the store alone. */
export interface Replay {
  readonly snapshot: Snapshot;
  readonly listing: Listing;
  /** The version of the checkpoint that it started from. */
  readonly checkpointVersion: number | undefined;
  /** The commits after that checkpoint. */
  readonly commits: readonly StoredCommit[];
}

export interface ReplayOptions extends RequestOptions {
  /** A guess at a version shortly before the checkpoint to start from. A wrong one costs another listing. */
  readonly from: number;
  /** The highest version to include. */
  readonly upTo?: number;
}

/** How often a replay starts over because clean-ups keep taking different files from under it. */
const MAX_ROUNDS = 8;

/** Undefined if the log holds nothing up to that version. */
export async function replayLog(store: ObjectStore, options: ReplayOptions): Promise<Replay | undefined> {
  const { upTo = Infinity, signal } = options;
  const list = (from: number) => listLog(store, { from, signal, stopAt: (file) => file.version > upTo });
  const unreadable = new Map<string, unknown>();
  const isUsable = (checkpoint: Checkpoint) => !unreadable.has(checkpoint.files[0].path);
  let { from } = options;
  let missedBefore: string | undefined;
  for (let round = 1; ; round++) {
    let listing = await list(from);
    if (from > 0 && !listing.checkpoints.some(isUsable)) {
      from = 0;
      listing = await list(from);
    }
    if (!listing.newest) return undefined;
    const checkpoint = listing.checkpoints.findLast(isUsable);
    const packer = new StatisticsPacker();
    // Fetched together, but judged in order: a gap counts only if the checkpoint before it is good.
    const [start, rest] = await Promise.allSettled([
      checkpoint && readCheckpoint(store, checkpoint, { signal, packer }),
      mapVersions((checkpoint?.version ?? -1) + 1, listing.newest.version, async (version) => {
        const { commit, size } = await readCommit(store, version, { signal });
        return { commit: { ...commit, actions: packer.pack(commit.actions) }, size };
      }),
    ]);
    if (start.status === 'rejected') {
      const isDamage = hasCode(start.reason, 'DELTA_CORRUPT_TABLE') || hasCode(start.reason, 'DELTA_OBJECT_NOT_FOUND');
      if (!isDamage || !checkpoint || round >= MAX_ROUNDS) throw start.reason;
      // One more try tells a damaged checkpoint from one that was replaced or cleaned away during the read.
      const { path } = checkpoint.files[0];
      if (missedBefore === path) unreadable.set(path, start.reason);
      missedBefore = path;
    } else if (rest.status === 'rejected') {
      if (!(rest.reason instanceof MissingLogFileError)) throw rest.reason;
      if (missedBefore === rest.reason.path || round >= MAX_ROUNDS) throw [...unreadable.values(), rest.reason][0];
      missedBefore = rest.reason.path;
    } else {
      const commits = rest.value.map((each) => each.commit);
      const snapshot = checkpoint
        ? Snapshot.fromActions(checkpoint.version, start.value ?? []).apply(commits)
        : Snapshot.fromCommits(commits);
      return { snapshot, listing, checkpointVersion: checkpoint?.version, commits: rest.value };
    }
  }
}

export function tableNotFound(store: ObjectStore): DeltaError {
  return new DeltaError(
    'DELTA_TABLE_NOT_FOUND',
    `There is no Delta table at ${store.url}. Check the location, or create the table.`,
  );
}
