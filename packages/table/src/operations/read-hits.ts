import type { Batch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import type { Hits, WriteContext } from '@deltawright/rebase';

/** Some hits with their values. Setting an effect here sets it in the hits. */
export interface HitBatch {
  readonly batch: Batch;
  readonly units: Int32Array;
  readonly effects: Uint8Array;
}

export async function* readHits(
  context: WriteContext,
  snapshot: Snapshot,
  hits: readonly Hits[],
  columns: readonly string[],
): AsyncGenerator<HitBatch> {
  let index = 0;
  let start = 0;
  for await (const { batch } of context.files.readRows(snapshot, hits, columns, context.request)) {
    while (start === hits[index].positions.length) [index, start] = [index + 1, 0];
    const { units, effects } = hits[index];
    const end = start + batch.length;
    yield { batch, units: units.subarray(start, end), effects: effects.subarray(start, end) };
    start = end;
  }
}
