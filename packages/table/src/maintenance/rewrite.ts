import type { AddFile, Snapshot } from '@deltawright/core';
import { bindCondition, TRUE } from '@deltawright/expression';
import { type Bin, type Description, Rearrangement, storedColumns, type WriteContext } from '@deltawright/rebase';
import pMap from 'p-map';
import type { PurgeOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { byPartition, targetFileSizeOf } from './bins.ts';

const BINS_AT_ONCE = 4;

/** Which files are rewritten together, and how. */
export interface Rewrite {
  /** Given the files of one partition. */
  choose(files: AddFile[], targetFileSize: number): AddFile[][];
  /** Whether the caller relies on every chosen file being gone afterwards. */
  readonly mustFinish?: boolean;
  /** Absent: the rows keep their order. */
  reorder?(context: WriteContext, snapshot: Snapshot, inputs: AddFile[], targetFileSize: number): Promise<Bin>;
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
  const columns = storedColumns(snapshot);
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
