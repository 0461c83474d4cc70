import { allocateValues, type Column, type FixedColumn, wordsOf } from '@deltawright/columnar';
import { type DecimalType, type DeltaType, INTEGER_LIMITS, powerOfTen } from '@deltawright/schema';
import type { Arithmetic } from '../expr.ts';
import { isFloating } from '../types.ts';
import { checkedWhole, divideRounding, divisionByZero, rescale } from '../values/numbers.ts';
import { asDoubles, asWords, mapRows, nullsOf, stepOf } from './vector.ts';

const WORD = 2 ** 32;

/** Decimal operands keep their own types. Any others have the type of the result. */
export function computeArithmetic(op: Arithmetic, type: DeltaType, operands: Column[], length: number): Column {
  const [left, right] = operands as FixedColumn[];
  if (left.type.kind === 'decimal') {
    const compute = decimalOperation(
      op,
      left.type,
      right.type as DecimalType,
      type.kind === 'decimal' ? type.scale : 0,
    );
    return mapRows(operands, length, type, ([a, b]) => checkedWhole(compute(a as bigint, b as bigint), type, op));
  }
  const nulls = nullsOf(operands, length);
  const result: FixedColumn = { layout: 'fixed', type, length, nulls, values: allocateValues(type, length) };
  const loop = isFloating(type) ? computeDoubles : type.kind === 'long' ? computeLongs : computeIntegers;
  loop(op, left, right, result);
  return result;
}

function applyToNumbers(op: Arithmetic, x: number, y: number): number {
  if (op === '+') return x + y;
  if (op === '-') return x - y;
  if (op === '*') return x * y;
  if (y === 0) throw divisionByZero();
  if (op === '/') return x / y;
  return op === '%' ? x % y : (x - (x % y)) / y;
}

function applyToBigints(op: Arithmetic, x: bigint, y: bigint): bigint {
  if (op === '+') return x + y;
  if (op === '-') return x - y;
  if (op === '*') return x * y;
  if (y === 0n) throw divisionByZero();
  return op === '%' ? x % y : x / y;
}

function computeDoubles(op: Arithmetic, left: FixedColumn, right: FixedColumn, { values, nulls, length }: FixedColumn) {
  const a = asDoubles(left);
  const b = asDoubles(right);
  const aStep = stepOf(left);
  const bStep = stepOf(right);
  for (let row = 0; row < length; row++) {
    if (nulls === undefined || nulls[row] === 0) values[row] = applyToNumbers(op, a[row * aStep], b[row * bStep]);
  }
}

function computeIntegers(op: Arithmetic, left: FixedColumn, right: FixedColumn, result: FixedColumn) {
  const { values, nulls, length, type } = result;
  const limit = INTEGER_LIMITS[type.kind as keyof typeof INTEGER_LIMITS];
  const a = asWords(left);
  const b = asWords(right);
  const aStep = stepOf(left);
  const bStep = stepOf(right);
  for (let row = 0; row < length; row++) {
    if (nulls !== undefined && nulls[row] !== 0) continue;
    const x = a[row * aStep];
    const y = b[row * bStep];
    const z = applyToNumbers(op, x, y);
    values[row] = z >= -limit && z < limit ? z : checkedWhole(applyToBigints(op, BigInt(x), BigInt(y)), type, op);
  }
}

/** Works in doubles, which are exact below 2^53, and makes bigints only for the rows beyond. */
function computeLongs(op: Arithmetic, left: FixedColumn, right: FixedColumn, result: FixedColumn) {
  const { values, nulls, length, type } = result;
  const words = wordsOf(values);
  const a = asWords(left);
  const b = asWords(right);
  const aStep = 2 * stepOf(left);
  const bStep = 2 * stepOf(right);
  for (let row = 0, i = 0, j = 0; row < length; row++, i += aStep, j += bStep) {
    if (nulls !== undefined && nulls[row] !== 0) continue;
    const x = a[i + 1] * WORD + (a[i] >>> 0);
    const y = b[j + 1] * WORD + (b[j] >>> 0);
    const z = applyToNumbers(op, x, y);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= Number.MAX_SAFE_INTEGER) {
      words[2 * row] = z;
      words[2 * row + 1] = Math.floor(z / WORD);
    } else {
      const exact = applyToBigints(op, left.values[i / 2] as bigint, right.values[j / 2] as bigint);
      values[row] = checkedWhole(exact, type, op);
    }
  }
}

/** Computes exactly, then rounds once, half up, to the result's scale. */
function decimalOperation(op: Arithmetic, left: DecimalType, right: DecimalType, resultScale: number) {
  const scale = Math.max(left.scale, right.scale);
  const [leftFactor, rightFactor] = [powerOfTen(scale - left.scale), powerOfTen(scale - right.scale)];
  return (a: bigint, b: bigint): bigint => {
    if (op === '*') return rescale({ unscaled: a * b, scale: left.scale + right.scale }, resultScale);
    if (op === '/' && b !== 0n) {
      return divideRounding(a * leftFactor * powerOfTen(resultScale), b * rightFactor, 'half-up');
    }
    const unscaled = applyToBigints(op, a * leftFactor, b * rightFactor);
    return op === 'div' ? unscaled : rescale({ unscaled, scale }, resultScale);
  };
}
