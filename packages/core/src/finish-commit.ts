import type { Action, CommitInfo, Metadata } from './actions.ts';
import { isJsonObject } from './json.ts';
import { assignsRowIds, copyProperties, ENABLEMENT_PROPERTIES, readProperties } from './properties.ts';
import { withRowIds } from './row-ids.ts';
import type { Snapshot } from './snapshot.ts';

export interface CommitTimes {
  readonly nowMs: number;
  /** The time of the base's commit: its in-commit timestamp, or before those are on, its file's. */
  readonly previousCommitMs?: number;
}

/**
 * Adds to the actions what depends on the version that they follow: row ids and the in-commit timestamp.
 * Every attempt must start again from the unfinished actions.
 */
export function finishCommit(base: Snapshot | undefined, actions: readonly Action[], times: CommitTimes): Action[] {
  const protocol = actions.find((action) => 'protocol' in action)?.protocol ?? base?.protocol;
  const newMetadata = actions.find((action) => 'metaData' in action)?.metaData;
  const metadata = newMetadata ?? base?.metadata;
  if (!protocol || !metadata) return [...actions];
  const isAsBefore = base && metadata === base.metadata && protocol === base.protocol;
  const { rowTracking, inCommitTimestamps } = isAsBefore ? base.properties : readProperties(metadata, protocol);
  let finished = assignsRowIds(metadata, protocol) ? withRowIds(base, actions) : [...actions];
  if (!rowTracking && !inCommitTimestamps) return finished;

  let info: CommitInfo = actions.find((action) => 'commitInfo' in action)?.commitInfo ?? {};
  finished = finished.filter((action) => !('commitInfo' in action));
  if (rowTracking) {
    info = { ...info, tags: { 'delta.rowTracking.preserved': 'true', ...(isJsonObject(info.tags) && info.tags) } };
  }
  if (inCommitTimestamps) {
    const timestamp = Math.max(Math.floor(times.nowMs), Math.floor(times.previousCommitMs ?? -Infinity) + 1);
    info = { ...info, timestamp, inCommitTimestamp: timestamp };
    if (base && (newMetadata || !base.properties.inCommitTimestamps)) {
      const others = finished.filter((action) => !('metaData' in action));
      finished = [{ metaData: withEnablement(metadata, base, timestamp) }, ...others];
    }
  }
  return [{ commitInfo: info }, ...finished];
}

/** Records from which commit on the timestamps are there. A table that had them from the start records nothing. */
function withEnablement(metadata: Metadata, base: Snapshot, timestamp: number): Metadata {
  const [versionKey, timeKey] = ENABLEMENT_PROPERTIES;
  const source = base.properties.inCommitTimestamps
    ? base.metadata.configuration
    : { [versionKey]: String(base.version + 1), [timeKey]: String(timestamp) };
  return { ...metadata, configuration: copyProperties(metadata.configuration, source, ENABLEMENT_PROPERTIES) };
}
