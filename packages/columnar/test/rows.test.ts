import { Readable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import {
  batchByteLength,
  batchToRows,
  columnValues,
  isStreamed,
  NULL,
  OMITTED,
  readSource,
} from '@deltawright/columnar';
import { formatType, parseSchema, valueFromJs } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ACCEPTED, REFUSED } from '../../schema/test/type-table.ts';
import { batchesOf, optionsFor, rowsOf, sift } from './sources.ts';

const ID = { id: 'int' };
const ids = (count: number) => Array.from({ length: count }, (_, id) => ({ id }));

describe('values', () => {
  test.each(ACCEPTED)('%s takes %o', async (c, input, returned) => {
    const rows = await rowsOf([{}, { c: input }, { c: null }, { c: input }], { c });
    expect(rows).toEqual([{ c: null }, { c: returned }, { c: null }, { c: returned }]);
  });

  test.each(REFUSED)('%s refuses %o', async (c, input) => {
    await expect(rowsOf([{}, { c: input }], { c })).rejects.toMatchObject({ code: 'DELTA_INVALID_VALUE', row: 1 });
  });

  test('microseconds survive a read and a write', async () => {
    const at = '1969-12-31T23:59:59.999999Z';
    const [batch] = await batchesOf(await rowsOf([{ at }], { at: 'timestamp' }), { at: 'timestamp' });
    expect(batchToRows(batch, { timestamps: 'string' })).toEqual([{ at }]);
  });

  const date = fc.oneof(fc.date(), fc.date({ min: new Date('1600-01-01'), max: new Date('2300-01-01') }));
  const isoText = fc
    .tuple(date, fc.constantFrom(10, 19, 20, 21, 23), fc.constantFrom('', 'Z', '123Z', '456', '4567Z', '+01:00'))
    .map(([at, length, end]) => (at.toJSON() ?? '').slice(0, length) + end);
  const damaged = fc
    .tuple(isoText, fc.nat(26), fc.constantFrom(...'0369-:.T x'))
    .map(([text, at, character]) => text.slice(0, at) + character + text.slice(at + 1));
  const scaled = fc.tuple(fc.bigInt(-(10n ** 17n), 10n ** 17n), fc.nat(17)).map(([n, e]) => Number(`${n}e-${e}`));
  const anyValue = fc.oneof(
    date,
    isoText,
    damaged,
    scaled,
    scaled.map(String),
    fc.double(),
    fc.maxSafeInteger(),
    fc.integer({ min: -40_000, max: 40_000 }),
    fc.integer().map((cents) => cents / 100),
    fc.integer({ min: -99_999, max: 99_999 }).map((days) => new Date(days * 86_400_000)),
    fc.bigInt(-(2n ** 65n), 2n ** 65n),
    fc.string({ unit: fc.constantFrom(...'0159.-+e'), maxLength: 18 }),
    fc.string({ unit: fc.constantFrom('a', 'é', 'Ā', '🌼', '\ud800'), maxLength: 60 }),
    fc.boolean(),
  );
  const inputs = fc.sample(anyValue, { seed: 1, numRuns: 3000 });

  test.each([
    ...['boolean', 'byte', 'short', 'int', 'long', 'float', 'double', 'string', 'date', 'timestamp', 'timestamp_ntz'],
    ...['decimal(5,0)', 'decimal(12,2)', 'decimal(18,15)', 'decimal(38,6)', 'decimal(38,20)'],
  ])('the fast loop for %s agrees with valueFromJs', async (c) => {
    const { type } = parseSchema({ c }).fields[0];
    const expected = inputs.flatMap((input) => {
      try {
        return [valueFromJs(input, type, 'c')];
      } catch {
        return [];
      }
    });
    const source = inputs.map((input) => ({ c: input }));
    const [batch] = await batchesOf(source, { c }, { onInvalidRow: () => {} });
    expect(columnValues(batch.columns.get('c')!)).toEqual(expected);
  });
});

