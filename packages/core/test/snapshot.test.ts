import { type Action, type AddFile, isHarmlessChange, removalOf, Snapshot, vectorId } from '@deltawright/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LayeredMap } from '../src/layered-map.ts';
import { addOf, errorOf, metadataOf, SEED, tableOf, vectorAt } from './tables.ts';

const DAY = 86_400_000;
const next = (snapshot: Snapshot, ...actions: Action[]) => snapshot.apply([{ version: snapshot.version + 1, actions }]);
const remove = (add: AddFile, nowMs = 0) => ({ remove: removalOf(add, { nowMs, dataChange: true }) });

describe('replay', () => {
  it('identifies a file by path and vector, in either order within a commit', () => {
    const [plain, first, second] = [undefined, vectorAt(1), vectorAt(9)].map((v) => addOf('a', { deletionVector: v }));
    const base = next(tableOf(), { add: plain });
    for (const after of [next(base, { add: first }, remove(plain)), next(base, remove(plain), { add: first })]) {
      expect([...after.files.values()]).toEqual([first]);
      expect([...next(after, remove(second)).files.values()]).toEqual([first]);
      expect(next(after, remove(first)).files.size).toBe(0);
      expect([...next(after, { add: plain }, remove(first)).tombstones.values()]).toEqual([remove(first).remove]);
    }
    expect([...base.files.values()]).toEqual([plain]);
  });

  it('compares paths normalised, and echoes them as logged', () => {
    const add = addOf('p=a%7eb/x');
    const snapshot = next(tableOf(), { add });
    expect(remove(snapshot.files.get('p=a~b/x')!).remove.path).toBe('p=a%7eb/x');
    expect(next(snapshot, remove(addOf('p=a~b/x'))).files.size).toBe(0);
  });

  it('agrees with a plain model, commit by commit, all at once and through a checkpoint', () => {
    const touches = fc.uniqueArray(fc.tuple(fc.nat(40), fc.nat(3)), { selector: ([file]) => file, maxLength: 6 });
    fc.assert(
      fc.property(fc.array(fc.tuple(touches, fc.boolean()), { maxLength: 40, size: 'max' }), (steps) => {
        const live = new Map<string, AddFile>();
        const dead = new Set<string>();
        const idOf = (file: any) => `${file.path}|${vectorId(file)}`;
        const commits = steps.map(([changes, reversed], index) => {
          const actions: Action[] = [];
          for (const [file, state] of changes) {
            const old = live.get(`f${file}`);
            const add = addOf(`f${file}`, {
              dataChange: false,
              deletionVector: state > 1 ? vectorAt(state) : undefined,
            });
            if (old && (state === 0 || idOf(old) !== idOf(add))) {
              actions.push(remove(old));
              dead.add(idOf(old));
              live.delete(old.path);
            }
            if (state === 0) continue;
            actions.push({ add });
            dead.delete(idOf(add));
            live.set(add.path, add);
          }
          return { version: index + 1, actions: reversed ? actions.reverse() : actions };
        });
        const stepwise = commits.reduce((snapshot, commit) => snapshot.apply([commit]), tableOf());
        const restored = Snapshot.fromActions(steps.length, [...stepwise.checkpointActions(0)].reverse());
        for (const snapshot of [stepwise, tableOf().apply(commits), restored]) {
          expect(new Map(snapshot.files)).toEqual(live);
          expect([snapshot.version, snapshot.files.size]).toEqual([steps.length, live.size]);
          expect(new Set([...snapshot.tombstones.values()].map(idOf))).toEqual(dead);
        }
      }),
      SEED,
    );
  });

  it('refuses a gap, and a log without protocol or metadata', () => {
    expect(errorOf(() => tableOf().apply([{ version: 2, actions: [] }])).code).toBe('DELTA_CORRUPT_TABLE');
    expect(() => Snapshot.fromActions(4, [{ metaData: metadataOf() }])).toThrow(/no protocol/);
    expect(() => Snapshot.fromActions(4, [{ protocol: tableOf().protocol }])).toThrow(/no metaData/);
  });

  it('reuses the schema and properties until the metadata changes', () => {
    const base = tableOf({ a: 'long', p: 'date', q: 'string' }, { partitionColumns: ['q', 'P'] });
    const after = next(base, { add: addOf('a') });
    expect(after.schema).toBe(base.schema);
    expect(after.properties).toBe(base.properties);
    expect([after.partitionFields, after.dataFields].map((fields) => fields.map((f) => f.name))).toEqual([
      ['q', 'p'],
      ['a'],
    ]);
    expect(next(after, { metaData: metadataOf({ b: 'long' }) }).schema.fields[0].name).toBe('b');
  });
});

