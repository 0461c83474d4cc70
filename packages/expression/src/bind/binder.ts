import { types } from 'node:util';
import { type DeltaType, suggestNames } from '@deltawright/schema';
import { invalidExpression, tooLarge, unsupported } from '../errors.ts';
import { constantValue } from '../evaluate/evaluate.ts';
import { likePrefix } from '../evaluate/like.ts';
import { type Arithmetic, type CastMode, type Expr, FALSE, isNull, junction, literal, not, TRUE } from '../expr.ts';
import { applyFunction, type Parameter, parameterAt } from '../functions/definition.ts';
import { findFunction, functionNames } from '../functions/table.ts';
import { arithmetic, asCondition, caseWhen, cast, compare, isIn, like, typeShared } from '../operators.ts';
import { numberLiteral } from '../parse/literals.ts';
import { constant, MAX_NODES, type Syntax } from '../parse/syntax.ts';
import { isIntegral, STRING } from '../types.ts';
import { shiftByInterval } from './intervals.ts';
import { fieldOf, resolveName, type Scope, unknownColumn } from './names.ts';
import { bindOperand, bindValue, type Counterpart, counterpartOf } from './values.ts';

const NON_DETERMINISTIC = /^(?:rand|randn|random|randstr|uniform|uuid|shuffle|monotonically_increasing_id)$/;

/** Resolves the names and types of one expression. */
export class Binder {
  readonly #scope: Scope;
  /** Each settled expression with its count of nodes. One that is used twice is evaluated twice, and counts twice. */
  readonly #sizes = new Map<Expr, number>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** `expected` gives a type to bound values that meet nothing else. */
  bind(syntax: Syntax, expected?: Counterpart): Expr {
    return this.#settle(this.#build(syntax, expected));
  }

  /** Computes what is constant. A constant that fails is left as it is, since a guard may keep every row from it. */
  #settle(expr: Expr): Expr {
    if (expr.kind === 'literal' || expr.kind === 'column' || this.#sizes.has(expr)) return expr;
    const args = expr.args.map((arg) => this.#settle(arg));
    const settled = expr.kind === 'and' || expr.kind === 'or' ? junction(expr.kind, args) : { ...expr, args };
    const value = args.every((arg) => arg.kind === 'literal') ? constantValue(settled) : undefined;
    if (value !== undefined) return { kind: 'literal', type: expr.type, value, computed: true, args: [] };
    const size = settled.args.reduce((total, arg) => total + (this.#sizes.get(arg) ?? 1), 1);
    if (size > MAX_NODES) throw tooLarge(`has more than ${MAX_NODES} parts`, 'Write it flatter.');
    this.#sizes.set(settled, size);
    return settled;
  }

  #build(syntax: Syntax, expected?: Counterpart): Expr {
    const [first] = syntax.args;
    switch (syntax.kind) {
      case 'constant':
        return syntax.expr;
      case 'number':
        return numberLiteral(syntax.text);
      case 'value':
        return bindValue(syntax.value, expected);
      case 'name':
        return this.#name(syntax.parts);
      case 'field':
        return fieldOf(this.bind(first), syntax.name);
      case 'cast':
        return this.#cast(this.bind(first), syntax.type, syntax.mode);
      case 'operator':
        return this.#operator(syntax.name, syntax.args, expected);
      case 'call':
        return this.#call(syntax.name, syntax.args, expected);
      default:
        throw unsupported('An interval on its own', 'Add it to, or subtract it from, a date or a timestamp.');
    }
  }

  /** A cast to the type that a literal has already still makes it a computed one. */
  #cast(operand: Expr, type: DeltaType, mode: CastMode): Expr {
    const result = cast(operand, type, mode);
    return result.kind === 'literal' ? { ...result, computed: true } : result;
  }

  #name(parts: readonly string[]): Expr {
    const column = resolveName(parts, this.#scope);
    if (column) return column;
    const bare = parts.join('.').toLowerCase();
    if (bare === 'current_date' || bare === 'current_timestamp') return this.#call(bare, []);
    throw unknownColumn(parts, this.#scope);
  }

  /** Binds operands that must share a type. Bound values take that of the others. */
  #together(operands: readonly Syntax[], user: string, expected?: Counterpart): Expr[] {
    const built = operands.map((operand) => (operand.kind === 'value' ? undefined : this.bind(operand, expected)));
    const typed = built.filter((expr) => expr !== undefined).filter((expr) => expr.type.kind !== 'void');
    const met = typed.length > 0 ? counterpartOf(typed[0], typeShared(typed, user, true)) : expected;
    return built.map((expr, index) => expr ?? this.bind(operands[index], met));
  }

  #operator(name: string, args: readonly Syntax[], expected?: Counterpart): Expr {
    const condition = (arg: Syntax) => asCondition(this.bind(arg), `An operand of ${name.toUpperCase()}`);
    switch (name) {
      case 'and':
      case 'or':
        return junction(name, args.map(condition));
      case 'not':
        return not(condition(args[0]));
      case 'is null':
        return isNull(this.bind(args[0]));
      case 'is unknown':
        return isNull(condition(args[0]));
      case 'is true':
      case 'is false':
        return compare('<=>', condition(args[0]), name === 'is true' ? TRUE : FALSE);
      case '=':
      case '<=>':
      case '<>':
      case '<':
      case '<=':
      case '>':
      case '>=': {
        const [left, right] = this.#together(args, `The operator ${name}`);
        return name === '<>' ? not(compare('=', left, right)) : compare(name, left, right);
      }
      case '+':
      case '-':
      case '*':
      case '/':
      case '%':
      case 'div':
        return this.#arithmetic(name, args);
      case 'in':
        return this.#in(args);
      case 'like':
      case 'ilike':
        return this.#like(name, args);
      case 'case': {
        const isCondition = (_: Syntax, index: number) => index % 2 === 0 && index < args.length - 1;
        const results = args.filter((arg, index) => !isCondition(arg, index));
        const conditions = args.filter(isCondition).map((arg) => this.bind(arg));
        return caseWhen(conditions, this.#together(results, 'CASE', expected));
      }
      default:
        return this.#call(name === '||' ? 'concat' : name, args);
    }
  }

  #arithmetic(op: Arithmetic, [a, b]: readonly Syntax[]): Expr {
    if (a.kind === 'interval' && b.kind !== 'interval' && op === '+') return this.#arithmetic(op, [b, a]);
    if (b.kind === 'interval' && (op === '+' || op === '-')) {
      const amounts = b.args.map((amount) => this.bind(amount));
      return shiftByInterval(this.bind(a), b.units, amounts, op === '+' ? 1n : -1n);
    }
    const [ownLeft, ownRight] = [this.bind(a), this.bind(b)];
    const left = a.kind === 'value' ? bindOperand(a.value, counterpartOf(ownRight)) : ownLeft;
    const right = b.kind === 'value' ? bindOperand(b.value, counterpartOf(left)) : ownRight;
    const [date, days] = op === '+' && right.type.kind === 'date' ? [right, left] : [left, right];
    if (date.type.kind === 'date' && isIntegral(days.type) && (op === '+' || op === '-')) {
      return this.#call(op === '+' ? 'date_add' : 'date_sub', [constant(date), constant(days)]);
    }
    return arithmetic(op, left, right);
  }

