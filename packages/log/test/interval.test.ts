import { expect, test } from 'vitest';
import { add, namesIn, World } from './support.ts';

async function checkpointsAfter(properties: Record<string, string>, files: number, version: number) {
  const world = await World.withTable(properties);
  let snapshot = await world.commit(Array.from({ length: files }, (_, index) => add(`first${index}`)));
  while (snapshot.version < version) {
    snapshot = await world.commit([add(`f${snapshot.version}`)]);
    await world.other.maintain(snapshot);
  }
  return (await namesIn(world.store)).filter((name) => name.includes('.checkpoint.')).map((name) => parseInt(name, 10));
}

test('checkpoints every tenth version while that is cheap, and then every hundredth', async () => {
  expect(await checkpointsAfter({}, 475, 205)).toEqual([10, 20, 100, 200]);
});

test("keeps to the table's own interval, whatever its size", async () => {
  expect(await checkpointsAfter({ 'delta.checkpointInterval': '10' }, 600, 35)).toEqual([10, 20, 30]);
});
