import { describe, expect, test } from 'vitest';
import { CommitOutcomeUnknownError } from '../src/index.ts';
import { commitPath } from '../src/log-files.ts';
import { add, DAY, denied, filesUpTo, GET, LIST, namesIn, PUT, pathsOf, World } from './support.ts';

const ALWAYS = { times: Infinity };
const OURS = [add('ours')];
const UNKNOWN = { code: 'DELTA_COMMIT_OUTCOME_UNKNOWN' };

async function setUp(upTo = 0) {
  const world = await World.withTable({}, upTo);
  return { world, ...(await world.warm()) };
}

describe('a commit with no fault', () => {
  test('is one request after a fresh look, and leads with a stamped commitInfo', async () => {
    const { world, store, log, base } = await setUp();
    const result = await log.commit(base, [...OURS, { commitInfo: { operation: 'WRITE', txnId: 'stale' } }]);
    expect(store.requests).toMatchObject([{ method: 'putIfAbsent', path: commitPath(1) }]);
    expect(result.won).toBe(true);
    expect(log.known).toBe(result.snapshot);
    const [first] = new TextDecoder().decode(await world.store.get(commitPath(1))).split('\n');
    expect(JSON.parse(first)).toEqual({
      commitInfo: { operation: 'WRITE', timestamp: world.runtime.now(), txnId: expect.stringMatching(/^[\d-]{36}$/) },
    });
  });

  test('loses without a request if the handle is already past its base', async () => {
    const { world, store, log, base } = await setUp();
    await world.appendUpTo(1);
    const latest = await log.latest();
    store.requests.length = 0;
    expect(await log.commit(base, OURS)).toEqual({ won: false, snapshot: latest });
    expect(store.requests).toEqual([]);
  });

  test.each([
    [1, 2],
    [3, 2],
    [30, 3],
  ])('that loses to %i others is at the latest version after %i round trips', async (others, roundTrips) => {
    const { world, store, log, base } = await setUp();
    await world.appendUpTo(others);
    store.delay({}, 25, ALWAYS);
    const startMs = world.runtime.now();
    const { won, snapshot } = await log.commit(base, OURS);
    expect(world.runtime.now() - startMs).toBe(25 * roundTrips);
    expect([won, pathsOf(snapshot)]).toEqual([false, filesUpTo(others)]);
    expect(store.matching({ method: 'get', path: commitPath(1) })).toHaveLength(1);
    expect(log.roundTripMs).toBe(25);

    store.requests.length = 0;
    expect(await log.since(base, snapshot)).toHaveLength(others);
    expect((await log.commit(snapshot, OURS)).won).toBe(true);
    expect(store.requests).toHaveLength(1);
  });

  test('of several that create one table, one wins and the others get its table', async () => {
    const world = new World();
    const results = await Promise.all([1, 2, 3].map(() => world.open().log.commit(undefined, world.definition())));
    expect(results.filter((result) => result.won)).toHaveLength(1);
    const { id } = (await world.read()).metadata;
    expect(results.map((result) => result.snapshot.metadata.id)).toEqual([id, id, id]);
  });

  test('writes nothing if the actions make no table, or the caller has aborted', async () => {
    const world = new World();
    const { store, log } = world.open();
    await expect(log.commit(undefined, OURS)).rejects.toThrow(/no protocol/);
    const aborted = log.commit(undefined, world.definition(), { signal: AbortSignal.abort() });
    await expect(aborted).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    expect(store.matching(PUT)).toEqual([]);
  });
});

