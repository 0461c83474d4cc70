import {
  complementOf,
  decodeVector,
  differenceOf,
  encodeVectorFile,
  intersectionOf,
  unionOf,
  vectorLocation,
} from '@deltawright/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeZ85, encodeZ85 } from '../src/z85.ts';
import { errorOf, SEED, UUID, vectorAt } from './tables.ts';

const ROOT = 's3://bucket/table';
const FILE = `deletion_vector_${UUID}.bin`;
const positionsUpTo = (max: number) =>
  fc
    .uniqueArray(fc.integer({ min: 0, max }), { maxLength: 60, size: 'max' })
    .map((all) => Uint32Array.from(all).sort());

/** Rows 3, 4 and 7 as the Roaring specification lays out one array container. */
const BITMAP = '3a300000' + '01000000' + '00000200' + '10000000' + '030004000700';
const MAGIC = 'd1d33964';

function inline(hex: string, cardinality = 3) {
  const data = Buffer.from(hex, 'hex');
  const padded = Buffer.concat([data], Math.ceil(data.length / 4) * 4);
  return { storageType: 'i', pathOrInlineDv: encodeZ85(padded), sizeInBytes: data.length, cardinality };
}

async function roundTrip(sets: Uint32Array[]) {
  const { bytes, vectors } = await encodeVectorFile(sets, UUID);
  return Promise.all(
    vectors.map((vector) => {
      const { range } = vectorLocation(vector, ROOT)!;
      return decodeVector(vector, bytes.subarray(range.start, range.end));
    }),
  );
}

describe('deletion vectors', () => {
  const DATA = `${MAGIC}010000000000000000000000${BITMAP}`;

  it('are written byte for byte as specified', async () => {
    const { path, bytes, vectors } = await encodeVectorFile([Uint32Array.of(3, 4, 7)], UUID);
    expect(Buffer.from(bytes.subarray(0, -4)).toString('hex')).toBe(`0100000026${DATA}`);
    expect([path, vectors]).toEqual([FILE, [{ ...vectorAt(1), sizeInBytes: 38, cardinality: 3 }]]);
  });

  it('round-trip, several to a file', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(positionsUpTo(70), positionsUpTo(2 ** 32 - 1))), async (sets) => {
        expect(await roundTrip(sets)).toEqual(sets);
      }),
      SEED,
    );
  });

  it('round-trip runs and dense blocks of millions of rows', async () => {
    const sets = [1, 2].map((step) => new Uint32Array(5_000_000).map((_, i) => i * step));
    const decoded = await roundTrip(sets);
    expect(decoded.map((each, i) => Buffer.from(each.buffer).equals(Buffer.from(sets[i].buffer)))).toEqual([
      true,
      true,
    ]);
  });

  it('are found by UUID, prefix or absolute path', async () => {
    const prefixed = { ...vectorAt(4), pathOrInlineDv: `ab${vectorAt(4).pathOrInlineDv}` };
    expect(vectorLocation(prefixed, ROOT)).toEqual({ path: `ab/${FILE}`, range: { start: 4, end: 46 } });
    const absolute = (path: string) => ({ ...vectorAt(1), storageType: 'p', pathOrInlineDv: path });
    expect(vectorLocation(absolute(`${ROOT}/a%20b.bin`), ROOT)?.path).toBe('a b.bin');
    const escaping = { ...prefixed, pathOrInlineDv: prefixed.pathOrInlineDv.replace('ab', '..') };
    for (const outside of [absolute('s3://bucket/other/a.bin'), escaping]) {
      expect(errorOf(() => vectorLocation(outside, ROOT)).feature).toBe('externalFiles');
    }
  });

  it('are read inline', async () => {
    expect(vectorLocation(inline(DATA), ROOT)).toBeUndefined();
    expect(await decodeVector(inline(DATA))).toEqual(Uint32Array.of(3, 4, 7));
    expect(await decodeVector(inline(`${MAGIC}0000000000000000`, 0))).toEqual(new Uint32Array());
  });

  it('are refused when any byte is wrong or missing', async () => {
    const { bytes, vectors } = await encodeVectorFile([Uint32Array.of(3, 4, 7)], UUID);
    const framed = Uint8Array.from(bytes.subarray(1));
    const damaged = { code: 'DELTA_CORRUPT_TABLE', message: expect.stringContaining(FILE) };
    for (let i = 0; i < framed.length; i++) {
      await expect(decodeVector(vectors[0], framed.with(i, framed[i] ^ 1))).rejects.toMatchObject(damaged);
      await expect(decodeVector(vectors[0], framed.subarray(0, i))).rejects.toMatchObject(damaged);
    }
    await expect(decodeVector({ ...vectors[0], cardinality: 4 }, framed)).rejects.toMatchObject(damaged);
  });

  it.each([
    ['another magic number', DATA.replace('d1', 'd0')],
    ['a cut bitmap', DATA.slice(0, -4)],
    ['no bitmap', DATA.slice(0, 32)],
    ['rows out of order', DATA.replace('03000400', '04000300')],
  ])('are refused inline with %s', async (_, hex) => {
    await expect(decodeVector(inline(hex))).rejects.toMatchObject({ code: 'DELTA_CORRUPT_TABLE' });
  });

  it('refuse positions past 32 bits by name', async () => {
    const feature = '64-bit row positions';
    await expect(decodeVector(inline(`${MAGIC}010000000000000001000000${BITMAP}`))).rejects.toMatchObject({ feature });
    expect(errorOf(() => complementOf(new Uint32Array(), 2 ** 32 + 1)).feature).toBe(feature);
  });

  it('use Z85 as its specification shows', () => {
    const bytes = Buffer.from('864fd26fb559f75b', 'hex');
    expect([encodeZ85(bytes), decodeZ85('HelloWorld')]).toEqual(['HelloWorld', bytes]);
    expect(['Hell', 'Hell~', '#####'].map(decodeZ85)).toEqual([undefined, undefined, undefined]);
  });
});

describe('position sets', () => {
  it('agree with filtering a range', () => {
    fc.assert(
      fc.property(positionsUpTo(80), positionsUpTo(80), fc.nat(90), (a, b, rowCount) => {
        const where = (keep: (n: number) => boolean) => Uint32Array.from({ length: 91 }, (_, n) => n).filter(keep);
        expect(unionOf(a, b)).toEqual(where((n) => a.includes(n) || b.includes(n)));
        expect(intersectionOf(a, b)).toEqual(where((n) => a.includes(n) && b.includes(n)));
        expect(differenceOf(a, b)).toEqual(where((n) => a.includes(n) && !b.includes(n)));
        expect(complementOf(a, rowCount)).toEqual(where((n) => n < rowCount && !a.includes(n)));
      }),
      SEED,
    );
  });
});
