// Arrow keeps booleans and validity as bits, lowest first. Columns keep a byte a row.

/** Multiplying four bits by this puts each at the bottom of a byte of its own. */
const SPREAD = 0x00204081;

function unpack(bits: Uint8Array, firstBit: number, length: number, flip: 0 | 0xff): Uint8Array {
  const flags = new Uint8Array(length);
  let row = 0;
  if (firstBit % 8 === 0 && length >= 256) {
    const words = new Int32Array(flags.buffer, 0, length >>> 2);
    for (let at = firstBit / 8; row + 8 <= length; row += 8) {
      const byte = bits[at++] ^ flip;
      words[row >>> 2] = ((byte & 15) * SPREAD) & 0x01010101;
      words[(row >>> 2) + 1] = ((byte >>> 4) * SPREAD) & 0x01010101;
    }
  }
  for (let bit = firstBit + row; row < length; row++, bit++) flags[row] = ((bits[bit >>> 3] ^ flip) >>> (bit & 7)) & 1;
  return flags;
}

/** `length` bits from `firstBit` on, as a byte each: 0 or 1. */
export function unpackBits(bits: Uint8Array, firstBit: number, length: number): Uint8Array {
  return unpack(bits, firstBit, length, 0);
}

/** A column's `nulls` from an Arrow validity bitmap. Undefined if no row is null. */
export function nullsFromValidity(validity: Uint8Array, firstBit: number, length: number): Uint8Array | undefined {
  const nulls = unpack(validity, firstBit, length, 0xff);
  return nulls.includes(1) ? nulls : undefined;
}

function pack(flags: Uint8Array, flip: 0 | 0xff): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 8));
  for (let at = 0, row = 0; at < bits.length; at++) {
    const count = Math.min(8, flags.length - row);
    let byte = 0;
    // The sign bit of the negated flag says whether it is set, without a branch to mispredict.
    for (let bit = 0; bit < count; bit++) byte |= (-flags[row++] >>> 31) << bit;
    bits[at] = (byte ^ flip) & (0xff >>> (8 - count));
  }
  return bits;
}

/** One bit for each flag, set where the flag is not 0. */
export function packBits(flags: Uint8Array): Uint8Array {
  return pack(flags, 0);
}

/** An Arrow validity bitmap from a column's `nulls`. */
export function validityFromNulls(nulls: Uint8Array): Uint8Array {
  return pack(nulls, 0xff);
}

export function countNulls(nulls: Uint8Array | undefined): number {
  if (!nulls) return 0;
  let count = 0;
  for (let row = 0; row < nulls.length; row++) count += -nulls[row] >>> 31;
  return count;
}

/** Flags that are not 0 where either side's are not. They say only that: the two kinds of null are mixed up. */
export function eitherNull(left: Uint8Array | undefined, right: Uint8Array | undefined): Uint8Array | undefined {
  if (!left || !right || left === right) return left ?? right;
  const flags = new Uint8Array(left.length);
  for (let row = 0; row < flags.length; row++) flags[row] = left[row] | right[row];
  return flags;
}