describe('a put in doubt', () => {
  async function expectOursOnce(world: World, result: Promise<{ won: boolean }>) {
    expect((await result).won).toBe(true);
    const snapshot = await world.read();
    expect([snapshot.version, pathsOf(snapshot)]).toEqual([1, ['ours']]);
  }

  test('wins if it landed and the reply was dropped', async () => {
    const { world, store, log, base } = await setUp();
    store.dropReply(PUT);
    await expectOursOnce(world, log.commit(base, OURS));
    expect(store.requests.map((request) => request.method)).toEqual(['putIfAbsent', 'get']);
  });

  test("wins if the SDK's own retry was told that it exists, even with listing down", async () => {
    const { world, store, log, base } = await setUp();
    store.intercept(PUT, (_, send) => send().then(send));
    store.fail(LIST, ALWAYS);
    await expectOursOnce(world, log.commit(base, OURS));
  });

  test('wins if it lands only after our check', async () => {
    const { world, store, log, base } = await setUp();
    const late = store.landLate(PUT);
    store.intercept(GET, (_, send) => send().finally(late.land));
    await expectOursOnce(world, log.commit(base, OURS));
    expect(store.matching(PUT)).toHaveLength(2);
  });

  test.each(['a failure', 'exists'])('goes to the same version again after %s that stored nothing', async (reply) => {
    const { world, store, log, base } = await setUp();
    if (reply === 'exists') store.intercept(PUT, async () => 'exists', { times: 3 });
    else store.fail(PUT, { times: 3 });
    await expectOursOnce(world, log.commit(base, OURS));
    expect(store.matching(PUT).map((request) => request.path)).toEqual(Array(4).fill(commitPath(1)));
  });

  test('wins at its own version although others have committed on top', async () => {
    const { world, store, log, base } = await setUp();
    store.intercept(PUT, async (_, send) => {
      await send();
      await world.appendUpTo(3);
      await log.latest();
      return 'exists';
    });
    const { won, snapshot } = await log.commit(base, OURS);
    expect([won, snapshot.version, log.known?.version]).toEqual([true, 1, 3]);
  });

  test('loses for good once another commit holds the version', async () => {
    const { world, store, log, base } = await setUp();
    const late = store.landLate(PUT);
    await world.appendUpTo(2);
    const { won, snapshot } = await log.commit(base, OURS);
    await late.land();
    expect([won, snapshot.version, pathsOf(await world.read())]).toEqual([false, 2, filesUpTo(2)]);
  });

  test('outlasts an outage of reads', async () => {
    const { world, store, log, base } = await setUp();
    store.dropReply(PUT);
    store.fail(GET, { times: 30 });
    await expectOursOnce(world, log.commit(base, OURS));
    expect(store.matching(PUT)).toHaveLength(1);
  });

  test('is unknown at the deadline, with the version and id by which history finds it', async () => {
    const { world, store, log, base } = await setUp();
    store.dropReply(PUT);
    store.fail({}, ALWAYS);
    const deadlineMs = world.runtime.now() + 60_000;
    const error = await log.commit(base, OURS, { deadlineMs }).catch((caught) => caught);
    expect(error).toBeInstanceOf(CommitOutcomeUnknownError);
    expect(error.cause.code).toBe('DELTA_STORAGE_FAILED');
    expect(world.runtime.now()).toBe(deadlineMs);
    expect(await world.other.history({ limit: 1 })).toMatchObject([{ version: error.version, id: error.id }]);
    expect(store.matching({ method: 'delete' })).toEqual([]);
  });

  test('is still read back once if the deadline has passed', async () => {
    const { world, store, log, base } = await setUp();
    store.dropReply(PUT);
    await expectOursOnce(world, log.commit(base, OURS, { deadlineMs: 0 }));
  });

  test('stays in doubt if the store refuses later requests, but a refused first put is certain', async () => {
    const { world, store, log, base } = await setUp();
    store.fail(PUT, { error: denied() });
    await expect(log.commit(base, OURS)).rejects.toMatchObject({ code: 'DELTA_STORAGE_DENIED' });

    const late = store.landLate(PUT);
    store.fail(PUT, { error: denied(), ...ALWAYS });
    await expect(log.commit(base, OURS)).rejects.toMatchObject({ ...UNKNOWN, cause: { code: 'DELTA_STORAGE_DENIED' } });
    await late.land();
    expect(pathsOf(await world.read())).toEqual(['ours']);
  });

  test("counts an error that is not the store's own as doubt", async () => {
    const { world, store, log, base } = await setUp();
    store.intercept(PUT, (_, send) => send().then(() => Promise.reject(new TypeError('fetch failed'))));
    await expectOursOnce(world, log.commit(base, OURS));
  });

  test('gives an ordinary error if it certainly lost and the catch-up fails', async () => {
    const { world, store, log, base } = await setUp();
    await world.appendUpTo(1);
    store.fail(LIST, ALWAYS);
    await expect(log.commit(base, OURS)).rejects.toMatchObject({ code: 'DELTA_STORAGE_FAILED' });
  });
});

describe('an abort during the put', () => {
  test.each([
    ['is answered in time', 100],
    ['landed and is never answered', DAY],
  ])('does not fail a put that %s', async (_, replyMs) => {
    const { world, store, log, base } = await setUp();
    const controller = new AbortController();
    store.intercept(PUT, async (_, send) => {
      const reply = await send();
      controller.abort();
      await world.runtime.sleep(replyMs);
      return reply;
    });
    const startMs = world.runtime.now();
    expect((await log.commit(base, OURS, { signal: controller.signal })).won).toBe(true);
    expect(world.runtime.now() - startMs).toBeLessThanOrEqual(1_000);
  });

  test.each(['absent', 'unreadable'])(
    'ends promptly as unknown, with no resend, if the version is %s',
    async (state) => {
      const { world, store, log, base } = await setUp();
      const controller = new AbortController();
      const held = store.pause(PUT);
      if (state === 'unreadable') store.pause(GET);
      const result = log.commit(base, OURS, { signal: controller.signal });
      await held.reached;
      const startMs = world.runtime.now();
      controller.abort();
      await expect(result).rejects.toMatchObject(UNKNOWN);
      expect(world.runtime.now() - startMs).toBeLessThanOrEqual(2_000);
      expect(store.matching(PUT)).toHaveLength(1);
    },
  );
});

