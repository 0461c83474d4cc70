import { hasCode } from '@deltawright/schema';
import { transientFault } from '@deltawright/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { add, denied, HOUR, pathsOf, World } from './support.ts';

const WRITES = 6;

/** Writers race while requests are delayed, failed, refused, repeated, landed late, or frozen past a clean-up. */
async function race(seed: number, writers: number, faultRate: number, seen: Set<string>) {
  const world = new World(seed);
  const { runtime } = world;
  const chance = (odds: number) => runtime.random() < odds;
  const properties = { 'delta.checkpointInterval': '3', 'delta.logRetentionDuration': 'interval 1 hours' };
  const wait = () => runtime.sleep(chance(faultRate / 3) ? runtime.random() * 4 * HOUR : 1 + runtime.random() * 30);
  const stragglers: Promise<unknown>[] = [];
  const outcomes = new Map<string, number | 'no' | 'unknown'>();
  let acknowledged = -1;

  async function write() {
    const { store, log } = world.open();
    const disturb = async (request: any, send: () => Promise<unknown>) => {
      await wait();
      if (chance(faultRate)) throw chance(0.1) ? denied() : transientFault(request);
      if (request.method === 'putIfAbsent' && chance(faultRate)) {
        stragglers.push(wait().then(send));
        throw transientFault(request);
      }
      if (request.method === 'putIfAbsent' && chance(faultRate)) await send();
      const reply = await send();
      await wait();
      if (chance(faultRate)) throw transientFault(request);
      return reply;
    };
    store.intercept({}, disturb, { times: Infinity });

    let knownBefore = -1;
    for (let wins = 0, attempts = 0; wins < WRITES && attempts < 100; attempts++) {
      const path = runtime.uuid();
      const controller = new AbortController();
      if (chance(faultRate)) stragglers.push(runtime.sleep(runtime.random() * 150).then(() => controller.abort()));
      const options = { signal: controller.signal, deadlineMs: runtime.now() + (chance(0.2) ? 100 : 9 * HOUR) };
      outcomes.set(path, 'no');
      try {
        let base = log.known;
        if (chance(0.5)) {
          const before = acknowledged;
          base = await log.latest(options);
          expect(base?.version ?? -1).toBeGreaterThanOrEqual(before);
        }
        if (chance(faultRate)) await wait();
        const actions = [...(base ? [] : world.definition(properties)), add(path)];
        const { won, snapshot } = await log.commit(base, actions, options);
        expect(snapshot.version).toBeGreaterThan(base?.version ?? -1);
        // Every version adds one file.
        expect([snapshot.files.size, snapshot.files.has(path)]).toEqual([snapshot.version + 1, won]);
        seen.add(won ? 'won' : 'lost');
        if (won) {
          wins++;
          outcomes.set(path, snapshot.version);
          acknowledged = Math.max(acknowledged, snapshot.version);
          await log.maintain(snapshot);
        } else if (base) {
          const commits = await log.since(base, snapshot, options);
          if (commits) expect(pathsOf(base.apply(commits))).toEqual(pathsOf(snapshot));
          else seen.add('cleaned away');
        }
      } catch (error) {
        if (hasCode(error, 'DELTA_COMMIT_OUTCOME_UNKNOWN')) {
          outcomes.set(path, 'unknown');
          seen.add(/cleaned up|aborted|in time/.exec(error.message)?.[0] ?? 'refused');
        } else expect(error).toMatchObject({ code: expect.stringMatching(/^DELTA_(STORAGE_|ABORTED)/) });
      }
      expect(log.known?.version ?? -1).toBeGreaterThanOrEqual(knownBefore);
      knownBefore = log.known?.version ?? -1;
    }
  }

  await Promise.all(Array.from({ length: writers }, write));
  await Promise.all(stragglers);
  const final = await world.read();
  expect(final.files.size).toBe(final.version + 1);
  const versions = [...outcomes.values()].filter((outcome) => typeof outcome === 'number');
  expect(new Set(versions).size).toBe(versions.length);
  for (const [path, outcome] of outcomes) {
    if (outcome !== 'unknown') expect(final.files.has(path), `${path}: ${outcome}`).toBe(outcome !== 'no');
  }
  return { version: final.version, outcomes };
}

test('under any faults, a commit is in the table if it won, and is not if it lost or failed', async () => {
  const seen = new Set<string>();
  const runs = fc.asyncProperty(
    fc.noBias(fc.nat()),
    fc.integer({ min: 2, max: 6 }),
    fc.constantFrom(0.02, 0.06, 0.15),
    async (seed, writers, faultRate) => void (await race(seed, writers, faultRate, seen)),
  );
  await fc.assert(runs, { seed: 7, numRuns: 60, endOnFailure: true });
  expect([...seen]).toEqual(
    expect.arrayContaining(['won', 'lost', 'cleaned away', 'cleaned up', 'aborted', 'in time']),
  );
});

test('with no fault every write of eight racers lands', async () => {
  expect((await race(1, 8, 0, new Set())).version).toBe(8 * WRITES - 1);
});

test('one seed replays a run', async () => {
  expect(await race(3, 4, 0.1, new Set())).toEqual(await race(3, 4, 0.1, new Set()));
});
