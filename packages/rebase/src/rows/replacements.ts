import { filterHits, type Hits, insertTag, NO_UNIT, nonEmpty, UPDATED } from './hits.ts';
import type { Ledger } from './ledger.ts';

/** What is known of a key. One that wrote no row, as its source row was refused, stays at 0. */
const WRITTEN = 1;
const FOUND = 2;
const FOUND_AGAIN = 3;

/**
 * Records the hits in a ledger that has only just inserted a row for each key, and turns the rows of the keys that were
 * found into updates. Returns the hits of keys that were found more than once, which have too few rows so far.
 */
export function recordReplacements(ledger: Ledger, hits: readonly Hits[], keyCount: number): Hits[] {
  const states = new Uint8Array(keyCount);
  const tagLists = ledger.outputs.flatMap(({ tags }) => (tags ? [tags] : []));
  for (const tags of tagLists) markWritten(tags, states);
  for (const each of hits) {
    markFound(each, states);
    ledger.record(each);
  }
  for (const tags of tagLists) retag(tags, states);
  if (!states.includes(FOUND_AGAIN)) return [];
  return nonEmpty(hits.map((each) => filterHits(each, (i) => states[each.units[i]] === FOUND_AGAIN)));
}

function markWritten(tags: Int32Array, states: Uint8Array): void {
  for (let row = 0; row < tags.length; row++) if (tags[row] !== NO_UNIT) states[insertTag(tags[row])] = WRITTEN;
}

function markFound({ units, effects }: Hits, states: Uint8Array): void {
  for (let i = 0; i < units.length; i++) {
    const state = states[units[i]];
    if (state === 0) continue;
    states[units[i]] = state === WRITTEN ? FOUND : FOUND_AGAIN;
    effects[i] = UPDATED;
  }
}

function retag(tags: Int32Array, states: Uint8Array): void {
  for (let row = 0; row < tags.length; row++) {
    const unit = insertTag(tags[row]);
    if (unit !== NO_UNIT && states[unit] >= FOUND) tags[row] = unit;
  }
}