describe('a writer that slept', () => {
  test('commits version 21, never 6, after others cleaned away 0 to 19', async () => {
    const { world, store, log, base } = await setUp(5);
    await world.moveOnTo(20);
    const lost = await log.commit(base, OURS);
    expect(await log.since(base, lost.snapshot)).toBeUndefined();
    expect(await log.commit(lost.snapshot, OURS)).toMatchObject({ won: true, snapshot: { version: 21 } });
    expect(store.matching(PUT)).toMatchObject([{ path: commitPath(21) }]);
  });

  test('does not create a table over one whose first version was cleaned away', async () => {
    const world = new World();
    const { store, log } = world.open();
    expect(await log.latest()).toBeUndefined();
    await world.create();
    await world.moveOnTo(3);
    expect(await log.commit(undefined, world.definition())).toMatchObject({ won: false, snapshot: { version: 3 } });
    expect(store.matching(PUT)).toEqual([]);
  });

  test.each([6_000, -1])('looks again first when its clock has moved by %i ms', async (elapsedMs) => {
    const { world, store, log, base } = await setUp();
    world.runtime.nowMs += elapsedMs;
    expect((await log.commit(base, OURS)).won).toBe(true);
    expect(store.requests.map((request) => request.method)).toEqual(['list', 'putIfAbsent']);
  });

  test('does not write into a table that was dropped, or into the one made in its place', async () => {
    const { world, store, log, base } = await setUp(2);
    await world.drop();
    world.runtime.nowMs += 6_000;
    await expect(log.commit(base, OURS)).rejects.toMatchObject({ code: 'DELTA_TABLE_NOT_FOUND' });
    await world.create();
    const replacement = await world.appendUpTo(2);
    const { won, snapshot } = await log.commit(base, OURS);
    expect([won, snapshot.metadata.id]).toEqual([false, replacement.metadata.id]);
    expect(store.matching(PUT)).toEqual([]);
  });

  test.each([0, 5])('wins version %i by a slow put if the log around it is whole', async (version) => {
    const world = version === 0 ? new World() : await World.withTable({}, version - 1);
    const { store, log, base } = await world.warm();
    store.intercept(PUT, async (_, send) => {
      const reply = await send();
      await world.checkpointAt(10, 10_000);
      return reply;
    });
    store.fail(LIST, { times: 2 });
    const result = await log.commit(base, base ? OURS : world.definition());
    expect(result).toMatchObject({ won: true, snapshot: { version } });
  });

  test.each([
    [0, 1],
    [0, 20],
    [6, 7],
    [6, 20],
  ])('is not told that it won version %i if that was freed during the put (kept: %i)', async (version, kept) => {
    const world = version === 0 ? new World() : await World.withTable({}, version - 1);
    const { store, log, base } = await world.warm();
    store.intercept(PUT, async (_, send) => {
      if (!base) await world.create();
      await world.moveOnTo(kept);
      return send();
    });
    await expect(log.commit(base, base ? OURS : world.definition())).rejects.toMatchObject({ ...UNKNOWN, version });
    expect(await namesIn(world.store)).toContain(`${version}.json`);
    expect(pathsOf(await world.read())).toEqual(filesUpTo(kept));
  });

  test('is not fooled by a batch of deletes that took its version and left the previous one', async () => {
    const { world, store, log, base } = await setUp(5);
    store.intercept(PUT, async (_, send) => {
      await world.checkpointAt(10);
      world.runtime.nowMs += 31 * DAY;
      await world.deleteCommits(6);
      return send();
    });
    await expect(log.commit(base, OURS)).rejects.toMatchObject(UNKNOWN);
  });

  test.each(['nothing', "another sleeper's commit"])(
    'is not told that it lost if its commit landed, was cleaned away, and %s is there now',
    async (found) => {
      const { world, store, log, base } = await setUp(5);
      store.intercept(PUT, async (_, send) => {
        await send();
        await world.moveOnTo(20);
        if (found !== 'nothing') await world.putCommit(6, [add('stray')]);
        return 'exists';
      });
      const result = log.commit(base, OURS, { deadlineMs: Infinity });
      await expect(result).rejects.toMatchObject({ ...UNKNOWN, message: expect.stringContaining('cleaned up') });
      expect(store.matching(PUT)).toHaveLength(1);
      expect(pathsOf(await world.read())).toContain('ours');
    },
  );

  test('looks again before a resend', async () => {
    const { world, store, log, base } = await setUp();
    store.intercept(PUT, () => world.runtime.sleep(30_000).then(() => Promise.reject(new Error('timed out'))));
    expect((await log.commit(base, OURS)).won).toBe(true);
    expect(store.requests.map((request) => request.method)).toEqual(['putIfAbsent', 'get', 'list', 'putIfAbsent']);
  });
});
