import { expect, test } from 'vitest';
import { namesIn, World } from './support.ts';

test('every handle sees a request for a turn, until it ends and leaves no file', async () => {
  const world = await World.withTable({}, 2);
  const [asker, rival] = [await world.warm(), await world.warm()];
  await asker.log.askForTurn();
  for (const { log } of [rival, world.open()]) {
    expect((await log.latest())!.version).toBe(2);
    expect(log.isTurnAsked).toBe(true);
  }
  await asker.log.endTurn();
  await rival.log.latest();
  expect(rival.log.isTurnAsked).toBe(false);
  expect(await namesIn(world.store)).toEqual(['0.json', '1.json', '2.json']);
});

test('the request of a writer that died lapses as the table moves on', async () => {
  const world = await World.withTable();
  await world.other.askForTurn();
  await world.appendUpTo(1, 4_000);
  const { log } = await world.warm();
  expect(log.isTurnAsked).toBe(false);
});