  #in([subject, ...items]: readonly Syntax[]): Expr {
    const only = items.length === 1 && items[0].kind === 'value' ? items[0].value : undefined;
    if (Array.isArray(only) || types.isSet(only)) {
      const operand = this.bind(subject);
      const counterpart = counterpartOf(operand);
      return isIn(
        operand,
        Array.from(only, (value) => bindValue(value, counterpart)),
      );
    }
    const [operand, ...list] = this.#together([subject, ...items], 'IN');
    return isIn(operand, list);
  }

  #like(name: string, args: readonly Syntax[]): Expr {
    const folded = (arg: Syntax) => (name === 'ilike' ? this.#settle(this.#call('lower', [arg])) : this.bind(arg));
    const [operand, pattern] = args.slice(0, 2).map(folded);
    const given = args[2] ? this.bind(args[2]) : literal(STRING, '\\');
    const character = given.kind === 'literal' ? given.value : undefined;
    if (typeof character !== 'string' || character.length !== 1) throw invalidExpression('ESCAPE takes one character.');
    // A bad pattern fails now, rather than at the first row.
    if (pattern.kind === 'literal' && typeof pattern.value === 'string') likePrefix(pattern.value, character);
    return like(operand, pattern, character);
  }

  #call(name: string, written: readonly Syntax[], expected?: Counterpart): Expr {
    if (name === 'struct') return this.#call('named_struct', written.flatMap(withFieldName));
    const definition = findFunction(name);
    if (NON_DETERMINISTIC.test(name)) {
      throw unsupported(`The non-deterministic function ${name}`, 'Compute the value in JavaScript, and bind it.');
    }
    if (!definition) {
      throw unsupported(`The function ${name}`, suggestNames(name, functionNames()));
    }
    const parameters = written.map((_, index) => parameterAt(definition, index));
    const hint = expected && { name: expected.name, type: definition.commonFor?.(expected.type) ?? expected.type };
    const shared = written.filter((_, index) => parameters[index] === 'common');
    const common = this.#together(shared, name, hint).reverse();
    const args: Expr[] = [];
    for (const [index, arg] of written.entries()) {
      args.push((parameters[index] === 'common' && common.pop()) || this.#argument(arg, parameters[index], args[0]));
    }
    return applyFunction(name, definition, args, this.#scope.nowMs);
  }

  #argument(syntax: Syntax, parameter: Parameter | undefined, first: Expr | undefined): Expr {
    if (parameter === 'unit' && syntax.kind === 'name') return literal(STRING, syntax.parts.join('.'));
    if (parameter === 'unit') throw invalidExpression('Write the unit as a bare word, such as DAY.');
    if (first?.type.kind === 'map' && (parameter === 'member' || parameter === 'key')) {
      return this.bind(syntax, counterpartOf(first, first.type.key));
    }
    if (first?.type.kind === 'array' && parameter === 'member') {
      return this.bind(syntax, counterpartOf(first, first.type.element));
    }
    return this.bind(syntax, first && parameter === 'peer' ? counterpartOf(first) : undefined);
  }
}

/** An argument of `struct` is named by its alias, else by its column, else by its place. */
function withFieldName(item: Syntax, index: number): Syntax[] {
  if (item.kind === 'operator' && item.name === 'as') return item.args.toReversed();
  const name = item.kind === 'name' ? item.parts.at(-1) : item.kind === 'field' ? item.name : undefined;
  return [constant(literal(STRING, name ?? `col${index + 1}`)), item];
}
