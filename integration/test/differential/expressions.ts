import type { Dice } from '../../simulation/dice.ts';
import { type Column, type Family, KINDS, type Kind, sqlLiteral } from './tables.ts';

const COMPARISONS = ['=', '=', '<>', '<', '<=', '>', '>=', '<=>'];
const PATTERNS = ['a%', 'a', '%b', 'a_', '%', '🌼%', `${'a'.repeat(32)}_`, `${'a'.repeat(33)}%`];

/**
 * Random SQL over some columns. No condition can fail on a row, as SQL leaves open which rows a condition is tried
 * on. An assigned value can.
 */
export class Expressions {
  readonly #dice: Dice;
  readonly #columns: readonly Column[];

  constructor(dice: Dice, leaves: readonly Column[], prefixes: readonly string[]) {
    this.#dice = dice;
    this.#columns = prefixes.flatMap((prefix) => leaves.map((leaf) => ({ ...leaf, name: prefix + leaf.name })));
  }

  condition(depth = 2): string {
    const dice = this.#dice;
    if (depth === 0 || dice.chance(0.45)) return this.#test(dice.pick(this.#columns));
    const inner = () => `(${this.condition(depth - 1)})`;
    return dice.pick([
      () => `${inner()} AND ${inner()}`,
      () => `${inner()} OR ${inner()}`,
      () => `${inner()} OR ${inner()}`,
      () => `NOT ${inner()}`,
      () => `${inner()} IS ${dice.pick(['NULL', 'NOT TRUE', 'FALSE', 'NOT FALSE'])}`,
      () => `CASE WHEN ${inner()} THEN ${inner()} ELSE ${inner()} END`,
    ])();
  }

  valueFor(target: Kind): string {
    const dice = this.#dice;
    const alike = this.#columns.filter(({ type }) => type === target.type);
    const literal = () => sqlLiteral(dice.pick(target.values), target.type);
    const same = () => dice.pick(alike).name;
    const related = () => this.#relative(target).name;
    const ofFamily: Partial<Record<Family, () => string>> = {
      number: () =>
        dice.pick([
          related(),
          `${same()} ${dice.pick(['+', '-', '*', '/', '%'])} ${dice.pick(['2', '1.5', related()])}`,
        ]),
      text: () => `concat(${same()}, '-', ${related()})`,
      time: related,
      boolean: () => this.condition(1),
    };
    return dice.pick([
      same,
      literal,
      () => 'NULL',
      () => `coalesce(${same()}, ${literal()})`,
      () => `if(${this.condition(0)}, ${same()}, ${literal()})`,
      ...Array(3).fill(ofFamily[target.family] ?? same),
    ])();
  }

  #test(column: Column): string {
    const dice = this.#dice;
    const not = dice.pick(['', '', 'NOT ']);
    if (column.family === 'nested' || dice.chance(0.1)) return `${column.name} IS ${not}NULL`;
    const operand = dice.chance(0.3) ? this.#derived(column) : column.name;
    const literal = () => this.#literal(column);
    const compared = (other: string) => `${operand} ${dice.pick(COMPARISONS)} ${other}`;
    return dice.pick([
      () => compared(literal()),
      () => compared(literal()),
      () => `${literal()} ${dice.pick(COMPARISONS)} ${operand}`,
      () => compared(this.#relative(column).name),
      () => `${operand} ${not}IN (${dice.several(1, 4, literal)})`,
      () => `${operand} ${not}BETWEEN ${literal()} AND ${literal()}`,
      () => (column.family === 'text' ? `${operand} ${not}LIKE '${dice.pick(PATTERNS)}'` : compared(literal())),
    ])();
  }

  /** An expression of the column's family. */
  #derived(column: Column): string {
    const { name, family } = column;
    return this.#dice.pick([
      () => `coalesce(${name}, ${this.#literal(column)})`,
      () => `if(${this.condition(0)}, ${name}, ${this.#literal(column)})`,
      () => `TRY_CAST(${name} AS ${this.#kindOf(family).type})`,
      () => `TRY_CAST(${name} AS ${this.#kindOf(family).type})`,
      () => (family === 'text' ? `substring(${name}, 1, 1)` : `greatest(${name}, ${this.#literal(column)})`),
    ])();
  }

  #literal(column: Kind): string {
    const dice = this.#dice;
    const { type, values } = dice.chance(0.7) ? column : this.#kindOf(column.family);
    return sqlLiteral(dice.chance(0.05) ? null : dice.pick(values), type);
  }

  #kindOf(family: Family): Kind {
    return this.#dice.pick(KINDS.filter((kind) => kind.family === family));
  }

  #relative({ family }: Kind): Column {
    return this.#dice.pick(this.#columns.filter((column) => column.family === family));
  }
}
