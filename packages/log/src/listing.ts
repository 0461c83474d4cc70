import type { LookUpStore, ObjectInfo, ObjectStore, RequestOptions } from '@deltawright/storage';
import {
  checkpointPath,
  commitPath,
  LOG_FOLDER,
  type LogFile,
  parseLogFile,
  TURN_PATH,
  versionPrefix,
} from './log-files.ts';

/** A checkpoint that has all of its parts. */
export interface Checkpoint {
  readonly version: number;
  readonly files: readonly LogFile[];
}

/** A stretch of the log, oldest first. A listing is not atomic, so only a read proves that a file is missing. */
export interface Listing {
  readonly files: readonly LogFile[];
  readonly commits: readonly LogFile[];
  readonly checkpoints: readonly Checkpoint[];
  /** The commit of the highest version, or its checkpoint if only that is there. */
  readonly newest: LogFile | undefined;
  /** False if `stopAt` ended the listing before the log's end. */
  readonly complete: boolean;
  /** The file at `TURN_PATH`, if a complete listing met it. */
  readonly turn?: ObjectInfo;
}

export interface ListOptions extends RequestOptions {
  readonly from: number;
  /** Ends the listing before the first file that passes. */
  readonly stopAt?: (file: LogFile) => boolean;
}

/** `:` follows `9`, so sidecars and staged commits, however many, are never paged through. */
const AFTER_VERSIONS = `${LOG_FOLDER}:`;

/** A lone writer finds the commit that it last listed, its own, and the end. */
const VERSIONS_AT_ONCE = 3;
const MAX_WALK_VERSIONS = 96;

export async function listLog(store: ObjectStore, { from, stopAt, signal }: ListOptions): Promise<Listing> {
  const files: LogFile[] = [];
  let complete = true;
  for await (const object of store.list(LOG_FOLDER, { startAfter: versionPrefix(from), signal })) {
    if (object.path === TURN_PATH) return { ...listingOf(files, true), turn: object };
    if (object.path > AFTER_VERSIONS) break;
    const file = parseLogFile(object);
    if (!file) continue;
    complete = !stopAt?.(file);
    if (!complete) break;
    files.push(file);
  }
  return listingOf(files, complete);
}

/**
 * The commits from `from` on with their classic checkpoints, found by name, in time that does not grow with the log.
 * It takes a long gap for the end, so it holds only while no clean-up can have made one. Undefined if the end is far.
 */
export async function walkLog(store: LookUpStore, from: number): Promise<Listing | undefined> {
  const files: LogFile[] = [];
  for (let first = from; first < from + MAX_WALK_VERSIONS; first += VERSIONS_AT_ONCE) {
    const versions = Array.from({ length: VERSIONS_AT_ONCE }, (_, index) => first + index);
    const found = await Promise.all(
      versions.map((version) =>
        Promise.all([store.lookUp(checkpointPath(version)), store.lookUp(commitPath(version))]),
      ),
    );
    for (const [index, [checkpoint, commit]] of found.entries()) {
      if (!commit && found.slice(index).flat().some(Boolean)) return undefined;
      if (!commit) return { ...listingOf(files, true), turn: await store.lookUp(TURN_PATH) };
      for (const object of checkpoint ? [checkpoint, commit] : [commit]) files.push(parseLogFile(object) as LogFile);
    }
  }
  return undefined;
}

function listingOf(files: readonly LogFile[], complete: boolean): Listing {
  const commits = files.filter((file) => file.kind === 'commit');
  const checkpoints = completeCheckpoints(files);
  const commit = commits.at(-1);
  const checkpoint = checkpoints.at(-1);
  const newest = checkpoint && checkpoint.version > (commit?.version ?? -1) ? checkpoint.files[0] : commit;
  return { files, commits, checkpoints, newest, complete };
}

function completeCheckpoints(files: readonly LogFile[]): Checkpoint[] {
  const checkpoints: Checkpoint[] = [];
  const partSets = new Map<string, LogFile[]>();
  for (const file of files) {
    // Writers without atomic puts leave an empty file when they die.
    if (file.kind !== 'checkpoint' || file.size === 0) continue;
    const key = file.part ? `${file.version}/${file.part.count}` : file.path;
    const parts = partSets.get(key) ?? [];
    partSets.set(key, parts);
    parts.push(file);
    if (parts.length === (file.part?.count ?? 1)) checkpoints.push({ version: file.version, files: parts });
  }
  return checkpoints;
}

/** The oldest version from which every later one can be rebuilt. */
export function earliestVersion({ commits, checkpoints, newest }: Listing): number | undefined {
  let start = (newest?.version ?? 0) + 1;
  for (let i = commits.length - 1; i >= 0 && commits[i].version >= start - 1; i--) start = commits[i].version;
  return start === 0 ? 0 : checkpoints.find((checkpoint) => checkpoint.version >= start - 1)?.version;
}
