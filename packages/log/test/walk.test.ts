import { expect, test } from 'vitest';
import { DeltaLog } from '../src/index.ts';
import { add, filesUpTo, pathsOf, World } from './support.ts';

/** A warm handle on a store that, as a disk does, finds files by name. */
async function walking(world: World) {
  const { store } = world.open();
  const lookUp = async (path: string) => {
    for await (const object of world.store.list('_delta_log/')) if (object.path === path) return object;
    return undefined;
  };
  const log = new DeltaLog(Object.assign(store, { lookUp }), world.runtime);
  await log.latest();
  store.requests.length = 0;
  return { log, listings: () => store.requests.filter(({ method }) => method === 'list').length };
}

test("a busy handle finds its own commits and others' without listing the log", async () => {
  const world = await World.withTable({}, 5);
  const { log, listings } = await walking(world);
  await log.commit(await log.latest(), [add('f6')]);
  await world.checkpointAt(30);
  expect(pathsOf(await log.latest())).toEqual(filesUpTo(30));
  expect(listings()).toBe(0);
});

test('a handle that is far behind lists the log', async () => {
  const world = await World.withTable();
  const { log, listings } = await walking(world);
  await world.appendUpTo(120);
  expect(pathsOf(await log.latest())).toEqual(filesUpTo(120));
  expect(listings()).toBe(1);
});

test('a handle that slept does not take a gap that a clean-up made for the end', async () => {
  const world = await World.withTable({}, 5);
  const { log } = await walking(world);
  await world.checkpointAt(20, 1_000);
  await world.deleteCommits(6, 19);
  expect((await log.latest())!.version).toBe(20);
});

test('a busy handle sees that its table was replaced', async () => {
  const world = await World.withTable({}, 5);
  const { log } = await walking(world);
  await world.drop();
  world.runtime.nowMs += 1;
  const { metadata } = await world.create();
  await world.appendUpTo(5);
  expect((await log.latest())!.metadata.id).toBe(metadata.id);
});
