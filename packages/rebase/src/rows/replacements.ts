import { filterHits, type Hits, insertTag, NO_UNIT, nonEmpty, UPDATED } from './hits.ts';
import type { Output } from './ledger.ts';

/** What is known of a key. One that wrote no row, as its source row was refused, stays at 0. */
const WRITTEN = 1;
const FOUND = 2;
const FOUND_AGAIN = 3;

/** Follows an operation that inserts a row for each key before it knows which keys the table holds. */
export class Replacements {
  readonly #states: Uint8Array;

  constructor(keyCount: number) {
    this.#states = new Uint8Array(keyCount);
  }

  noteWritten(tags: Int32Array): void {
    markWritten(tags, this.#states);
  }

  /** Once all rows are noted, sets the hits' effects. Returns the hits of keys found twice, which have too few rows. */
  noteFound(hits: readonly Hits[]): Hits[] {
    const states = this.#states;
    for (const each of hits) markFound(each, states);
    if (!states.includes(FOUND_AGAIN)) return [];
    return nonEmpty(hits.map((each) => filterHits(each, (i) => states[each.units[i]] === FOUND_AGAIN)));
  }

  /** Turns the inserted rows of the keys that were found into updates. */
  retag(outputs: readonly Output[]): void {
    for (const { tags } of outputs) if (tags) retag(tags, this.#states);
  }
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
