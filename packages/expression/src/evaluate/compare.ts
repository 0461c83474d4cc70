import { type BytesColumn, type Column, type FixedColumn, isNull, valueReader } from '@deltawright/columnar';
import { compareValues } from '@deltawright/schema';
import type { Comparison } from '../expr.ts';
import { isFloating } from '../types.ts';
import { asDoubles, asWords, booleans, nullsOf, stepOf } from './vector.ts';

/** The result of a comparison when its left side is less, equal and greater. */
type Outcomes = readonly [less: number, equal: number, greater: number];

export const OUTCOMES: Record<Comparison, Outcomes> = {
  '=': [0, 1, 0],
  '<=>': [0, 1, 0],
  '<': [1, 0, 0],
  '<=': [1, 1, 0],
  '>': [0, 0, 1],
  '>=': [0, 1, 1],
};

/** Both operands have one type. */
export function compareColumns(op: Comparison, left: Column, right: Column, length: number): Column {
  const results = new Uint8Array(length);
  const loop = loopFor(left) as (left: Column, right: Column, outcomes: Outcomes, results: Uint8Array) => void;
  loop(left, right, OUTCOMES[op], results);
  const nulls = nullsOf([left, right], length);
  if (op !== '<=>' || !nulls) return booleans(results, nulls);
  const [leftStep, rightStep] = [stepOf(left), stepOf(right)];
  for (let row = 0; row < length; row++) {
    if (nulls[row] !== 0) results[row] = Number(isNull(left, row * leftStep) && isNull(right, row * rightStep));
  }
  return booleans(results);
}

function loopFor({ layout, type }: Column) {
  if (layout === 'fixed') return isFloating(type) ? compareDoubles : compareWords;
  return layout === 'bytes' ? compareBytes : compareNested;
}

function compareWords(left: FixedColumn, right: FixedColumn, [less, equal, greater]: Outcomes, results: Uint8Array) {
  const a = asWords(left);
  const b = asWords(right);
  const width = (a.length / left.length) | 0;
  const aStep = width * stepOf(left);
  const bStep = width * stepOf(right);
  if (width === 2 && bStep === 0 && aStep > 0) return compareLongs(a, b, [less, equal, greater], results);
  for (let row = 0, i = 0, j = 0; row < results.length; row++, i += aStep, j += bStep) {
    let word = width - 1;
    let x = a[i + word];
    let y = b[j + word];
    while (x === y && word > 0) {
      word--;
      // Only the highest word has a sign. Flipping the top bit orders the others as unsigned.
      x = a[i + word] ^ -0x80000000;
      y = b[j + word] ^ -0x80000000;
    }
    results[row] = x < y ? less : x > y ? greater : equal;
  }
}

/** The commonest case: a column of 64 bits, and one value. No branch depends on the data. */
function compareLongs(words: Int32Array, value: Int32Array, [less, equal, greater]: Outcomes, results: Uint8Array) {
  const low = value[0] ^ -0x80000000;
  const high = value[1];
  const outcomes = less | (equal << 1) | (greater << 2);
  for (let row = 0; row < results.length; row++) {
    const x = words[2 * row] ^ -0x80000000;
    const y = words[2 * row + 1];
    const isLevel = +(y === high);
    results[row] = (outcomes >> (2 * +(y > high) + isLevel * (+(x >= low) + +(x > low)))) & 1;
  }
}

function compareDoubles(left: FixedColumn, right: FixedColumn, [less, equal, greater]: Outcomes, results: Uint8Array) {
  const a = asDoubles(left);
  const b = asDoubles(right);
  const aStep = stepOf(left);
  const bStep = stepOf(right);
  for (let row = 0; row < results.length; row++) {
    const x = a[row * aStep];
    const y = b[row * bStep];
    if (x < y) results[row] = less;
    else if (x > y) results[row] = greater;
    else if (Number.isNaN(x) === Number.isNaN(y)) results[row] = equal;
    else results[row] = Number.isNaN(x) ? greater : less;
  }
}

function compareBytes(left: BytesColumn, right: BytesColumn, [less, equal, greater]: Outcomes, results: Uint8Array) {
  const { bytes: a, offsets: aOffsets } = left;
  const { bytes: b, offsets: bOffsets } = right;
  const aStep = stepOf(left);
  const bStep = stepOf(right);
  for (let row = 0; row < results.length; row++) {
    let i = aOffsets[row * aStep];
    let j = bOffsets[row * bStep];
    const aEnd = aOffsets[row * aStep + 1];
    const bEnd = bOffsets[row * bStep + 1];
    let order = aEnd - i - (bEnd - j);
    // For equality, different lengths settle it.
    if (order === 0 || less !== greater) {
      while (i < aEnd && j < bEnd && a[i] === b[j]) {
        i++;
        j++;
      }
      if (i < aEnd && j < bEnd) order = a[i] - b[j];
    }
    results[row] = order < 0 ? less : order > 0 ? greater : equal;
  }
}

function compareNested(left: Column, right: Column, outcomes: Outcomes, results: Uint8Array) {
  const [readLeft, readRight] = [valueReader(left), valueReader(right)];
  for (let row = 0; row < results.length; row++) {
    const order = compareValues(readLeft(row * stepOf(left)), readRight(row * stepOf(right)));
    results[row] = outcomes[Math.sign(order) + 1];
  }
}
