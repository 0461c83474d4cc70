import { inspect } from 'node:util';
import { context, metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { beforeEach, describe, expect, test } from 'vitest';
import { loadApi } from '../../table/src/telemetry/api.ts';
import { DeltaTable, sql, type WriteEvent } from '../src/index.ts';
import { FaultStore } from '../src/testing.ts';

const schema = { id: 'long not null', note: 'string' } as const;
const COMMIT = { method: 'putIfAbsent' } as const;

class Reader extends MetricReader {
  protected async onShutdown() {}
  protected async onForceFlush() {}
}

async function newTable() {
  const storage = new FaultStore();
  const table = await DeltaTable.create('memory://table', { schema, storage });
  await table.append([{ id: 1, note: 'first' }]);
  return { storage, table, rival: await DeltaTable.open('memory://table', { schema, storage }) };
}

// This comes first, as a process that has registered a provider can never be without one again.
test('a process without OpenTelemetry does not load its API', async () => {
  await newTable();
  expect(loadApi()).toBeUndefined();
});

describe('with an SDK', () => {
  const exporter = new InMemorySpanExporter();
  let reader: Reader;
  const spans = (operation: string) =>
    exporter.getFinishedSpans().filter(({ name }) => name === `deltawright ${operation}`);

  async function points(name: string, operation: string) {
    const { resourceMetrics } = await reader.collect();
    const metric = resourceMetrics.scopeMetrics[0].metrics.find(({ descriptor }) => descriptor.name === name);
    const all = (metric?.dataPoints ?? []) as { attributes: Record<string, unknown>; value: any }[];
    return all.filter(({ attributes }) => attributes['deltawright.operation'] === operation);
  }

  const byKind = async (name: string, operation: string) =>
    Object.fromEntries((await points(name, operation)).map((it) => [it.attributes['deltawright.kind'], it.value]));

  beforeEach(async () => {
    for (const api of [context, trace, metrics]) api.disable();
    exporter.reset();
    reader = new Reader();
    context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
    trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
    metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
    await loadApi();
  });

  test("a write's span is a child of the caller's, and holds its lost race", async () => {
    const { storage, table, rival } = await newTable();
    const heard: WriteEvent['type'][] = [];
    const held = storage.pause(COMMIT);
    const parent = trace.getTracer('test').startSpan('request');
    const losing = context.with(trace.setSpan(context.active(), parent), () =>
      table.upsert([{ id: 1, note: 'ours' }], { on: ['id'], onEvent: ({ type }) => heard.push(type) }),
    );
    await held.reached;
    await rival.update({ where: { id: 1n }, set: { note: 'theirs' } });
    expect(await points('deltawright.operation.active', 'upsert')).toMatchObject([{ value: 1 }]);
    held.resume();
    await losing;

    const [span] = spans('upsert');
    expect(span.parentSpanContext?.spanId).toBe(parent.spanContext().spanId);
    expect(span.attributes).toMatchObject({
      'deltawright.table': 'memory://table',
      'deltawright.outcome': 'committed',
      'deltawright.version': 3,
      'deltawright.attempts': 2,
      'deltawright.rows.updated': 1,
    });
    expect(span.events).toMatchObject([
      {
        name: 'deltawright.lost_race',
        attributes: { 'deltawright.version': 2, 'deltawright.winner.operation': 'UPDATE' },
      },
      { name: 'deltawright.rebased', attributes: { 'deltawright.rows.redone': 1 } },
    ]);
    expect(heard).toEqual(expect.arrayContaining(['lost-race', 'committed']));
    expect(await byKind('deltawright.rows', 'upsert')).toEqual({ updated: 1, redone: 1 });
    expect(await points('deltawright.operation.active', 'upsert')).toMatchObject([{ value: 0 }]);
    expect(await points('deltawright.operation.duration', 'upsert')).toMatchObject([{ value: { count: 1 } }]);
  });

  test('writes that share a commit have a span each, and count its files and races once', async () => {
    const { storage, table, rival } = await newTable();
    const held = storage.pause(COMMIT);
    const writes = Promise.all([2, 3, 4].map((id) => table.upsert([{ id }], { on: ['id'] })));
    await held.reached;
    await rival.append([{ id: 9 }]);
    held.resume();
    await writes;

    expect(spans('upsert').map(({ events }) => events[0].name)).toEqual(Array(3).fill('deltawright.lost_race'));
    expect(await byKind('deltawright.rows', 'upsert')).toEqual({ inserted: 3 });
    expect(await byKind('deltawright.files', 'upsert')).toEqual({ added: 1 });
    expect(await points('deltawright.commit.lost_races', 'upsert')).toMatchObject([{ value: 1 }]);
    expect(await points('deltawright.commit.attempts', 'upsert')).toMatchObject([{ value: { count: 1, sum: 2 } }]);
  });

  test('each call has a span of its name, and those inside a transaction have none', async () => {
    const { table } = await newTable();
    await table.setProperties({ 'delta.enableChangeDataFeed': true });
    await table.transaction(async (tx) => tx.append(await tx.toArray()));
    for await (const _ of table.changes({ startVersion: 3 })) break;
    await table.publish([await table.stage([{ id: 2 }])]);
    for (const method of ['optimize', 'purge', 'vacuum', 'checkpoint'] as const) await table[method]();
    expect(exporter.getFinishedSpans().map(({ attributes }) => attributes['deltawright.operation'])).toEqual([
      ...['create', 'append', 'open', 'setProperties', 'transaction', 'changes', 'stage', 'publish'],
      ...['optimize', 'purge', 'vacuum', 'checkpoint'],
    ]);
  });

  test('a read ends when its caller stops, or when it fails', async () => {
    const { table } = await newTable();
    for await (const _ of table.rows()) break;
    await expect(table.toArray({ where: 'nope = 1' })).rejects.toThrow();
    expect(spans('read').map(({ attributes }) => attributes)).toMatchObject([
      { 'deltawright.rows.read': 1 },
      { 'error.type': expect.stringMatching(/^DELTA_/) },
    ]);
  });

  test('no literal, row value, key or message is exported', async () => {
    const { table } = await newTable();
    const options = { idempotencyKey: 'sesame', userMetadata: 'sesame' };
    await table.append([{ id: 2, note: 'sesame' }], options);
    await table.append([{ id: 2, note: 'sesame' }], options);
    await table.update({ where: "note = 'sesame'", set: { note: sql`upper(${'sesame'})` } });
    await table.toArray({ where: { note: 'sesame' } });
    await expect(table.append([{ id: 'sesame' }])).rejects.toThrow('sesame');
    await expect(table.delete({ where: "note = 'sesame' AND AND" })).rejects.toThrow();
    await expect(table.transaction(() => Promise.reject(new Error('sesame')))).rejects.toThrow('sesame');

    expect(spans('append').slice(-2)).toMatchObject([
      { attributes: { 'deltawright.outcome': 'duplicate' } },
      { attributes: { 'error.type': 'DELTA_INVALID_VALUE' }, status: { code: SpanStatusCode.ERROR } },
    ]);
    const exported = exporter.getFinishedSpans().map(({ name, attributes, events, status }) => {
      return { name, attributes, events, status };
    });
    const text = inspect([exported, await reader.collect()], { depth: null, maxArrayLength: null });
    expect(text).toContain('_OTHER');
    expect(text).not.toMatch(/sesame/i);
  });
});
