import { mkdtempSync, readdirSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { columnOf, OMITTED, sliceBatch } from '@deltawright/columnar';
import { BatchSpool } from '@deltawright/files';
import { field, parseSchema, systemRuntime as runtime } from '@deltawright/schema';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { anyType, batchOf, fewValuesOf, rowsOf, SEED } from './support.ts';

const fieldsOf = (spec: Record<string, string>) => parseSchema(spec).fields;

afterEach(() => vi.unstubAllEnvs());

describe('BatchSpool', () => {
  it('gives back any rows in any order, from memory or from its file', async () => {
    const cases = anyType.chain((type) =>
      fc.record({
        type: fc.constant(type),
        batches: fc.array(fc.array(fewValuesOf(type)), { maxLength: 5 }),
        picks: fc.array(fc.nat(), { maxLength: 30 }),
        isSorted: fc.boolean(),
        memoryBytes: fc.constantFrom(0, 100, 1e6),
      }),
    );
    const property = fc.asyncProperty(cases, async ({ type, batches, picks, isSorted, memoryBytes }) => {
      const spool = new BatchSpool({ runtime, memoryBytes });
      for (const values of batches) {
        const padded = batchOf(
          [field('v', type)],
          [null, ...values].map((v) => ({ v })),
        );
        await spool.add(sliceBatch(padded, 1, padded.length));
      }
      const all = batches.flat();
      const rows = Uint32Array.from(all.length > 0 ? picks : [], (pick) => pick % all.length);
      if (isSorted) rows.sort();
      expect(spool.length).toBe(all.length);
      expect(rowsOf(await spool.take(rows, ['v']))).toEqual(Array.from(rows, (row) => ({ v: all[row] })));
      await spool.dispose();
    });
    await fc.assert(property, { seed: SEED, numRuns: 200 });
  });

  it.each([0, 1e6])('widens earlier batches to the last types (%d bytes of memory)', async (memoryBytes) => {
    const spool = new BatchSpool({ runtime, memoryBytes });
    await spool.add(
      batchOf([...fieldsOf({ n: 'long', s: 'struct<a: int>' }), field('v', { kind: 'void' })], [{ n: 1n, s: [7] }]),
    );
    const last = fieldsOf({ n: 'double', s: 'struct<a: int, b: string>', v: 'string', late: 'int' });
    await spool.add(batchOf(last, [{ n: 1.5, s: [8, 'b'], v: 'v', late: 3 }]));
    const taken = await spool.take(Uint32Array.of(1, 0), ['n', 's', 'v', 'late']);
    expect(rowsOf(taken)).toEqual([
      { n: 1.5, s: [8, 'b'], v: 'v', late: 3 },
      { n: 1, s: [7, null], v: null, late: null },
    ]);
    expect(columnOf(taken, 'late').nulls?.[1]).toBe(OMITTED);
    expect([...spool.types.keys()]).toEqual(['n', 's', 'v', 'late']);
    await spool.dispose();
  });

  it.runIf(process.platform === 'linux')('spills to a private file that has no name, and closes it', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'spool-'));
    vi.stubEnv('TMPDIR', folder);
    const openFiles = () =>
      readdirSync('/proc/self/fd')
        .map((fd) => `/proc/self/fd/${fd}`)
        .filter((link) => statSync(link, { throwIfNoEntry: false }) && readlinkSync(link).startsWith(folder));
    const spool = new BatchSpool({ runtime, memoryBytes: 8 });
    await spool.add(batchOf(fieldsOf({ n: 'long' }), [{ n: 1n }]));
    expect(openFiles()).toEqual([]);
    await spool.add(batchOf(fieldsOf({ n: 'long' }), [{ n: 2n }]));
    expect(openFiles().map((link) => statSync(link).mode & 0o777)).toEqual([0o600]);
    expect(readdirSync(folder)).toEqual([]);
    await spool.dispose();
    expect(openFiles()).toEqual([]);
    await expect(spool.take(Uint32Array.of(0), ['n'])).rejects.toThrow('disposed');
    rmSync(folder, { recursive: true });
  });

  it('says what to do when it cannot spill', async () => {
    vi.stubEnv('TMPDIR', join(tmpdir(), runtime.uuid()));
    const spool = new BatchSpool({ runtime, memoryBytes: 0 });
    await expect(spool.add(batchOf(fieldsOf({ n: 'long' }), [{ n: 1n }]))).rejects.toMatchObject({
      code: 'DELTA_STORAGE_FAILED',
      message: expect.stringContaining('TMPDIR'),
    });
    await spool.dispose();
  });

  it('refuses a row that it does not have', async () => {
    await expect(new BatchSpool({ runtime }).take(Uint32Array.of(0), [])).rejects.toThrow('no row 0');
  });
});