describe('checkpoint actions', () => {
  it('drop what has expired, and never bring back an older transaction version', () => {
    const configuration = { 'delta.setTransactionRetentionDuration': 'interval 1 day' };
    const domain = (name: string, removed = false) => ({
      domainMetadata: { domain: name, configuration: '', removed },
    });
    let snapshot = next(tableOf(undefined, { configuration }), { txn: { appId: 'app', version: 1n } }, domain('gone'));
    snapshot = next(
      snapshot,
      { txn: { appId: 'app', version: 2n, lastUpdated: 0 } },
      { txn: { appId: 'timeless', version: 7n } },
      domain('kept'),
      domain('gone', true),
      { add: addOf('live') },
      remove(addOf('old'), DAY),
      remove(addOf('recent'), 9 * DAY),
      { commitInfo: {} },
    );
    expect([snapshot.txnVersion('app', 1), snapshot.txnVersion('app', 10 * DAY)]).toEqual([2n, undefined]);
    expect([...snapshot.checkpointActions(10 * DAY)].slice(2)).toEqual([
      { txn: { appId: 'timeless', version: 7n } },
      domain('kept'),
      { add: addOf('live', { dataChange: false }) },
      { remove: { ...remove(addOf('recent'), 9 * DAY).remove, dataChange: false } },
    ]);
  });

  it('keep everything when a retention cannot be parsed', () => {
    const configuration = { 'delta.deletedFileRetentionDuration': '?', 'delta.setTransactionRetentionDuration': '?' };
    const txn = { appId: 'a', version: 1n, lastUpdated: 0 };
    const snapshot = next(tableOf(undefined, { configuration }), remove(addOf('a')), { txn });
    expect([...snapshot.checkpointActions(9999 * DAY)]).toHaveLength(4);
  });
});

describe('LayeredMap', () => {
  it('behaves as a copied Map, and leaves its predecessors alone', () => {
    const change = fc.tuple(fc.nat(120).map(String), fc.option(fc.record({ n: fc.nat() }), { freq: 3 }));
    fc.assert(
      fc.property(fc.array(fc.array(change, { maxLength: 8 }), { maxLength: 30, size: 'max' }), (rounds) => {
        let model = new Map(Array.from({ length: 60 }, (_, n) => [String(n), { n }]));
        let map = new LayeredMap(model);
        const history = rounds.map((round) => {
          map = map.with(new Map(round));
          model = new Map(model);
          for (const [key, item] of round) item ? model.set(key, item) : model.delete(key);
          return [map, model] as const;
        });
        for (const [actual, expected] of history) {
          expect([actual.size, [...actual.keys()].length]).toEqual([expected.size, expected.size]);
          expect([...actual].every(([key, item]) => expected.get(key) === item)).toBe(true);
          expect(Array.from({ length: 121 }).every((_, n) => actual.get(`${n}`) === expected.get(`${n}`))).toBe(true);
        }
      }),
      SEED,
    );
  });

  it('does not walk a large base for small changes', () => {
    const base = new Map(Array.from({ length: 200_000 }, (_, n) => [`f${n}`, {}]));
    const walk = base[Symbol.iterator].bind(base);
    let walks = 0;
    base[Symbol.iterator] = () => {
      walks++;
      return walk();
    };
    let map = new LayeredMap(base);
    for (let n = 0; n < 1000; n++) map = map.with(new Map([[`new${n}`, {}]]));
    expect([walks, map.size]).toEqual([0, 201_000]);
    for (let n = 1000; n < 3000; n++) map = map.with(new Map([[`new${n}`, {}]]));
    expect([walks, map.size]).toEqual([1, 203_000]);
  });
});

describe('isHarmlessChange', () => {
  const spec = { id: 'long', s: 'struct<a: int>' };
  const annotated = (name: string, metadata: object) => {
    const schema = JSON.parse(metadataOf({ ...spec, extra: 'int' }).schemaString);
    schema.fields.find((field: any) => field.name === name).metadata = metadata;
    return metadataOf(spec, { schemaString: JSON.stringify(schema) });
  };
  const configured = (configuration: Record<string, string>) => metadataOf(spec, { configuration });

  it.each([
    ['the same metadata again', metadataOf(spec), true],
    ['a nullable column', metadataOf({ ...spec, extra: 'string' }), true],
    ['a column comment', annotated('id', { comment: 'key' }), true],
    ['a description', metadataOf(spec, { description: 'new' }), true],
    ['tuning and user properties', configured({ owner: 'x', 'delta.checkpointInterval': '5' }), true],
    ['a required column', metadataOf({ ...spec, extra: 'string not null' }), false],
    ['a column with a default', annotated('extra', { CURRENT_DEFAULT: '1' }), false],
    ['an invariant', annotated('id', { 'delta.invariants': '{}' }), false],
    ['a nested field', metadataOf({ id: 'long', s: 'struct<a: int, b: int>' }), false],
    ['a dropped column', metadataOf({ id: 'long' }), false],
    ['NOT NULL', metadataOf({ ...spec, id: 'long not null' }), false],
    ['partitioning', metadataOf(spec, { partitionColumns: ['id'] }), false],
    ['another table', metadataOf(spec, { id: 'other' }), false],
    ['append-only', configured({ 'delta.appendOnly': 'true' }), false],
    ['vectors', configured({ 'delta.enableDeletionVectors': 'true' }), false],
    ['an unknown property', configured({ 'delta.novel': '1' }), false],
    ['a type that we lack', metadataOf(spec, { schemaString: metadataOf().schemaString.replace('long', 'x') }), false],
  ])('%s', (_, metaData, expected) => {
    const before = tableOf(spec);
    expect(isHarmlessChange(before, next(before, { metaData }))).toBe(expected);
  });
});
