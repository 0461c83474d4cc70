import { execFileSync } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import source from 'worker:source';
import { WorkerPool } from '@deltawright/files';
import { DeltaError, InvalidValueError, parseSchema, UnsupportedFeatureError } from '@deltawright/schema';
import { buildSync } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { JobRunner } from '../src/jobs/job-runner.ts';
import { errorFromWire, errorToWire } from '../src/jobs/wire-error.ts';
import { batchOf, newPool } from './support.ts';

const { fields } = parseSchema({ n: 'integer not null' });
const encode = (n: number | null) => ({ name: 'encode' as const, input: { fields, batch: batchOf(fields, [{ n }]) } });

/** A worker that answers each job with its input. 'exit' ends it, and 'count' gives the number of jobs in the message. */
const ECHO = `
  const { parentPort } = require('node:worker_threads');
  parentPort.on('message', (jobs) => jobs.forEach(({ input }) =>
    input === 'exit' ? process.exit(3) : parentPort.postMessage({ kind: 'done', output: input === 'count' ? jobs.length : input })));
  parentPort.postMessage({ kind: 'ready' });`;
const echo = (pool: WorkerPool, input: unknown, signal?: AbortSignal, costMs?: number) =>
  pool.run({ name: 'echo', input } as any, { signal, costMs });

describe('WorkerPool', () => {
  it('starts only as many workers as there are jobs, up to its size, and answers each job', async () => {
    const pool = new WorkerPool({ source: () => ECHO, size: 3 });
    expect(pool.workerCount).toBe(0);
    await echo(pool, 0);
    await echo(pool, 0);
    expect(pool.workerCount).toBe(1);
    const inputs = Array.from({ length: 50 }, (_, i) => i);
    expect(await Promise.all(inputs.map((input) => echo(pool, input)))).toEqual(inputs);
    expect(pool.workerCount).toBe(3);
  });

  it("keeps an error's class, code and fields, and goes on working", async () => {
    const pool = newPool({ size: 1 });
    const error = await pool.run(encode(null)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InvalidValueError);
    expect(error).toMatchObject({ name: 'InvalidValueError', code: 'DELTA_INVALID_VALUE', column: 'n', value: null });
    expect(await pool.run(encode(1))).toMatchObject({ rowCount: 1 });
  });

  it.each([
    new DeltaError('DELTA_CORRUPT_TABLE', 'bad', { cause: new RangeError('why') }),
    new UnsupportedFeatureError('lzo', 'no'),
    new TypeError('bug'),
  ])('carries %s across', (error) => {
    const copy = errorFromWire(structuredClone(errorToWire(error)));
    expect(copy).toStrictEqual(error);
    expect([copy.constructor, copy.stack]).toEqual([error.constructor, error.stack]);
  });

  it('fails the jobs that a dying worker holds, and replaces it for the others', async () => {
    const pool = new WorkerPool({ source: () => ECHO, size: 1 });
    const [death, ...others] = await Promise.allSettled(['exit', 1, 2, 3].map((input) => echo(pool, input)));
    expect(death).toMatchObject({
      reason: { code: 'DELTA_LIMIT_EXCEEDED', message: expect.stringContaining('exited with code 3') },
    });
    expect(others.at(-1)).toEqual({ status: 'fulfilled', value: 3 });
  });

  it.each([
    ['a script that throws', () => 'throw new Error("no luck")'],
    [
      'no script',
      () => {
        throw new Error('no luck');
      },
    ],
  ])('fails every job, given %s', async (_, source) => {
    const pool = new WorkerPool({ source, size: 2 });
    for (const result of await Promise.allSettled([1, 2, 3].map((input) => echo(pool, input)))) {
      expect(result).toMatchObject({ reason: { message: expect.stringContaining('could not start (no luck)') } });
    }
    expect(pool.workerCount).toBe(0);
  });

  it('does short jobs of a large operation itself until a worker has started', async () => {
    const pool = new WorkerPool({ source: () => ECHO, size: 1 });
    const runner = new JobRunner(pool, new AbortController().signal);
    const job = { ...encode(1), costMs: 1, forWorker: () => ({ input: 'sent' as any, transfer: [] }) };
    expect(await runner.run(job)).toMatchObject({ rowCount: 1 });
    expect(pool.workerCount).toBe(0);
    runner.expect(1000);
    expect(await runner.run(job)).toMatchObject({ rowCount: 1 });
    expect(pool.workerCount).toBe(1);
    expect(await runner.run({ ...job, costMs: 100 })).toBe('sent');
    expect(await runner.run(job)).toBe('sent');
  });

  it('drops a waiting job that was aborted', async () => {
    const pool = new WorkerPool({ source: () => ECHO, size: 1 });
    const controller = new AbortController();
    const job = echo(pool, 'exit', controller.signal);
    controller.abort();
    await expect(job).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    expect(await echo(pool, 1)).toBe(1);
  });

  it('posts short jobs together, less the aborted ones, and never holds a lone one back', async () => {
    const pool = new WorkerPool({ source: () => ECHO, size: 1 });
    expect(await echo(pool, 'count', undefined, 0.1)).toBe(1);
    const signals = [undefined, AbortSignal.abort(), undefined, undefined];
    const results = await Promise.allSettled(signals.map((signal) => echo(pool, 'count', signal, 0.1)));
    expect(results.map((each) => (each.status === 'fulfilled' ? each.value : each.reason.code))).toEqual([
      3,
      'DELTA_ABORTED',
      3,
      3,
    ]);
    expect(await Promise.all([echo(pool, 'count', undefined, 50), echo(pool, 'count', undefined, 50)])).toEqual([1, 1]);
  });

  it('frees idle workers, and starts others when needed', async () => {
    const pool = new WorkerPool({ source: () => ECHO, idleMs: 5 });
    await echo(pool, 1);
    await expect.poll(() => pool.workerCount, { timeout: 30_000 }).toBe(0);
    expect(await echo(pool, 2)).toBe(2);
  });

  it('lets other events in between small jobs on the main thread', async () => {
    const pool = newPool();
    let done = 0;
    const doneByNextEvent = setImmediate().then(() => done);
    await Promise.all(Array.from({ length: 100 }, () => pool.mainThreadTurn(1).then(() => done++)));
    expect(await doneByNextEvent).toBeLessThan(20);
  });

  it('keeps a process alive for its jobs, and no longer', () => {
    const contents = `
      import { WorkerPool } from './src/jobs/worker-pool.ts';
      const pool = new WorkerPool({ source: () => ${JSON.stringify(ECHO)}, idleMs: 2 ** 30 });
      pool.run({ input: 'first' }).then((a) => pool.run({ input: a + ' second' })).then(console.log);`;
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: new URL('..', import.meta.url).pathname },
      alias: { '@deltawright/columnar': new URL('./no-parquet.ts', import.meta.url).pathname },
      bundle: true,
      write: false,
      platform: 'node',
    });
    const output = execFileSync(process.execPath, { input: outputFiles[0].text, encoding: 'utf8', timeout: 50_000 });
    expect(output).toBe('first second\n');
  });

  it('gives workers neither the SQL parser nor roaring', () => {
    expect(source()).toContain('serveJobs');
    expect(source()).not.toMatch(/sqlparser|roaring/i);
  });
});
