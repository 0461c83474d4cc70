import type { Action } from '@deltawright/core';
import { describe, expect, test } from 'vitest';
import { DeltaLog } from '../src/index.ts';
import { checkpointPath, versionPrefix } from '../src/log-files.ts';
import { add, DAY, filesUpTo, HOUR, LIST, namesIn, pathsOf, World } from './support.ts';

const DELETE = { method: 'delete' } as const;

/** Versions 0 to 9, a day apart, and a clock by which those up to `expired` are past the 30 days. */
async function tenDays(checkpoints: number[], expired: number, properties: Record<string, string> = {}) {
  const world = await World.withTable(properties);
  const startMs = world.runtime.now();
  for (const version of checkpoints) await world.checkpointAt(version, DAY);
  await world.appendUpTo(9, DAY);
  world.runtime.nowMs = startMs + (30 + expired) * DAY;
  return { world, ...(await world.warm()) };
}

describe('log clean-up', () => {
  test('removes nothing that the version at the cut-off needs', async () => {
    const { log, base } = await tenDays([9], 5);
    expect(await log.cleanUp(base)).toBe(0);
    expect(pathsOf(await log.at({ version: 5 }))).toEqual(filesUpTo(5));
  });

  test.each([5, 7])(
    'keeps the checkpoint at or before version %i, its commit and all that follows',
    async (expired) => {
      const { world, log, base } = await tenDays([2, 5, 8], expired);
      const prefix = (version: number) => versionPrefix(version).slice('_delta_log/'.length);
      const extras = [4, 5].map((version) => `${prefix(version)}.crc`);
      extras.push(...[5, 6].map((version) => `${prefix(version)}.${prefix(8)}.compacted.json`), `${prefix(1)}.notes`);
      for (const name of extras) await world.putText(name, '{}');
      expect(await log.cleanUp(base)).toBe(8);
      expect(await namesIn(world.store)).toEqual([
        ...['1.notes', '5.checkpoint.parquet', '5.crc', '5.json', `6.${prefix(8)}.compacted.json`, '6.json', '7.json'],
        ...['8.checkpoint.parquet', '8.json', '9.json', '_last_checkpoint'],
      ]);
    },
  );

  test.each([
    { 'delta.enableExpiredLogCleanup': 'false' },
    { 'delta.enableExpiredLogCleanup': 'perhaps' },
    { 'delta.logRetentionDuration': 'a while' },
    { 'delta.logRetentionDuration': 'interval 10 weeks' },
  ])('deletes nothing with %o, even from a snapshot before that setting', async (properties) => {
    const { world, log, base } = await tenDays([5], 9);
    await world.commit([{ metaData: { ...base.metadata, configuration: properties as any } }]);
    world.runtime.nowMs += 6_000;
    expect(await log.cleanUp(base)).toBe(0);
    expect(await log.cleanUp(log.known!)).toBe(0);
  });

  test('frees no version within an hour, whatever the retention', async () => {
    const world = await World.withTable({ 'delta.logRetentionDuration': 'interval 0 seconds' });
    const snapshot = await world.checkpointAt(3);
    world.runtime.nowMs += HOUR - 1;
    expect(await world.other.cleanUp(snapshot)).toBe(0);
    world.runtime.nowMs += 1;
    expect(await world.other.cleanUp(snapshot)).toBe(3);
  });

  test('does not rest history on a damaged or incomplete checkpoint', async () => {
    const { world, store, log, base } = await tenDays([], 9);
    await world.store.put(`${versionPrefix(7)}.checkpoint.0000000001.0000000002.parquet`, Buffer.from('half'));
    expect(await log.cleanUp(base)).toBe(0);
    await world.store.put(checkpointPath(5), Buffer.from('PAR1 cut short'));
    await expect(log.cleanUp(base)).rejects.toThrow(checkpointPath(5));
    expect(store.matching(DELETE)).toEqual([]);
  });

  test('goes oldest first, and can be interrupted at any request', async () => {
    const world = await World.withTable();
    await world.checkpointAt(1_100);
    await world.appendUpTo(2_099);
    world.runtime.nowMs += 31 * DAY;
    await world.checkpointAt(2_100);
    const oldest: number[] = [];
    for (let failAt = 1, isDone = false; !isDone; failAt++) {
      const { store, log, base } = await world.warm();
      store.fail(() => store.requests.length === failAt);
      isDone = await log.cleanUp(base).then(Boolean, () => false);
      const versions = (await namesIn(world.store)).filter((name) => name.endsWith('.json')).map(parseFloat);
      expect(versions).toHaveLength(2_101 - versions[0]);
      expect((await world.other.at({ version: 1_100 })).files.size).toBe(1_100);
      oldest.push(versions[0]);
    }
    expect(oldest).toEqual([0, 0, 0, 1_000, 1_100]);
  });

  test('ends quietly if another clean-up takes the checkpoint that it meant to keep', async () => {
    const world = await World.withTable();
    await world.checkpointAt(10);
    world.runtime.nowMs += 31 * DAY;
    const { store, log, base } = await world.warm();
    store.intercept({ method: 'get' }, (_, send) => world.moveOnTo(20).then(send));
    expect(await log.cleanUp(base)).toBe(0);
    expect(pathsOf(await world.read())).toEqual(filesUpTo(20));
  });

  test('follows a due checkpoint, and costs next to nothing until something expires', async () => {
    const world = await World.withTable({ 'delta.checkpointInterval': '10' }, 499);
    let listed = 0;
    const counting = Object.assign(world.open().store, {
      async *list(folder: string, options: any) {
        for await (const object of world.store.list(folder, options)) {
          if (options.startAfter === versionPrefix(0)) listed++;
          yield object;
        }
      },
    });
    const log = new DeltaLog(counting, world.runtime);
    const writeUpTo = async (version: number) => {
      while ((await log.latest())!.version < version) {
        await log.maintain((await log.commit(log.known, [add(`f${log.known!.version + 1}`)])).snapshot);
      }
    };
    await log.latest();
    listed = 0;
    await writeUpTo(530);
    expect(listed).toBe(1);
    world.runtime.nowMs += 31 * DAY;
    await writeUpTo(540);
    expect((await namesIn(world.store))[0]).toBe('530.checkpoint.parquet');
    expect(pathsOf(await world.read())).toEqual(filesUpTo(540));
  });

  test('deletes the sidecars that are old and that no checkpoint refers to', async () => {
    const world = new World();
    const features = ['v2Checkpoint'];
    const protocol = { minReaderVersion: 3, minWriterVersion: 7, readerFeatures: features, writerFeatures: features };
    const definition: Action[] = [{ protocol }, world.definition()[1]];
    await world.commit(definition);
    await world.checkpointAt(4);
    for (const [version, path] of [
      [1, 'unused'],
      [3, 'used'],
      [4, 'used-later'],
    ] as const) {
      const lines = [...definition, { sidecar: { path, sizeInBytes: 1 } }].map((row) => JSON.stringify(row));
      const name = `${versionPrefix(version)}.checkpoint.${world.runtime.uuid()}.json`;
      await world.store.put(name, Buffer.from(lines.join('\n')));
      await world.putText(`_sidecars/${path}`, 'x');
    }
    const { store, log, base } = await world.warm();
    world.runtime.nowMs += 40 * DAY;
    await world.store.put(`${versionPrefix(4)}.json`, await world.store.get(`${versionPrefix(4)}.json`));
    await world.putText('_sidecars/young', 'x');
    await log.cleanUp(base);
    expect(await namesIn(world.store, '_delta_log/_sidecars/')).toEqual(['used', 'used-later', 'young']);
    expect(store.matching({ ...LIST, path: '_sidecars' })).toHaveLength(1);
  });
});