describe('fields', () => {
  const schema = { id: 'int not null', total: 'double' };

  test('absent and undefined are told from null, and names match ignoring case', async () => {
    const [batch] = await batchesOf([{ id: 1 }, { total: null, ID: 2 }, { id: 3, total: undefined }], schema);
    expect([...batch.columns.get('total')!.nulls!]).toEqual([OMITTED, NULL, OMITTED]);
    expect(batch.columns.get('id')).toMatchObject({ nulls: undefined, values: Int32Array.of(1, 2, 3) });
  });

  test('a NOT NULL field may be absent only for an update, and never null', async () => {
    const source = [{ total: 1 }, { id: null }];
    expect((await sift(source, schema)).refused).toEqual(['0 id', '1 id']);
    expect((await sift(source, schema, { omitted: 'keep' })).refused).toEqual(['1 id']);
  });

  test('a required field may be null, not absent', async () => {
    const source = [{ id: null, k: 1 }, { k: 2 }, { id: 3 }];
    expect((await sift(source, ID, { requiredFields: ['ID', 'k'] })).refused).toEqual(['1 id', '2 k']);
  });

  test('an unknown field names the near column', async () => {
    await expect(rowsOf([{ id: 1, totl: 2 }], schema)).rejects.toThrow(/Row 0, column totl.*Did you mean total\?/);
    await expect(rowsOf([{ id: 1, ID: 2 }], schema)).rejects.toThrow('two ways');
    expect(await rowsOf([{ id: 1, other: undefined }], ID)).toEqual([{ id: 1 }]);
  });

  test('names of Object.prototype are ordinary columns', async () => {
    const names = JSON.parse('{"__proto__": "struct<__proto__: int>", "constructor": "string"}');
    const text = '[{"__proto__":{"__proto__":1},"constructor":"a"},{"__proto__":null,"constructor":null}]';
    const rows = await rowsOf([JSON.parse(text)[0], {}], names);
    expect(JSON.stringify(rows)).toBe(text);
    expect(rows.map(Object.getPrototypeOf)).toEqual([Object.prototype, Object.prototype]);
  });

  test('getters, inherited fields and other realms’ objects are read', async () => {
    class Order {
      #id = 1;
      get id() {
        return this.#id;
      }
      get label() {
        throw new Error('not a column');
      }
    }
    const bare = Object.assign(Object.create(null), { id: 3 });
    const source = [new Order(), Object.create({ id: 2 }), bare, runInNewContext('({ id: 4 })')];
    expect(await rowsOf(source, ID)).toEqual(ids(5).slice(1));
    await expect(rowsOf([new Order()], { key: 'int' })).rejects.toThrow('no getter named as a column');
  });

  test('extra fields are inferred, and widen within and across batches', async () => {
    const source = [...ids(65_535), { n: 1, s: { a: null } }, { n: 2, s: { a: 1 } }, {}, { N: 0.5, s: { b: 'x' } }];
    const batches = await batchesOf(source, ID, { extraFields: 'infer' });
    const types = batches.map((batch) => [...batch.columns.values()].map(({ type }) => formatType(type)));
    expect(types).toEqual([
      ['integer', 'long', 'struct<a: void>'],
      ['integer', 'double', 'struct<a: long, b: string>'],
    ]);
    expect(batchToRows(batches[1])).toEqual([
      { id: null, n: 2, s: { a: 1n, b: null } },
      { id: null, n: null, s: null },
      { id: null, n: 0.5, s: { a: null, b: 'x' } },
    ]);
    expect([...batches[1].columns.get('n')!.nulls!]).toEqual([0, OMITTED, 0]);
  });

  test('a function chooses the extra fields', async () => {
    const source = [{ gone: true }, { other: 1 }, { gone: 'yes' }];
    expect(await sift(source, ID, { extraFields: (name) => name === 'gone' })).toEqual({
      rows: [{ id: null, gone: true }],
      refused: ['1 other', '2 gone'],
    });
  });

  test('extra fields are limited in number', async () => {
    const source = ids(1001).map(({ id }) => ({ [`f${id}`]: 1 }));
    await expect(rowsOf(source, ID, { extraFields: 'infer' })).rejects.toMatchObject({ code: 'DELTA_LIMIT_EXCEEDED' });
  });
});

describe('invalid rows', () => {
  test('leave no trace in any column or inferred type', async () => {
    const source = [
      { s: 'a', l: [1], n: 1, id: 1 },
      { s: 'lost', l: [9, 9], n: 0.5, fresh: 1, id: 'bad' },
      { id: 3 },
      { s: 'b', l: [2], n: 2, id: 4 },
    ];
    expect(await sift(source, { id: 'int', s: 'string', l: 'array<int>' }, { extraFields: 'infer' })).toEqual({
      rows: [
        { id: 1, s: 'a', l: [1], n: 1n },
        { id: 3, s: null, l: null, n: null },
        { id: 4, s: 'b', l: [2], n: 2n },
      ],
      refused: ['1 id'],
    });
  });

  test('reach the handler themselves, with their index in the whole source, and its error ends the read', async () => {
    const bad = { id: 'x' };
    const onInvalidRow = (row: unknown, error: any) => Promise.reject({ same: row === bad, index: error.row });
    await expect(rowsOf([...ids(70_000), bad], ID, { onInvalidRow })).rejects.toEqual({ same: true, index: 70_000 });
  });

  test.each([[null], [5], ['{"id":1}'], [[{ id: 1 }]], [new Map()], [new Date(0)], [Promise.resolve({})]])(
    '%o is no row',
    async (row) => {
      await expect(rowsOf([row], ID)).rejects.toThrow('expected a row object');
    },
  );
});

