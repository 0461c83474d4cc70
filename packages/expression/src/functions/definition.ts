import { type DeltaType, formatType, type PrimitiveKind, type Value } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import type { Expr } from '../expr.ts';
import { coerce, unify } from '../operators.ts';
import { DOUBLE, isNumeric } from '../types.ts';

/**
 * What a function takes in one place. A type's name casts the argument to it. Otherwise:
 *
 * - `number`: any numeric type, as it is
 * - `common`: the type that all such arguments of the call share
 * - `peer`, `member`, `key`: anything, but a bound value takes the type of the first argument, its elements or keys
 * - `unit`: a bare word such as DAY, which arrives as a string
 */
export type Parameter = PrimitiveKind | 'any' | 'number' | 'common' | 'peer' | 'member' | 'key' | 'unit';

interface Signature {
  readonly takes: readonly Parameter[];
  /** How many of the last parameters may be left out. */
  readonly optional?: number;
  /** Whether the last parameter may repeat. */
  readonly repeats?: boolean;
  /** The type of the `common` arguments that would give a result of this type, if it is not that same type. */
  readonly commonFor?: (result: DeltaType) => DeltaType;
}

type Run = (...values: never[]) => Value;

/** A function that is evaluated a row at a time: by `run`, or by what `prepare` makes for the call's types. */
export type Computed = Signature & {
  /** The result's type, or a function that checks the arguments further and builds the call. */
  readonly returns: PrimitiveKind | 'first' | ((args: Expr[], name: string) => Expr);
  /** Otherwise a null argument makes the result null. */
  readonly seesNulls?: boolean;
} & ({ readonly run: Run } | { readonly prepare: (call: Expr) => Run });

/** A function that is another way to write some expression. */
interface Rewritten extends Signature {
  readonly rewrite: (args: Expr[], nowMs: number) => Expr;
}

/** A string is the name of the function that this one is an alias of. */
export type Functions = Readonly<Record<string, Definition | string>>;
export type Definition = Computed | Rewritten;

export function callOf(name: string, type: DeltaType, args: readonly Expr[]): Expr {
  return { kind: 'call', name, type, args };
}

export function parameterAt({ takes, repeats }: Signature, index: number): Parameter | undefined {
  return takes[repeats ? Math.min(index, takes.length - 1) : index];
}

export function wrongArgument(name: string, wanted: string, given: Expr): Error {
  return invalidExpression(`${name} takes ${wanted}, not ${formatType(given.type)}.`);
}

export function constantArgument(name: string, what: string, arg: Expr): Value {
  if (arg.kind !== 'literal' || arg.value === null) throw invalidExpression(`${name} needs ${what} to be a constant.`);
  return arg.value;
}

/** Checks and casts the arguments, and builds the call. */
export function applyFunction(name: string, definition: Definition, given: readonly Expr[], nowMs: number): Expr {
  const { takes, optional = 0, repeats } = definition;
  const least = takes.length - optional;
  if (given.length < least || (!repeats && given.length > takes.length)) {
    const wanted = repeats ? `at least ${least}` : optional > 0 ? `${least} to ${takes.length}` : least;
    throw invalidExpression(`${name} takes ${wanted} arguments here, not ${given.length}.`);
  }
  const common = unify(
    given.filter((_, index) => parameterAt(definition, index) === 'common'),
    name,
  ).reverse();
  const args = given.map((arg, index) => {
    const parameter = parameterAt(definition, index) as Parameter;
    switch (parameter) {
      case 'common':
        return common.pop() as Expr;
      case 'number':
        return isNumeric(arg.type) ? arg : coerce(arg, DOUBLE, name);
      case 'any':
      case 'peer':
      case 'member':
      case 'key':
      case 'unit':
        return arg;
      default:
        return coerce(arg, { kind: parameter }, name);
    }
  });
  if ('rewrite' in definition) return definition.rewrite(args, nowMs);
  const { returns } = definition;
  if (typeof returns === 'function') return returns(args, name);
  return callOf(name, returns === 'first' ? args[0].type : { kind: returns }, args);
}
