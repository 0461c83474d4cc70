import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { compareText, systemRuntime } from '@deltawright/schema';
import { type ListOptions, ObjectNotFoundError, type ObjectStore } from '@deltawright/storage';

/** One test of a store. It rejects if the store fails it. */
export interface ContractCase {
  readonly name: string;
  /** `open(name)` gives a store on a root of that name, new for this case. All those of one name share it. */
  run(open: (name: string) => Promise<ObjectStore>): Promise<void>;
}

const MIB = 2 ** 20;
const AWKWARD_PATHS = [
  'p=a%3Ab/f',
  'p=a%253Ab/f',
  'p=a b/f',
  'p=a+b/f',
  'p=R&D/f',
  "p=<it's>/f",
  'p=ID$#?;,@/f',
  'p=é/f',
  'p=\uff5e/f',
  'p=🌼/f',
  '.hidden',
  '..dots../f',
  '007',
];

const bytesOf = (text: string) => new TextEncoder().encode(text);
const textAt = async (store: ObjectStore, path: string) => new TextDecoder().decode(await store.get(path));
const putAll = (store: ObjectStore, paths: string[]) =>
  Promise.all(paths.map((path) => store.put(path, bytesOf(path))));
const noise = (length: number) => createHash('shake128', { outputLength: length }).digest();

export async function listPaths(store: ObjectStore, folder = '', options?: ListOptions): Promise<string[]> {
  const paths: string[] = [];
  for await (const { path } of store.list(folder, options)) paths.push(path);
  return paths;
}

async function* chunked(bytes: Uint8Array, chunkLength: number, thenThrow?: Error): AsyncIterable<Uint8Array> {
  for (let start = 0; start < bytes.length; start += chunkLength) yield bytes.subarray(start, start + chunkLength);
  if (thenThrow) throw thenThrow;
}

function onOneStore(name: string, run: (store: ObjectStore) => Promise<void>): ContractCase {
  return { name, run: async (open) => run(await open('table')) };
}

