import type { DeltaType } from './types.ts';

/**
 * One value in its exact internal form, which its Delta type decides:
 *
 * - boolean, string, binary: boolean, string, Uint8Array
 * - byte, short, integer, float, double: number
 * - date: days since 1970 (number)
 * - long: bigint; timestamp and timestamp_ntz: microseconds since 1970 (bigint); decimal: unscaled (bigint)
 * - array: its elements; struct: its fields in order; map: its `[key, value]` pairs
 * - variant: its encoded `[value, metadata]`
 */
export type Value = null | boolean | number | bigint | string | Uint8Array | Value[];

/** Orders two values of one type as Spark does: null first, NaN last, -0 equal to 0, text by UTF-8 bytes. */
export function compareValues(left: Value, right: Value): number {
  if (left === null || right === null) return Number(right === null) - Number(left === null);
  if (typeof left === 'string') return compareText(left, right as string);
  if (left instanceof Uint8Array) return Buffer.compare(left, right as Uint8Array);
  if (Array.isArray(left)) return compareLists(left, right as Value[]);
  if (left < right) return -1;
  if (left > right) return 1;
  return Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}

function compareLists(left: Value[], right: Value[]): number {
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compareValues(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** UTF-8 order is code point order. JavaScript's own order puts surrogate pairs before U+E000. */
export function compareText(left: string, right: string): number {
  for (let i = 0; i < left.length && i < right.length; i++) {
    if (left.charCodeAt(i) !== right.charCodeAt(i)) return (left.codePointAt(i) ?? 0) - (right.codePointAt(i) ?? 0);
  }
  return left.length - right.length;
}

/** What is known of one column in a file or row group. Whatever is unknown is left wide. */
export interface Bounds {
  /** No non-null value is below this. */
  readonly min?: Value;
  /** No non-null value is above this. NaN is the highest value, so a maximum that may hide one is left out. */
  readonly max?: Value;
  readonly mayHaveNull: boolean;
  readonly mayHaveValue: boolean;
}

/** Bounds by the path of a column or struct field, spelled as the schema spells it. */
export type BoundsLookup = (path: readonly string[], type: DeltaType) => Bounds;

export const UNKNOWN_BOUNDS: Bounds = { mayHaveNull: true, mayHaveValue: true };

export function exactBounds(value: Value): Bounds {
  if (value === null) return { mayHaveNull: true, mayHaveValue: false };
  return { min: value, max: value, mayHaveNull: false, mayHaveValue: true };
}
