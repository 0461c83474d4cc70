import { type Batch, columnOf, concatBatches } from '@deltawright/columnar';
import { groupRows, KeyIndex } from '@deltawright/files';
import { columnsNamed } from '../columns.ts';
import { overlay } from '../merge/upsert.ts';
import type { BatchSource } from '../source.ts';

/** Joins the rows of each key in order, so that an upsert gives the same whichever batches they fall in. */
export function oneRowPerKey(origin: BatchSource, on: readonly string[]): BatchSource {
  let all: Batch;
  let groups: ReturnType<typeof groupRows>;
  const rowsOf = (key: number) => groups.order.subarray(groups.starts[key], groups.starts[key + 1]);
  return {
    async *read(snapshot, signal) {
      const batches: Batch[] = [];
      for await (const batch of origin.read(snapshot, signal)) batches.push(batch);
      if (batches.length === 0) return;
      all = concatBatches(batches);
      const keys = columnsNamed(snapshot.schema.fields, on, 'on').map(({ name }) => columnOf(all, name));
      const { index, ids } = KeyIndex.build(keys, { nullSafe: keys.map(() => true) });
      groups = groupRows(ids, index.size);
      if (index.size === all.length) yield* batches;
      else
        yield overlay(
          all,
          ids,
          Uint32Array.from({ length: index.size }, (_, key) => groups.order[groups.starts[key]]),
        );
    },
    indexOf: (key) => origin.indexOf(rowsOf(key).at(-1) as number),
    // None of the key's rows is written, so the caller gets each of them back.
    async refuse(key, _batch, _row, fault) {
      for (const row of rowsOf(key)) await origin.refuse(row, all, row, fault);
    },
  };
}
