import { type Batch, projectBatch, takeBatch } from '@deltawright/columnar';
import { complementOf } from '@deltawright/core';
import { columnsUsed, type Expr, filterRows, isLiteralTrue, type Rows } from '@deltawright/expression';

/** Rows of a batch, by number. */
export interface Side {
  readonly batch: Batch;
  readonly rows: Uint32Array;
}

/** Target rows beside source rows, or the rows of one side alone. Columns are copied only when they are asked for. */
export class Pairs {
  readonly t?: Side;
  readonly s?: Side;
  readonly length: number;

  constructor({ t, s }: { t?: Side; s?: Side }) {
    this.t = t;
    this.s = s;
    this.length = (t ?? s)?.rows.length ?? 0;
  }

  values(targetColumns: readonly string[], sourceColumns: readonly string[]): Rows {
    const take = (side: Side | undefined, names: readonly string[]) =>
      side && takeBatch(projectBatch(side.batch, names), side.rows);
    return { length: this.length, t: take(this.t, targetColumns), s: take(this.s, sourceColumns) };
  }

  /** The pairs at these sorted places. */
  pick(places: Uint32Array): Pairs {
    if (places.length === this.length) return this;
    const pick = (side: Side | undefined) =>
      side && { batch: side.batch, rows: places.map((place) => side.rows[place]) };
    return new Pairs({ t: pick(this.t), s: pick(this.s) });
  }

  where(condition: Expr): Pairs {
    return isLiteralTrue(condition) ? this : this.pick(this.#placesWhere(condition));
  }

  /** The pairs for which the condition is true, and the others. */
  split(condition: Expr): [Pairs, Pairs] {
    if (isLiteralTrue(condition)) return [this, new Pairs({})];
    const places = this.#placesWhere(condition);
    return [this.pick(places), this.pick(complementOf(places, this.length))];
  }

  #placesWhere(condition: Expr): Uint32Array {
    return filterRows(condition, this.values(columnsUsed(condition, 't'), columnsUsed(condition, 's')));
  }
}