describe('sources', () => {
  async function* endless(state: { given: number; closed: boolean }) {
    try {
      for (;;) yield { id: state.given++ };
    } finally {
      state.closed = true;
    }
  }

  test.each([
    ['a set', () => new Set(ids(300)), false],
    ['an iterator', () => ids(300).values(), false],
    ['a Node stream', () => Readable.from(ids(300)), true],
    ['a web stream', () => Readable.toWeb(Readable.from(ids(300))), true],
  ])('%s', async (_, make, streamed) => {
    expect(isStreamed(make())).toBe(streamed);
    expect(await rowsOf(make(), ID, { signal: new AbortController().signal })).toEqual(ids(300));
  });

  test('an empty source has no batch', async () => {
    expect(await batchesOf([], ID)).toEqual([]);
  });

  test.each([
    [{ id: 1 }, '[row]'],
    ['id\n1', 'Parse text'],
    [Uint8Array.of(1), 'Parse text or bytes'],
    [undefined, 'Got undefined'],
    [Promise.resolve([]), 'Await it'],
    [function* () {}, 'Call it'],
  ])('%o is no source', async (source, advice) => {
    await expect(rowsOf(source, ID)).rejects.toMatchObject({
      code: 'DELTA_INVALID_ARGUMENT',
      message: expect.stringContaining(advice),
    });
  });

  test('an iterator may reuse its row and everything in it', async () => {
    function* reuse() {
      const row = { at: new Date(0), b: Buffer.alloc(1), l: [Buffer.alloc(1)], extra: Buffer.alloc(1) };
      for (let n = 0; n < 3; n++) {
        row.b[0] = row.l[0][0] = row.extra[0] = row.at.setTime(n);
        yield row;
      }
    }
    const rows = await rowsOf(reuse(), { at: 'timestamp', b: 'binary', l: 'array<binary>' }, { extraFields: 'infer' });
    const byte = (n: number) => Uint8Array.of(n);
    expect(rows).toEqual([0, 1, 2].map((n) => ({ at: new Date(n), b: byte(n), l: [byte(n)], extra: byte(n) })));
  });

  test('the source’s own error is rethrown as it is, past onInvalidRow', async () => {
    const error = new Error('connection lost');
    async function* failing() {
      yield* ids(70_000);
      throw error;
    }
    await expect(sift(failing(), ID, { signal: new AbortController().signal })).rejects.toBe(error);
  });

  test('a stream is read one batch ahead at most, and closed when the reader stops', async () => {
    const state = { given: 0, closed: false };
    for await (const batch of readSource(endless(state), optionsFor(ID, { signal: new AbortController().signal }))) {
      expect(batch.length).toBe(65_536);
      break;
    }
    expect(state).toEqual({ given: 65_536, closed: true });
  });

  test('large values end a batch early', async () => {
    const text = 'x'.repeat(2 ** 20);
    const batches = await batchesOf(Array(40).fill({ a: text, b: [text] }), { a: 'string', b: 'array<string>' });
    expect(batches.map((batch) => batch.length)).toEqual([16, 16, 8]);
    expect(batchByteLength(batches[0])).toBeLessThan(33 * 2 ** 20);
  });

  test('the event loop runs during a long read, so a signal can end it', async () => {
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    await expect(rowsOf(ids(40_000), ID, { signal: controller.signal })).rejects.toMatchObject({
      code: 'DELTA_ABORTED',
    });
  });

  test('an abort does not wait for a stalled stream, which is closed when it wakes', async () => {
    const controller = new AbortController();
    const stream = new Readable({ objectMode: true, read: () => controller.abort() });
    await expect(rowsOf(stream, ID, { signal: controller.signal })).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    stream.push({ id: 1 });
    await expect.poll(() => stream.destroyed).toBe(true);
  });
});
