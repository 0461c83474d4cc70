import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { VirtualRuntime } from '../src/index.ts';

test('wakes sleepers by time, and in call order at equal times', async () => {
  const runtime = new VirtualRuntime({ startMs: 0 });
  const woken: string[] = [];
  const sleeper = async (ms: number, index: number) => {
    await runtime.sleep(ms);
    woken.push(`${index}@${runtime.now()}`);
  };
  await runtime.run(() => Promise.all([3_600_000, 5, 2.5, 5, 0].map(sleeper)));
  expect(woken).toEqual(['4@0', '2@2', '1@5', '3@5', '0@3600000']);
});

test('holds the clock while the program yields, with two runtimes at once', async () => {
  const timeAfterYielding = (runtime: VirtualRuntime) =>
    runtime.run(async () => {
      void runtime.sleep(1);
      for (let turn = 0; turn < 50; turn++) await setImmediate();
      await runtime.sleep(0);
      return runtime.now();
    });
  const runtimes = [new VirtualRuntime({ startMs: 7 }), new VirtualRuntime({ startMs: 9 })];
  expect(await Promise.all(runtimes.map(timeAfterYielding))).toEqual([7, 9]);
});

test('an abort ends a sleep at once', async () => {
  const runtime = new VirtualRuntime({ startMs: 0 });
  const controller = new AbortController();
  void runtime.sleep(10).then(() => controller.abort());
  await expect(runtime.run(() => runtime.sleep(1000, controller.signal))).rejects.toMatchObject({
    code: 'DELTA_ABORTED',
  });
  expect(runtime.now()).toBe(10);
});

test('reports a deadlock, and a program that never ends', async () => {
  const runtime = new VirtualRuntime();
  await expect(runtime.run(() => new Promise(() => {}))).rejects.toThrow('Deadlock');
  const spin = async () => {
    for (;;) await runtime.sleep(10);
  };
  await expect(runtime.run(spin, { limitMs: 100 })).rejects.toThrow('did not end in 100 ms');
});

test('ids and numbers depend on the seed alone', () => {
  const draw = (seed: number) => Array.from({ length: 1000 }, new VirtualRuntime({ seed }).uuid);
  expect(draw(1)).toEqual(draw(1));
  expect(new Set([0, 1, 2].flatMap(draw)).size).toBe(3000);
  for (const id of draw(3)) expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
  const numbers = Array.from({ length: 10_000 }, new VirtualRuntime().random);
  expect(numbers.filter((each) => each >= 0 && each < 0.25).length / 10_000).toBeCloseTo(0.25, 1);
});
