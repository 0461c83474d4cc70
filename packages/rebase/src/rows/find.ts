import { type AddFile, type Snapshot, unionOf } from '@deltawright/core';
import type { FileMatch, FileRows, RowRead } from '@deltawright/files';
import type { WriteContext } from '../write-context.ts';

/** The candidates' rows that satisfy any of the reads. Key ids mean something only if there is one read. */
export async function findRows(
  context: WriteContext,
  snapshot: Snapshot,
  candidates: readonly FileRows[],
  reads: readonly RowRead[],
): Promise<FileMatch[]> {
  if (candidates.length === 0) return [];
  const find = (read: RowRead) => context.files.findRows(snapshot, candidates, read, context.request);
  if (reads.length === 1) return find(reads[0]);
  const byFile = new Map<AddFile, FileMatch>();
  for (const read of reads) {
    for (const { file, count, positions } of await find(read)) {
      const earlier = byFile.get(file);
      if (earlier && !earlier.positions) continue;
      const joined = earlier?.positions && positions ? unionOf(earlier.positions, positions) : positions;
      byFile.set(file, { file, count: joined?.length ?? count, positions: joined });
    }
  }
  return [...byFile.values()];
}

export function allRows(snapshot: Snapshot): FileRows[] {
  return Array.from(snapshot.files.values(), (file) => ({ file }));
}

/** A test by partition values and statistics alone. */
export function mightHoldAny(
  { files }: WriteContext,
  snapshot: Snapshot,
  reads: readonly RowRead[],
): (file: AddFile) => boolean {
  const tests = reads.map((read) => files.mightHold(snapshot, read));
  return (file) => tests.some((test) => test(file));
}
