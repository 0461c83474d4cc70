import { pathKey } from '@deltawright/core';
import type { RowRead } from '@deltawright/files';
import { hasCode } from '@deltawright/schema';
import { ConcurrentAppendError, ConcurrentDeleteDeleteError, conflictWith } from '../errors.ts';
import type { Winners } from '../winners.ts';
import type { WriteContext } from '../write-context.ts';
import { fileConflict, rowConflict } from './conflicts.ts';
import { allHitsOf, countHits, DELETED, type Hits, nonEmpty, splitAt } from './hits.ts';
import type { Ledger } from './ledger.ts';
import { type HiddenRows, type NetEffect, netEffect } from './netting.ts';
import { pairRows, type Traffic } from './pairing.ts';
import { storedColumns } from './stored-columns.ts';

/** Past this many rows that left or arrived, following each one costs about as much as running again. */
const MAX_FOLLOWED_ROWS = 2 ** 24;

/** What a change has read, as far as following its rows needs to know. */
export interface Reading {
  readonly reads: readonly RowRead[];
  /** Units below this are keys. */
  readonly keyCount: number;
  /** Absent: all. */
  readonly inputColumns?: readonly string[];
}

/** A true conflict is a row in `left` or `arrived`. */
export interface CaughtUp extends Traffic {
  readonly rowsRelocated: number;
}

/** Keeps a ledger's matched rows where the winners have put them, and finds the rows that truly conflict. */
export class RowTracker {
  readonly #context: WriteContext;
  readonly #ledger: Ledger;
  readonly #reading: Reading;
  #hidden: HiddenRows = new Map();

  constructor(context: WriteContext, ledger: Ledger, reading: Reading) {
    this.#context = context;
    this.#ledger = ledger;
    this.#reading = reading;
  }

  /** Rows that left are taken off the ledger, and rows that moved are recorded anew. Under `'fail'`, conflicts throw. */
  async catchUp(winners: Winners): Promise<CaughtUp | 'run-again'> {
    const context = this.#context;
    const { reads } = this.#reading;
    if (context.failsOnConflict && !winners.after.properties.deletionVectors) {
      const conflict = fileConflict(context, winners, reads, this.#ledger);
      if (conflict) throw conflict;
    }
    const net = await netEffect(context, winners, reads, this.#hidden).catch((error) => {
      // The read may have failed on a row that it should not have seen. Running again tells.
      if (hasCode(error, 'DELTA_EVALUATION_FAILED')) return undefined;
      throw error;
    });
    if (!net) return 'run-again';
    const mustFail = context.failsOnConflict && !net.isOnlyMoved;
    const caughtUp = await this.#follow(winners, net);
    if (!caughtUp) {
      if (!mustFail) return 'run-again';
      const changed = winners.changes.find(({ before }) => before && this.#ledger.changesRowsOf(before))?.before;
      if (changed) throw new ConcurrentDeleteDeleteError(conflictWith(winners.responsibleFor(changed)));
      throw new ConcurrentAppendError(conflictWith(winners.responsibleFor(net.arrived[0].file)));
    }
    if (mustFail && caughtUp.left.length + caughtUp.arrived.length > 0) {
      throw await rowConflict(context, winners, reads, caughtUp);
    }
    return caughtUp;
  }

  /** Undefined if the rows are too many to follow. */
  async #follow(winners: Winners, net: NetEffect): Promise<CaughtUp | undefined> {
    const context = this.#context;
    const ledger = this.#ledger;
    const { after } = winners;
    const wholeFiles = winners.changes.flatMap(({ key }) => ledger.wholeFiles.get(key) ?? []);
    const matches = [...wholeFiles, ...net.arrived, ...net.hiddenThatLeft];
    if (matches.reduce((total, { count }) => total + count, 0) > MAX_FOLLOWED_ROWS) return undefined;
    for (const hits of await allHitsOf(context, wholeFiles)) {
      ledger.wholeFiles.delete(pathKey(hits.file));
      ledger.record({ ...hits, effects: hits.effects.fill(DELETED) });
    }

    // Hidden rows pair first: no commit has changed them, so their copies are certainly there.
    const { keyCount, inputColumns } = this.#reading;
    const everything = storedColumns(after);
    const hiddenTraffic = {
      left: await allHitsOf(context, net.hiddenThatLeft),
      arrived: await allHitsOf(context, net.arrived),
    };
    const unhidden = await pairRows(context, after, hiddenTraffic, { columns: everything, keyCount });
    if (!unhidden) return undefined;
    for (const { file, positions } of unhidden.moved) net.hidden.set(pathKey(file), { file, positions });
    this.#hidden = net.hidden;

    // Only a file that is gone can have had rows moved. Engines use a vector for rows that they change.
    const inGoneFiles = winners.changes.flatMap(({ key, after: file }) =>
      file ? [] : (ledger.matched.get(key) ?? []),
    );
    const columns = (net.isOnlyMoved && inputColumns) || everything;
    const pairing = await pairRows(
      context,
      after,
      { left: inGoneFiles, arrived: unhidden.arrived },
      { columns, keyCount },
    );
    if (!pairing) return undefined;

    for (const { file } of inGoneFiles) ledger.matched.delete(pathKey(file));
    const masked = await this.#takeMasked(winners, net);
    for (const hits of pairing.moved) ledger.record(hits);
    return { left: [...masked, ...pairing.left], arrived: pairing.arrived, rowsRelocated: countHits(pairing.moved) };
  }

  /** Moves the ledger onto the winners' vectors, and returns the matched rows that those hide. */
  async #takeMasked(winners: Winners, net: NetEffect): Promise<Hits[]> {
    const { files, request } = this.#context;
    const masked: Hits[] = [];
    for (const { key, after: file } of winners.changes) {
      const hits = this.#ledger.matched.get(key);
      if (!hits || !file) continue;
      const [inside, outside] = splitAt(hits, net.deleted.get(key) ?? (await files.deletedRows(file, request)));
      this.#ledger.replace({ ...outside, file });
      masked.push(inside);
    }
    return nonEmpty(masked);
  }
}
