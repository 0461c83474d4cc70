import pMap from 'p-map';
import type { FileMatch, FileRows, RowRead } from '../types.ts';
import { EVERY_ROW } from './prune.ts';
import { logicalBounds } from './stored-bounds.ts';
import { type FileRead, type GroupRows, type ReadContext, TableRead } from './table-read.ts';

const FILES_PER_TURN = 256;
/** Mostly for parsing a file's statistics. */
const PRUNE_FILE_MS = 0.02;
const PARALLEL_COUNTS = 32;

/** The candidates that their partition values and statistics do not rule out. */
export async function pruneFiles({ pruner, runner }: ReadContext, candidates: Iterable<FileRows>): Promise<FileRead[]> {
  const left: FileRead[] = [];
  let count = 0;
  for (const { file, positions } of candidates) {
    if (++count % FILES_PER_TURN === 0) await runner.turn(FILES_PER_TURN * PRUNE_FILE_MS);
    const read = pruner.forFile({ file, positions });
    if (read) left.push({ file, positions, read });
  }
  return left;
}

export async function findRows(context: ReadContext, candidates: Iterable<FileRows>, { keys }: RowRead) {
  const pruned = await pruneFiles(context, candidates);
  const sources = keys
    ? pruned
    : await pMap(pruned, (source) => confirmWhole(context, source), { concurrency: PARALLEL_COUNTS });
  const matches = new Map<FileRead, FileMatch>();
  const isWhole = (source: FileRead) => source.read === EVERY_ROW && !keys;

  const countWhole = async (source: FileRead) => {
    const { file, positions } = source;
    const count = positions?.length ?? (await context.fetcher.rowCount(file)) - (file.deletionVector?.cardinality ?? 0);
    if (count > 0) matches.set(source, { file, count, positions });
  };
  const readOthers = async () => {
    const found = new Map<FileRead, GroupRows[]>();
    const others = sources.filter((source) => !isWhole(source));
    for await (const group of new TableRead(context, others, []).rowGroups()) {
      if (group.positions.length === 0) continue;
      if (!found.get(group.source)?.push(group)) found.set(group.source, [group]);
    }
    for (const [source, groups] of found) matches.set(source, joinGroups(source, groups, keys !== undefined));
  };

  await Promise.all([pMap(sources.filter(isWhole), countWhole, { concurrency: PARALLEL_COUNTS }), readOthers()]);
  return sources.flatMap((source) => matches.get(source) ?? []);
}

/** A file whose footer shows that every row matches needs no list of positions. */
async function confirmWhole({ snapshot, pruner, fetcher }: ReadContext, source: FileRead): Promise<FileRead> {
  const { file, read } = source;
  if (read === EVERY_ROW || !pruner.seemsWhole(file)) return source;
  const { footer } = await fetcher.open(file);
  const partition = pruner.partitionOf(file);
  const isWhole = footer.rowGroups.every(
    ({ bounds }) => pruner.forRowGroup(read, partition, logicalBounds(snapshot, footer, bounds)) === EVERY_ROW,
  );
  return isWhole ? { ...source, read: EVERY_ROW } : source;
}

function joinGroups({ file }: FileRead, groups: readonly GroupRows[], hasKeys: boolean): FileMatch {
  const count = groups.reduce((total, group) => total + group.positions.length, 0);
  const positions = new Uint32Array(count);
  const keyIds = hasKeys ? new Int32Array(count).fill(-1) : undefined;
  let end = 0;
  for (const group of groups) {
    positions.set(group.positions, end);
    if (group.keyIds) keyIds?.set(group.keyIds, end);
    end += group.positions.length;
  }
  return { file, count, positions, keyIds };
}
