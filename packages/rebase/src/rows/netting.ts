import { type AddFile, differenceOf, pathKey, unionOf } from '@deltawright/core';
import type { FileMatch, FileRows, RowRead } from '@deltawright/files';
import pMap from 'p-map';
import type { Winners } from '../winners.ts';
import type { WriteContext } from '../write-context.ts';
import { findRows, mightHoldAny } from './find.ts';
import { FILES_AT_ONCE } from './hits.ts';

/**
 * Rows of blind appends that a WriteSerializable change has ordered itself before, by path key. The change must not
 * see them wherever they move, until a commit that may have read them forces it to.
 */
export type HiddenRows = ReadonlyMap<string, FileRows>;

/** The winners' net effect on the rows that a change can see. */
export interface NetEffect {
  /** Rows that became visible and satisfy the read. */
  readonly arrived: FileMatch[];
  /** For each file that got another vector and may hold such rows, all that it now hides. */
  readonly deleted: ReadonlyMap<string, Uint32Array>;
  /** The hidden rows that stayed where they were. */
  readonly hidden: Map<string, FileRows>;
  /** Hidden rows that satisfy the read and were compacted: their copies are among the arrived rows. */
  readonly hiddenThatLeft: FileMatch[];
  /** True if the visible rows are the same as before, wherever they now lie. */
  readonly isOnlyMoved: boolean;
}

export async function netEffect(
  context: WriteContext,
  winners: Winners,
  reads: readonly RowRead[],
  earlierHidden: HiddenRows,
): Promise<NetEffect> {
  const { after } = winners;
  const { files, request } = context;
  const appended = winners.trailingAppends;
  const skipsAppends = context.isolationLevel(after) === 'WriteSerializable';
  const hidden = new Map(winners.hasBarrier ? [] : earlierHidden);
  const isNew = (file: AddFile) => !winners.before.files.has(pathKey(file));
  if (skipsAppends) for (const file of appended.filter(isNew)) hidden.set(pathKey(file), { file });
  const compacted = [...hidden].filter(([key]) => !after.files.has(key));
  for (const [key] of compacted) hidden.delete(key);

  const revealed: HiddenRows = winners.hasBarrier ? earlierHidden : new Map();
  const mightHold = mightHoldAny(context, after, reads);
  const added = winners.changes.flatMap(({ key, before, after: file }) =>
    file && !before && !hidden.has(key) ? [{ file }] : [],
  );
  const deleted = new Map<string, Uint32Array>();

  /** Rows of old files that a smaller vector revived, or that are no longer hidden. */
  const findUncovered = async () => {
    const uncovered = new Map<string, FileRows>();
    for (const [key, { positions }] of revealed) {
      const file = after.files.get(key);
      if (file) uncovered.set(key, { file, positions });
    }
    const remasked = winners.changes.filter(({ before, after: file }) => before && file && mightHold(before));
    await pMap(
      remasked as { key: string; before: AddFile; after: AddFile }[],
      async ({ key, before, after: file }) => {
        const [was, is] = await Promise.all([files.deletedRows(before, request), files.deletedRows(file, request)]);
        deleted.set(key, is);
        const shown = uncovered.get(key);
        if (shown && !shown.positions) return;
        const revived = differenceOf(was, is);
        const positions = shown?.positions ? unionOf(differenceOf(shown.positions, is), revived) : revived;
        uncovered.set(key, { file, positions });
      },
      { concurrency: FILES_AT_ONCE },
    );
    return findRows(
      context,
      after,
      [...uncovered.values()].filter(({ positions }) => positions?.length !== 0),
      reads,
    );
  };

  const [inNewFiles, inOldFiles, hiddenThatLeft] = await Promise.all([
    findRows(context, after, added, reads),
    findUncovered(),
    findRows(
      context,
      after,
      compacted.map(([, rows]) => rows),
      reads,
    ),
  ]);
  const isOnlyMoved = !winners.hasBarrier && (skipsAppends || appended.length === 0);
  return { arrived: [...inNewFiles, ...inOldFiles], deleted, hidden, hiddenThatLeft, isOnlyMoved };
}
