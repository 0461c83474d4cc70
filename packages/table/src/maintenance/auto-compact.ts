import type { AddFile, Snapshot } from '@deltawright/core';
import type { WriteRequest } from '../request.ts';
import { byPartition, isSmall, liveBytes, pack, targetFileSizeOf } from './bins.ts';
import { isUnclustered } from './clustering.ts';
import { rewriteRequest } from './rewrite.ts';

/** The small files that a partition may gather before they are compacted. */
const MAX_SMALL_FILES = 32;
/** A file joins a compaction once the smaller ones come to this share of it, so that no row is copied often. */
const WORTH_JOINING = 0.25;
/** Only the winner of every so many versions looks, so that the writers of one table do not all compact at once. */
const VERSIONS_BETWEEN_LOOKS = 8;

/** Whether the writer that made this version, adding this many files, should compact. */
export function isCompactionDue(snapshot: Snapshot, version: number, filesAdded: number): boolean {
  if (version % VERSIONS_BETWEEN_LOOKS !== 0 && filesAdded < MAX_SMALL_FILES) return false;
  const targetFileSize = targetFileSizeOf(snapshot);
  return byPartition(snapshot.files.values()).some((files) => choose(files, targetFileSize).length > 0);
}

export function autoCompactRequest(nowMs: number): WriteRequest {
  return rewriteRequest({ operation: 'OPTIMIZE', parameters: { auto: 'true' } }, {}, nowMs, () => ({ choose }));
}

function choose(files: AddFile[], targetFileSize: number): AddFile[][] {
  const small = files.filter((file) => isSmall(file, targetFileSize) && isUnclustered(file));
  if (small.length < MAX_SMALL_FILES) return [];
  let smallerBytes = 0;
  let largestJoining = 0;
  for (const bytes of Float64Array.from(small, liveBytes).sort()) {
    if (smallerBytes >= bytes * WORTH_JOINING) largestJoining = bytes;
    smallerBytes += bytes;
  }
  const joining = small.filter((file) => liveBytes(file) <= largestJoining);
  return pack(joining, targetFileSize).filter((bin) => bin.length > 1);
}
