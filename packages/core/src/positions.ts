import { UnsupportedFeatureError } from '@deltawright/schema';

// Positions are physical row numbers in one file, sorted and distinct. Nobody changes them, so a result may be an input.

export function unionOf(left: Uint32Array, right: Uint32Array): Uint32Array {
  if (right.length === 0) return left;
  if (left.length === 0) return right;
  const result = new Uint32Array(left.length + right.length);
  let i = 0;
  let j = 0;
  let count = 0;
  while (i < left.length && j < right.length) {
    const a = left[i];
    const b = right[j];
    result[count++] = Math.min(a, b);
    if (a <= b) i++;
    if (b <= a) j++;
  }
  const rest = i < left.length ? left.subarray(i) : right.subarray(j);
  result.set(rest, count);
  return trimmed(result, count + rest.length);
}

/** The positions of `left` that are not in `right`. */
export function differenceOf(left: Uint32Array, right: Uint32Array): Uint32Array {
  if (right.length === 0) return left;
  const result = new Uint32Array(left.length);
  let count = 0;
  for (let i = 0, j = 0; i < left.length; i++) {
    const position = left[i];
    while (j < right.length && right[j] < position) j++;
    if (j === right.length || right[j] !== position) result[count++] = position;
  }
  return trimmed(result, count);
}

export function intersectionOf(left: Uint32Array, right: Uint32Array): Uint32Array {
  const result = new Uint32Array(Math.min(left.length, right.length));
  let count = 0;
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const a = left[i];
    const b = right[j];
    if (a === b) result[count++] = a;
    if (a <= b) i++;
    if (b <= a) j++;
  }
  return trimmed(result, count);
}

/** The positions below `rowCount` that are not in `positions`. */
export function complementOf(positions: Uint32Array, rowCount: number): Uint32Array {
  if (rowCount > 2 ** 32) throw positionsTooLarge();
  let within = positions.length;
  while (within > 0 && positions[within - 1] >= rowCount) within--;
  const result = new Uint32Array(rowCount - within);
  let count = 0;
  let next = 0;
  for (let i = 0; i <= within; i++) {
    const end = i < within ? positions[i] : rowCount;
    while (next < end) result[count++] = next++;
    next++;
  }
  return result;
}

export function isAscending(positions: Uint32Array): boolean {
  for (let i = 1; i < positions.length; i++) if (positions[i - 1] >= positions[i]) return false;
  return true;
}

export function positionsTooLarge(): UnsupportedFeatureError {
  return new UnsupportedFeatureError(
    '64-bit row positions',
    'A data file has more than 4,294,967,296 rows, and deltawright does not support 64-bit row positions. ' +
      'Rewrite the table into smaller files with another engine.',
  );
}

function trimmed(positions: Uint32Array, length: number): Uint32Array {
  return length === positions.length ? positions : positions.slice(0, length);
}