/** What every ObjectStore must do. It needs no test runner: pass each case to your own. */
export const storeContract: readonly ContractCase[] = [
  onOneStore('reads back what was last put, and shares no memory with its caller', async (store) => {
    const backing = bytesOf('[first]');
    await store.put('a/b', backing.subarray(1, 6));
    backing.fill(0);
    const read = await store.get('a/b');
    assert.equal(read.buffer.byteLength, 5);
    read.fill(0);
    assert.equal(await textAt(store, 'a/b'), 'first');
    await store.put('a/b', bytesOf('2nd'));
    assert.equal(await textAt(store, 'a/b'), '2nd');
  }),

  onOneStore('reports a missing object by name, whatever the range', async (store) => {
    await store.put('a/b', bytesOf('x'));
    for (const path of ['c', 'a', 'a/b/c']) await assert.rejects(store.get(path), ObjectNotFoundError);
    const named = { message: `${store.url}/c does not exist.` };
    await assert.rejects(store.get('c', { range: { start: 0, end: 0 } }), named);
    await assert.rejects(store.get('c', { range: { start: 5, end: 9 } }), named);
  }),

  onOneStore("reads ranges, cut short at the object's end", async (store) => {
    for (const text of ['0123456789', '']) {
      await store.put('f', bytesOf(text));
      assert.deepEqual(await store.get('f'), bytesOf(text));
      for (const start of [0, 3, 9, 10, 11]) {
        for (const end of [start, start + 1, start + 4, 100]) {
          assert.deepEqual(await store.get('f', { range: { start, end } }), bytesOf(text.slice(start, end)));
        }
      }
    }
    await assert.rejects(store.get('f', { range: { start: -1, end: 4 } }), { code: 'DELTA_INVALID_ARGUMENT' });
  }),

  onOneStore('stores streams and large bodies exactly, at every boundary of a part', async (store) => {
    const bytes = noise(16 * MIB + 1);
    for (const length of [0, 1_000, 8 * MIB, bytes.length]) {
      await store.put('stream', chunked(bytes.subarray(0, length), 777_777));
      assert.ok(bytes.subarray(0, length).equals(await store.get('stream')), `a stream of ${length} bytes`);
    }
    await store.put('whole', bytes.subarray(0, 16 * MIB));
    assert.ok(bytes.subarray(0, 16 * MIB).equals(await store.get('whole')));
  }),

  onOneStore("rethrows a stream's own error, and keeps the old object", async (store) => {
    await store.put('old', bytesOf('kept'));
    const failure = Object.assign(new Error('the source broke'), { code: 'ENOENT' });
    for (const [path, length] of [['old', 10] as const, ['old', 9 * MIB] as const, ['new', 9 * MIB] as const]) {
      await assert.rejects(store.put(path, chunked(noise(length), MIB, failure)), (error) => error === failure);
    }
    assert.deepEqual(await listPaths(store), ['old']);
    assert.equal(await textAt(store, 'old'), 'kept');
  }),

  onOneStore('creates an object only while its path is free', async (store) => {
    assert.equal(await store.putIfAbsent('log/0', bytesOf('first')), 'created');
    assert.equal(await store.putIfAbsent('log/0', bytesOf('second')), 'exists');
    assert.equal(await textAt(store, 'log/0'), 'first');
    await store.delete(['log/0']);
    assert.equal(await store.putIfAbsent('log/0', new Uint8Array(0)), 'created');
    assert.equal(await store.putIfAbsent('log/0', bytesOf('fourth')), 'exists');
    assert.deepEqual(await listPaths(store), ['log/0']);
  }),

  {
    name: 'gives each race one winner, whose whole body every loser then reads',
    async run(open) {
      const writers = await Promise.all(Array.from({ length: 12 }, () => open('table')));
      // Large enough to be in flight together.
      const bodies = writers.map((_, writer) => `${writer};`.repeat(30_000));
      for (let round = 0; round < 10; round++) {
        const path = `race/${round}`;
        const results = await Promise.all(
          writers.map(async (store, writer) => ({
            outcome: await store.putIfAbsent(path, bytesOf(bodies[writer])),
            seen: bodies.indexOf(await textAt(store, path)),
            writer,
          })),
        );
        const winners = results.filter(({ outcome }) => outcome === 'created').map(({ writer }) => writer);
        assert.equal(winners.length, 1);
        assert.deepEqual([...new Set(results.map(({ seen }) => seen))], winners);
      }
    },
  },

  onOneStore('lists at any depth in UTF-8 order, after any path', async (store) => {
    const paths = ['a-b', 'a.b', 'a/b-c', 'a/b/c', 'a/b/d', 'a/c', 'a0', 'ab/c', 'z/\uff5e', 'z/🌼'];
    await putAll(store, paths.toReversed());
    for (const folder of ['', 'a/', 'a/b/', 'missing/', 'a0/']) {
      for (const startAfter of [undefined, '0', 'a', 'a.b', 'a/', 'a/b', 'a/b/c', 'a/bb', 'a0', 'z/\uff5e', '~']) {
        const expected = paths.filter((path) => path.startsWith(folder) && compareText(path, startAfter ?? '') > 0);
        assert.deepEqual(await listPaths(store, folder, { startAfter }), expected, `"${folder}" after ${startAfter}`);
      }
    }
  }),

  onOneStore("lists each object's size and time", async (store) => {
    await store.put('f', bytesOf('12345'));
    const objects = [];
    for await (const object of store.list('')) objects.push(object);
    assert.deepEqual(objects, [{ path: 'f', size: 5, modifiedMs: Math.trunc(objects[0].modifiedMs) }]);
    assert.ok(Math.abs(objects[0].modifiedMs - systemRuntime.now()) < 3_600_000);
  }),

  onOneStore('lists and deletes more objects than one request holds', async (store) => {
    const paths = Array.from({ length: 1_010 }, (_, index) => `many/${String(index).padStart(4, '0')}`);
    for (let start = 0; start < paths.length; start += 50) await putAll(store, paths.slice(start, start + 50));
    assert.deepEqual(await listPaths(store, 'many/', { startAfter: paths[2] }), paths.slice(3));
    await store.delete([...paths.slice(1), 'many/missing']);
    assert.deepEqual(await listPaths(store), [paths[0]]);
  }),

  onOneStore('deletes only what it is given, and takes a missing object as deleted', async (store) => {
    await putAll(store, ['a/b', 'c']);
    for (const paths of [[], ['missing'], ['a'], ['c', 'c']]) await store.delete(paths);
    assert.deepEqual(await listPaths(store), ['a/b']);
  }),

  onOneStore('keeps awkward names as they are', async (store) => {
    await putAll(store, AWKWARD_PATHS);
    assert.deepEqual(await listPaths(store), AWKWARD_PATHS.toSorted(compareText));
    for (const path of AWKWARD_PATHS) assert.equal(await textAt(store, path), path);
    assert.deepEqual(await listPaths(store, 'p=a+b/'), ['p=a+b/f']);
    await store.delete(AWKWARD_PATHS);
    assert.deepEqual(await listPaths(store), []);
  }),

  {
    name: 'never reaches outside its root',
    async run(open) {
      const [store, neighbour] = [await open('table'), await open('table2')];
      await neighbour.put('f', bytesOf('theirs'));
      const refused = { code: 'DELTA_INVALID_ARGUMENT' };
      for (const path of ['../table2/f', 'a/../../table2/f', '..\\table2\\f', '/f', 'a//b', './f', 'a/', 'a\0b']) {
        await assert.rejects(store.get(path), refused);
        await assert.rejects(store.put(path, bytesOf('ours')), refused);
        await assert.rejects(store.putIfAbsent(path, bytesOf('ours')), refused);
        await assert.rejects(store.delete([path]), refused);
        await assert.rejects(listPaths(store, `${path}/`), refused);
      }
      assert.deepEqual(await listPaths(store), []);
      assert.equal(await textAt(neighbour, 'f'), 'theirs');
    },
  },

  onOneStore('does nothing once its signal has aborted', async (store) => {
    await store.put('f', bytesOf('kept'));
    const options = { signal: AbortSignal.abort() };
    const aborted = { code: 'DELTA_ABORTED' };
    await assert.rejects(store.get('f', options), aborted);
    await assert.rejects(store.put('f', bytesOf('new'), options), aborted);
    await assert.rejects(store.putIfAbsent('g', bytesOf('new'), options), aborted);
    await assert.rejects(store.delete(['f'], options), aborted);
    await assert.rejects(listPaths(store, '', options), aborted);

    const controller = new AbortController();
    async function* abortsMidway() {
      yield noise(9 * MIB);
      controller.abort();
      yield noise(1);
    }
    await assert.rejects(store.put('f', abortsMidway(), { signal: controller.signal }), aborted);
    assert.deepEqual(await listPaths(store), ['f']);
    assert.equal(await textAt(store, 'f'), 'kept');
  }),
];
