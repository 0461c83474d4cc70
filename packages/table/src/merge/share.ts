import { setImmediate } from 'node:timers/promises';
import { type Batch, rowsWhere, takeBatch } from '@deltawright/columnar';
import type { Expr } from '@deltawright/expression';
import { DELETED, insertTag, UNCHANGED, UPDATED, type WriteContext, type WriteRows } from '@deltawright/rebase';
import { compareValues, throwIfAborted } from '@deltawright/schema';
import type { RowBuilder } from '../assignments.ts';
import type { HitBatch } from '../operations/read-hits.ts';
import { throwFirst } from '../rules/faults.ts';
import type { SpooledSource } from '../spooled-source.ts';
import type { BoundMerge, Clause } from './bind.ts';
import { Pairs, type Side } from './pairs.ts';
import { duplicateKey, recencyReader } from './source-keys.ts';

const PAIRS_AT_ONCE = 2 ** 17;

export interface MergeRun {
  readonly context: WriteContext;
  readonly merge: BoundMerge;
  readonly source: SpooledSource;
  /** What a pair of rows must satisfy beyond having one key. */
  readonly residual: Expr;
  readonly write: WriteRows;
}

/** Source rows, by key. A row's place is its index here. */
export interface ShareRows {
  readonly rows: Uint32Array;
  readonly units: Int32Array;
  /** The places of the rows that a target row of this unit is compared with. */
  firstOf(unit: number): number;
  endOf(unit: number): number;
}

/** Applies a MERGE's clauses for the part of its source that is in memory. */
export class Share {
  readonly #run: MergeRun;
  readonly #own: ShareRows;
  readonly #batch: Batch;
  readonly #isMatched: Uint8Array;

  constructor(run: MergeRun, own: ShareRows, batch: Batch) {
    this.#run = run;
    this.#own = own;
    this.#batch = batch;
    this.#isMatched = new Uint8Array(batch.length);
  }

