import type { Dice } from './dice.ts';
import { holds } from './model.ts';
import {
  type Assignments,
  type Clause,
  type Condition,
  JOINS,
  type Operation,
  type RowWrite,
  type SourceRow,
  type Step,
  type Values,
} from './operations.ts';

export type Kind = Exclude<Operation['kind'], 'open'> | 'mergeSchema';

const ROW_WRITES = ['append', 'append', 'overwrite', 'upsert', 'merge', 'update', 'delete'] as const;

/** Operations on so few keys and values that they keep meeting each other. */
export class RandomOperations {
  readonly #dice: Dice;
  readonly #keyCount: number;
  readonly #tagsRows: boolean;
  #serial = 0;

  /** Without tags, `w` is always 0, so different calls write rows that are equal in every column. */
  constructor(dice: Dice, { keyCount, tagsRows }: { keyCount: number; tagsRows: boolean }) {
    this.#dice = dice;
    this.#keyCount = keyCount;
    this.#tagsRows = tagsRows;
  }

  operation(kind: Kind): Operation {
    const dice = this.#dice;
    this.#serial++;
    switch (kind) {
      case 'transaction':
        return { kind, steps: dice.several(1, 3, () => this.#step()) };
      case 'restore':
        return { kind, versionsBack: dice.between(1, 4) };
      case 'optimize':
      case 'zOrder':
      case 'purge': {
        const where: Condition = dice.chance(0.2) ? this.#condition() : { is: 'true' };
        return { kind, where, targetFileSize: dice.maybe(0.15, () => dice.pick([1_000, 3_000, 5_000])) };
      }
      case 'read':
        return { kind, where: this.#condition() };
      case 'mergeSchema': {
        const rows = this.#source(0).map((row) => ({ ...row, extra: dice.between(1, 3) }));
        const mergeSchema = dice.pick([true, { extra: 'long' }]);
        if (dice.chance(0.5)) return { kind: 'append', rows, mergeSchema };
        return { kind: 'upsert', rows, on: 'k', isLatestBy: false, mergeSchema };
      }
      case 'renameColumn':
        return { kind, to: dice.pick(['remark', 'remark', 'note']) };
      case 'addColumns':
      case 'addConstraint':
      case 'dropConstraint':
      case 'vacuum':
      case 'checkpoint':
      case 'cleanUpLog':
        return { kind };
      default:
        return this.#rowWrite(kind);
    }
  }

  /** Some are repeated whole. */
  rows(low: number, high: number): Values[] {
    return this.#dice
      .several(low, high, () => this.#row())
      .flatMap((row) => (this.#dice.chance(0.1) ? [row, row] : [row]));
  }

  #step(): Step {
    if (this.#dice.chance(0.45)) return { kind: 'tally', where: this.#condition(), row: this.#row() };
    return this.#rowWrite(this.#dice.pick(ROW_WRITES));
  }

  #rowWrite(kind: RowWrite['kind']): RowWrite {
    const dice = this.#dice;
    switch (kind) {
      case 'append':
        return { kind, rows: dice.chance(0.02) ? [] : this.rows(1, 3) };
      case 'overwrite': {
        const where = this.#condition();
        return { kind, where, rows: this.rows(2, 4).filter((row) => holds(where, row)) };
      }
      case 'upsert': {
        const isLatestBy = dice.chance(0.2);
        const rows = this.#source(isLatestBy ? 1 : 0.2).map((row) =>
          !isLatestBy && dice.chance(0.15) ? { k: row.k, p: row.p, w: row.w } : row,
        );
        return { kind, rows, on: dice.chance(0.85) ? 'k' : 'k, p', isLatestBy };
      }
      case 'merge': {
        const on = dice.pick(JOINS);
        const rows = on === 't.k > s.k' ? [this.#row()] : this.#source(0.15);
        return { kind, rows, on, clauses: this.#clauses() };
      }
      case 'update':
        return { kind, where: this.#condition(), set: this.#assignments(false) };
      case 'delete':
        return { kind, where: this.#condition() };
    }
  }

  #source(repeatChance: number): SourceRow[] {
    const rows = this.#dice.several(1, 3, () => this.#row());
    if (this.#dice.chance(repeatChance)) return rows;
    return rows.filter((row, index) => rows.findIndex(({ k }) => k === row.k) === index);
  }

  #clauses(): Clause[] {
    const dice = this.#dice;
    const ofKind = (when: Clause['when'], sides: ('t' | 's')[], chance: number, action: () => Clause['action']) => {
      const count = dice.chance(chance) ? dice.pick([1, 1, 2]) : 0;
      return Array.from({ length: count }, (_, index): Clause => {
        const needsCondition = index < count - 1 || dice.chance(when === 'notMatchedBySource' ? 0.75 : 0.3);
        const where = needsCondition ? { of: dice.pick(sides), condition: this.#comparison() } : undefined;
        return { when, action: action(), where };
      });
    };
    const clauses = [
      ...ofKind('matched', ['t', 's'], 0.8, () => dice.pick(['copy', 'delete', this.#assignments(true)])),
      ...ofKind('notMatched', ['s'], 0.65, () => dice.pick(['copy', { k: 'source', p: 'source', v: { to: 0 } }])),
      ...ofKind('notMatchedBySource', ['t'], 0.3, () => dice.pick(['delete', this.#assignments(false)])),
    ];
    return clauses.length > 0 ? clauses : this.#clauses();
  }

  /** Some move a row to another key or partition, or into and out of other writes' conditions. */
  #assignments(hasSource: boolean): Assignments {
    const dice = this.#dice;
    const { k, p, v, w } = this.#row();
    const change = dice.pick<Assignments>([
      { v: hasSource ? 'sum' : { add: 1 } },
      { v: hasSource ? 'source' : { add: 1 } },
      { v: { to: v } },
      { k: { to: k } },
      { p: { to: p }, v: { add: 1 } },
    ]);
    return dice.chance(0.5) ? change : { ...change, w: { to: w } };
  }

  #condition(): Condition {
    const is = this.#dice.weighted({ true: 1, and: 1, or: 1.5, comparison: 7 });
    if (is === 'comparison') return this.#comparison();
    return is === 'true' ? { is } : { is, left: this.#comparison(), right: this.#comparison() };
  }

  #comparison(): Condition {
    const dice = this.#dice;
    const column = dice.weighted({ k: 5, v: 3, p: 2 });
    if (dice.chance(0.04)) return { is: 'null', column };
    if (column === 'p') return { is: '=', column, value: dice.pick(['a', 'a', 'b']) };
    const value = dice.between(0, column === 'k' ? this.#keyCount - 1 : 2);
    return { is: dice.pick(['=', '=', '<', '>=']), column, value };
  }

  #row(): Values {
    const dice = this.#dice;
    return {
      k: dice.chance(0.04) ? null : dice.between(0, this.#keyCount - 1),
      p: dice.chance(0.04) ? null : dice.pick(['a', 'a', 'a', 'b']),
      v: dice.between(0, 2),
      w: this.#tagsRows ? this.#serial : 0,
    };
  }
}
