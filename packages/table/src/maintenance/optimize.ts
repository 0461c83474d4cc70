import type { AddFile, Snapshot } from '@deltawright/core';
import { bindCondition, TRUE } from '@deltawright/expression';
import { DEFAULT_TARGET_FILE_SIZE } from '@deltawright/files';
import { type Bin, type Description, Rearrangement, type WriteContext } from '@deltawright/rebase';
import pMap from 'p-map';
import { namesOf } from '../columns.ts';
import type { OptimizeOptions, PurgeOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { byPartition, deletedShare, liveBytes, pack } from './bins.ts';
import { zOrderBins, zOrdered, zOrderPaths } from './z-order.ts';

const BINS_AT_ONCE = 4;
/** A file with a larger share of deleted rows is worth rewriting for that alone. */
const MAX_DELETED_SHARE = 0.05;

/** Which files are rewritten together, and how. */
export interface Rewrite {
  /** Given the files of one partition. */
  choose(files: AddFile[], targetFileSize: number): AddFile[][];
  /** Whether the caller relies on every chosen file being gone afterwards. */
  readonly mustFinish?: boolean;
  /** Absent: the rows keep their order. */
  reorder?(context: WriteContext, snapshot: Snapshot, inputs: AddFile[], targetFileSize: number): Promise<Bin>;
}

export function optimizeRequest(options: OptimizeOptions, nowMs: number): WriteRequest {
  const { zOrderBy } = options;
  const description = { operation: 'OPTIMIZE', parameters: { zOrderBy: JSON.stringify(zOrderBy ?? []) } };
  return rewriteRequest(description, options, nowMs, (snapshot) => {
    if (!zOrderBy) return { choose: compactionBins };
    const paths = zOrderPaths(snapshot, zOrderBy);
    return {
      choose: zOrderBins,
      reorder: (context, base, inputs, size) => zOrdered(context, base, inputs, paths, size),
    };
  });
}

export function purgeRequest(options: PurgeOptions, nowMs: number): WriteRequest {
  return rewriteRequest({ operation: 'REORG', parameters: { applyPurge: 'true' } }, options, nowMs, () => ({
    mustFinish: true,
    choose: (files, targetFileSize) =>
      pack(
        files.filter((file) => file.deletionVector),
        targetFileSize,
      ),
  }));
}

export function targetFileSizeOf({ properties }: Snapshot): number {
  return properties.targetFileSize ?? DEFAULT_TARGET_FILE_SIZE;
}

export function isSmall(file: AddFile, targetFileSize: number): boolean {
  return liveBytes(file) < targetFileSize / 2;
}

function compactionBins(files: AddFile[], targetFileSize: number): AddFile[][] {
  const isWasteful = (file: AddFile) => deletedShare(file) > MAX_DELETED_SHARE;
  const candidates = files.filter((file) => isSmall(file, targetFileSize) || isWasteful(file));
  return pack(candidates, targetFileSize).filter((bin) => bin.length > 1 || isWasteful(bin[0]));
}

export function rewriteRequest(
  description: Description,
  options: PurgeOptions,
  nowMs: number,
  rewriteFor: (snapshot: Snapshot) => Rewrite,
): WriteRequest {
  return {
    load: async (context) => ({
      async prepare(snapshot) {
        const startedMs = context.now();
        const { choose, reorder, mustFinish = false } = rewriteFor(snapshot);
        const { where, targetFileSize = targetFileSizeOf(snapshot) } = options;
        const read = {
          predicate: where === undefined ? TRUE : bindCondition(where, { t: snapshot.schema.fields, nowMs }),
        };
        const files = [...snapshot.files.values()].filter(context.files.mightHold(snapshot, read));
        const bins = await pMap(
          byPartition(files).flatMap((partition) => choose(partition, targetFileSize)),
          (inputs) => (reorder ?? copied)(context, snapshot, inputs, targetFileSize),
          { concurrency: reorder ? 1 : BINS_AT_ONCE },
        );
        return new Rearrangement(context, bins, startedMs, mustFinish);
      },
      describe: () => description,
    }),
  };
}

async function copied(
  context: WriteContext,
  snapshot: Snapshot,
  inputs: AddFile[],
  targetFileSize: number,
): Promise<Bin> {
  const columns = namesOf(snapshot.schema.fields);
  const outputs = await context.writeFiles(
    snapshot,
    async (write) => {
      const rows = context.files.readRows(
        snapshot,
        inputs.map((file) => ({ file })),
        columns,
        context.request,
      );
      for await (const { batch } of rows) await write(batch);
    },
    { dataChange: false, targetFileSize },
  );
  return { inputs, outputs };
}
