import { type Batch, batchByteLength, columnOf, concatBatches } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { KeyIndex } from '@deltawright/files';
import type { WriteContext } from '../write-context.ts';
import { countHits, filterHits, type Hits, nonEmpty, splitAt } from './hits.ts';

/** The rows that left are held in memory while they are paired. */
const MAX_PAIRED_BYTES = 512 * 2 ** 20;

export interface Traffic {
  readonly left: Hits[];
  readonly arrived: Hits[];
}

export interface Pairing extends Traffic {
  /** Arrived rows that are rows that left, with the unit and effect that those had. */
  readonly moved: Hits[];
}

/**
 * Pairs rows that left with rows that arrived, one to one, where they are equal in the given columns, and returns the
 * rest. Equal rows are interchangeable, so it does not matter which pairs with which. Units below `keyCount` are keys.
 * Undefined if the rows are too many to hold.
 */
export async function pairRows(
  context: WriteContext,
  snapshot: Snapshot,
  { left, arrived }: Traffic,
  { columns, keyCount }: { columns: readonly string[]; keyCount: number },
): Promise<Pairing | undefined> {
  const candidates = withKeysOf(left, arrived, keyCount);
  const leaving = nonEmpty(withKeysOf(candidates, left, keyCount));
  if (leaving.length === 0) return { moved: [], left, arrived };

  const read = (rows: Hits[]) => context.files.readRows(snapshot, rows, [...columns], context.request);
  const batches: Batch[] = [];
  let bytes = 0;
  for await (const { batch } of read(leaving)) {
    batches.push(batch);
    bytes += batchByteLength(batch);
    if (bytes > MAX_PAIRED_BYTES) return undefined;
  }
  const waiting = new WaitingRows(concatBatches(batches), columns);
  const partners = new Int32Array(countHits(candidates)).fill(-1);
  let row = 0;
  for await (const { batch } of read(nonEmpty(candidates))) {
    partners.set(waiting.claim(batch), row);
    row += batch.length;
    if (waiting.count === 0) break;
  }

  const moved = inherit(candidates, partners, leaving);
  const stayed = new Map<Hits['file'], Uint32Array>();
  let first = 0;
  for (const hits of leaving) {
    stayed.set(hits.file, filterHits(hits, (i) => waiting.isClaimed[first + i] === 1).positions);
    first += hits.positions.length;
  }
  return {
    moved: nonEmpty(moved),
    left: nonEmpty(left.map((hits) => splitAt(hits, stayed.get(hits.file) ?? new Uint32Array(0))[1])),
    arrived: nonEmpty(arrived.map((hits, index) => splitAt(hits, moved[index].positions)[1])),
  };
}

/** A row can pair only within its key, or among the rows that have none. That spares reading most rows that cannot. */
function withKeysOf(others: readonly Hits[], rows: readonly Hits[], keyCount: number): Hits[] {
  const slotOf = (unit: number) => (unit >= 0 && unit < keyCount ? unit : keyCount);
  const present = new Uint8Array(keyCount + 1);
  for (const { units } of others) for (const unit of units) present[slotOf(unit)] = 1;
  return rows.map((hits) => filterHits(hits, (i) => present[slotOf(hits.units[i])] === 1));
}

/** The candidates that have a partner, each with its partner's unit and effect. */
function inherit(candidates: readonly Hits[], partners: Int32Array, leaving: readonly Hits[]): Hits[] {
  const units = new Int32Array(countHits(leaving));
  const effects = new Uint8Array(units.length);
  let end = 0;
  for (const hits of leaving) {
    units.set(hits.units, end);
    effects.set(hits.effects, end);
    end += hits.positions.length;
  }
  let first = 0;
  return candidates.map((hits) => {
    const own = partners.subarray(first, first + hits.positions.length);
    first += own.length;
    const heirs = {
      ...hits,
      units: own.map((row) => units[row]),
      effects: Uint8Array.from(own, (row) => effects[row]),
    };
    return filterHits(heirs, (i) => own[i] >= 0);
  });
}

/** Rows that wait for an equal row to claim them, in a queue for each distinct value. */
class WaitingRows {
  readonly isClaimed: Uint8Array;
  count: number;
  readonly #columns: readonly string[];
  readonly #index?: KeyIndex;
  readonly #heads: Int32Array;
  readonly #next: Int32Array;

  constructor(rows: Batch, columns: readonly string[]) {
    this.#columns = columns;
    this.count = rows.length;
    this.isClaimed = new Uint8Array(rows.length);
    const values = columns.map((name) => columnOf(rows, name));
    const built =
      columns.length > 0 ? KeyIndex.build(values, { nullSafe: values.map(() => true), exact: true }) : undefined;
    this.#index = built?.index;
    this.#heads = new Int32Array(built?.index.size ?? 1).fill(-1);
    this.#next = new Int32Array(rows.length);
    for (let row = rows.length - 1; row >= 0; row--) {
      const id = built ? built.ids[row] : 0;
      this.#next[row] = this.#heads[id];
      this.#heads[id] = row;
    }
  }

  /** For each row of the batch, the waiting row that it takes, or -1. */
  claim(batch: Batch): Int32Array {
    const values = this.#columns.map((name) => columnOf(batch, name));
    const ids = this.#index?.probe(values, batch.length) ?? new Int32Array(batch.length);
    return ids.map((id) => {
      const row = id < 0 ? -1 : this.#heads[id];
      if (row >= 0) {
        this.#heads[id] = this.#next[row];
        this.isClaimed[row] = 1;
        this.count--;
      }
      return row;
    });
  }
}
