import type { DeltaType } from '@deltawright/schema';
import type { CastMode, Expr } from '../expr.ts';

type Form =
  | { kind: 'constant'; expr: Expr }
  | { kind: 'number'; text: string }
  /** The place of a template's value, by its index. */
  | { kind: 'parameter'; index: number }
  /** A value from JavaScript, which has no type until it meets something. */
  | { kind: 'value'; value: unknown }
  | { kind: 'name'; parts: readonly string[] }
  | { kind: 'field'; name: string }
  | { kind: 'cast'; type: DeltaType; mode: CastMode }
  /** One argument, the amount, for each unit. */
  | { kind: 'interval'; units: readonly string[] }
  | { kind: 'operator'; name: string }
  | { kind: 'call'; name: string };

/** An expression as written, before its names and types are known. */
export type Syntax = Readonly<Form & { args: readonly Syntax[] }>;

export const MAX_TEXT_LENGTH = 8_000_000;
/** Not counting the values of IN lists. */
export const MAX_TOKENS = 200_000;
export const MAX_BRACKET_DEPTH = 64;
/** Operators that stand on one another. A chain of ANDs or of ORs is one level. */
export const MAX_DEPTH = 256;
export const MAX_NODES = 2_000_000;

export function operator(name: string, args: readonly Syntax[]): Syntax {
  return { kind: 'operator', name, args };
}

export function call(name: string, args: readonly Syntax[]): Syntax {
  return { kind: 'call', name, args };
}

export function constant(expr: Expr): Syntax {
  return { kind: 'constant', expr, args: [] };
}

export function named(parts: readonly string[]): Syntax {
  return { kind: 'name', parts, args: [] };
}

export function written(text: string): Syntax {
  return { kind: 'number', text, args: [] };
}

export function bound(value: unknown): Syntax {
  return { kind: 'value', value, args: [] };
}
