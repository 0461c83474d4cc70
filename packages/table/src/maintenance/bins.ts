import { type AddFile, physicalRowCount, type Snapshot } from '@deltawright/core';
import { DEFAULT_TARGET_FILE_SIZE } from '@deltawright/files';

/** A file with a larger share of deleted rows is worth rewriting for that alone. */
const MAX_DELETED_SHARE = 0.05;

export function targetFileSizeOf({ properties }: Snapshot): number {
  return properties.targetFileSize ?? DEFAULT_TARGET_FILE_SIZE;
}

export function isSmall(file: AddFile, targetFileSize: number): boolean {
  return liveBytes(file) < targetFileSize / 2;
}

export function isWasteful(file: AddFile): boolean {
  return deletedShare(file) > MAX_DELETED_SHARE;
}

/** Files by partition, each in the log's order. Two spellings of one partition value stay apart, which is safe. */
export function byPartition(files: Iterable<AddFile>): AddFile[][] {
  const partitions = new Map<string, AddFile[]>();
  for (const file of files) {
    const key = JSON.stringify(Object.entries(file.partitionValues).sort());
    const partition = partitions.get(key);
    if (partition) partition.push(file);
    else partitions.set(key, [file]);
  }
  return [...partitions.values()];
}

/** From 0 to 1. */
function deletedShare(file: AddFile): number {
  const deleted = file.deletionVector?.cardinality ?? 0;
  return deleted === 0 ? 0 : deleted / (physicalRowCount(file) ?? deleted);
}

export function liveBytes(file: AddFile): number {
  return file.size * (1 - deletedShare(file));
}

/** Neighbours stay together, so that rows that arrived together stay easy to skip. */
export function pack(files: readonly AddFile[], capacity: number, weigh = liveBytes): AddFile[][] {
  const bins: AddFile[][] = [];
  let room = 0;
  for (const file of files) {
    const weight = weigh(file);
    if (bins.length === 0 || weight > room) {
      bins.push([]);
      room = capacity;
    }
    bins[bins.length - 1].push(file);
    room -= weight;
  }
  return bins;
}