  async applyToTarget(target: HitBatch): Promise<void> {
    const { context, merge, residual } = this.#run;
    const { batch, effects } = target;
    const hasPartner = new Uint8Array(batch.length);
    const writers = new Uint32Array(batch.length);
    for (let start = 0; start < batch.length; ) {
      const { pairs: compared, end } = this.#pairUp(target, start);
      const pairs = compared.where(residual);
      const [t, s] = [pairs.t, pairs.s] as Side[];
      for (let i = 0; i < pairs.length; i++) {
        hasPartner[t.rows[i]] = 1;
        this.#isMatched[s.rows[i]] = 1;
      }
      for (const [{ builder }, taken] of byClause(merge.matched, this.#notOlder(pairs))) {
        const { pairs: kept, rows } = builder ? await this.#build(builder, taken) : { pairs: taken, rows: undefined };
        await this.#claim(kept, builder ? UPDATED : DELETED, effects, writers);
        if (rows) await this.#write(rows, kept, target.units);
      }
      start = end;
      if (compared.length >= PAIRS_AT_ONCE) await setImmediate();
      throwIfAborted(context.options.signal);
    }
    if (merge.notMatchedBySource.length === 0) return;
    const alone = new Pairs({ t: { batch, rows: rowsWhere(batch.length, (row) => hasPartner[row] === 0) } });
    for (const [{ builder }, taken] of byClause(merge.notMatchedBySource, alone)) {
      for (const row of (taken.t as Side).rows) effects[row] = builder ? UPDATED : DELETED;
      if (builder) await this.#write((await this.#build(builder, taken)).rows, taken, target.units);
    }
  }

  /** Comes after every target row has been applied. */
  async insertUnmatched(): Promise<void> {
    const batch = this.#batch;
    const unmatched = rowsWhere(batch.length, (place) => this.#isMatched[place] === 0);
    for (let start = 0; start < unmatched.length; start += PAIRS_AT_ONCE) {
      const alone = new Pairs({ s: { batch, rows: unmatched.subarray(start, start + PAIRS_AT_ONCE) } });
      for (const [{ builder }, taken] of byClause(this.#run.merge.notMatched, alone)) {
        const { pairs, rows } = await this.#build(builder as RowBuilder, taken);
        await this.#write(rows, pairs, this.#own.units);
      }
    }
  }

  /** Pairs whole target rows from `start` on, until there are enough pairs. */
  #pairUp({ batch, units }: HitBatch, start: number): { pairs: Pairs; end: number } {
    const { firstOf, endOf } = this.#own;
    let end = start;
    let count = 0;
    for (; end < batch.length && count < PAIRS_AT_ONCE; end++) count += endOf(units[end]) - firstOf(units[end]);
    const t = { batch, rows: new Uint32Array(count) };
    const s = { batch: this.#batch, rows: new Uint32Array(count) };
    for (let row = start, pair = 0; row < end; row++) {
      for (let place = firstOf(units[row]), last = endOf(units[row]); place < last; place++) {
        t.rows[pair] = row;
        s.rows[pair++] = place;
      }
    }
    return { pairs: new Pairs({ t, s }), end };
  }

  #notOlder(pairs: Pairs): Pairs {
    const { latestBy } = this.#run.merge;
    if (latestBy.length === 0) return pairs;
    const [t, s] = [pairs.t, pairs.s] as Side[];
    const [ofTarget, ofSource] = [t, s].map(({ batch }) => recencyReader(batch, latestBy));
    return pairs.pick(rowsWhere(pairs.length, (i) => compareValues(ofSource(s.rows[i]), ofTarget(t.rows[i])) >= 0));
  }

  /** A target row takes one change. Only deleting it twice is the same as once. */
  async #claim(pairs: Pairs, effect: number, effects: Uint8Array, writers: Uint32Array): Promise<void> {
    const { merge, source } = this.#run;
    const [t, s] = [pairs.t, pairs.s] as Side[];
    for (let i = 0; i < pairs.length; i++) {
      const row = t.rows[i];
      const writer = this.#own.rows[s.rows[i]];
      if (effects[row] !== UNCHANGED && (effects[row] !== DELETED || effect !== DELETED)) {
        throw await duplicateKey(merge, source, writers[row], writer);
      }
      effects[row] = effect;
      writers[row] = writer;
    }
  }

  /** The rows that the pairs make. A source row that makes a bad one is refused, and its pairs are left out. */
  async #build(builder: RowBuilder, pairs: Pairs): Promise<{ pairs: Pairs; rows: Batch }> {
    const { merge, source } = this.#run;
    const built = builder.build(pairs.values(builder.targetColumns, builder.sourceColumns));
    const { batch, faults } = merge.rules.screen(built, pairs.t ? 'update' : 'insert');
    if (!pairs.s) throwFirst(faults);
    if (faults.size === 0) return { pairs, rows: batch };
    const places = (pairs.s as Side).rows;
    const rowOf = (pair: number) => this.#own.rows[places[pair]];
    for (const [pair, fault] of [...faults].sort(([left], [right]) => left - right)) {
      if (!source.isRefused(rowOf(pair))) await source.refuse(rowOf(pair), this.#batch, places[pair], fault);
    }
    const good = rowsWhere(pairs.length, (pair) => !source.isRefused(rowOf(pair)));
    return { pairs: pairs.pick(good), rows: takeBatch(batch, good) };
  }

  /** `units` are those of the target's rows if the pairs have any, else of the source's. */
  async #write(batch: Batch, pairs: Pairs, units: Int32Array): Promise<void> {
    if (pairs.length === 0) return;
    const { context, merge, write } = this.#run;
    const { rows } = (pairs.t ?? pairs.s) as Side;
    const tags = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) tags[i] = pairs.t ? units[rows[i]] : insertTag(units[rows[i]]);
    await write(await merge.rules.finish(context, batch), tags);
  }
}

/** Gives each pair to the first clause whose condition it satisfies. */
function* byClause(clauses: readonly Clause[], pairs: Pairs): Generator<[Clause, Pairs]> {
  let open = pairs;
  for (const clause of clauses) {
    if (open.length === 0) return;
    const [taken, rest] = open.split(clause.when);
    if (taken.length > 0) yield [clause, taken];
    open = rest;
  }
}
