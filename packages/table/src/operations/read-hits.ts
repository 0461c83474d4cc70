import type { Batch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { groupRows, takeTags } from '@deltawright/files';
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

const BATCH_ROWS = 2 ** 17;

/**
 * The hits with no values, by key and then those that have none, for keys from `firstKey` on. A merge that takes them
 * so reads its source in order, which is many times faster than picking rows from all over it.
 */
export function* hitsByKey(hits: readonly Hits[], firstKey: number, keySpan: number): Generator<HitBatch> {
  const count = hits.reduce((total, { units }) => total + units.length, 0);
  const all = new Int32Array(count);
  const groups = new Int32Array(count);
  let end = 0;
  for (const { units } of hits) {
    all.set(units, end);
    for (let i = 0; i < units.length; i++) groups[end++] = Math.min(units[i] - firstKey, keySpan);
  }
  const { order } = groupRows(groups, keySpan + 1);
  const allEffects = new Uint8Array(count);
  for (let start = 0; start < count; start += BATCH_ROWS) {
    const rows = order.subarray(start, start + BATCH_ROWS);
    const { length } = rows;
    const units = takeTags(all, rows);
    const effects = new Uint8Array(length);
    yield { batch: { length, columns: new Map() }, units, effects };
    for (let i = 0; i < length; i++) allEffects[rows[i]] = effects[i];
  }
  end = 0;
  for (const { effects } of hits) {
    effects.set(allEffects.subarray(end, end + effects.length));
    end += effects.length;
  }
}
