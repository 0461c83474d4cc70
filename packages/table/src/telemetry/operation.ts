import type { WriteEvent, WriteResult } from '@deltawright/rebase';
import { DeltaError } from '@deltawright/schema';
import type { Attributes, Span } from '@opentelemetry/api';
import type { Connection } from '../handle.ts';
import type { Api } from './api.ts';
import { type Instruments, instrumentsOf, SCOPE } from './instruments.ts';

/** Writes that share a commit are told of it by the same event objects. Its metrics must count once. */
const counted = new WeakSet<WriteEvent>();

function isFirstToCount(event: WriteEvent): boolean {
  return !counted.has(event) && Boolean(counted.add(event));
}

/** The span and metrics of one call. Only names, codes and counts go in: an error's message may quote a row. */
export class Operation {
  readonly #api: Api;
  readonly #span: Span;
  readonly #instruments: Instruments;
  readonly #labels: Attributes;
  readonly #elapsedMs: () => number;
  #commit?: WriteEvent;
  #outcome: Attributes = {};

  constructor(api: Api, name: string, { store, runtime }: Connection) {
    const startMs = runtime.now();
    this.#api = api;
    this.#elapsedMs = () => Math.max(0, runtime.now() - startMs);
    this.#labels = { 'deltawright.operation': name, 'deltawright.table': store.url };
    this.#span = api.trace.getTracer(SCOPE).startSpan(`${SCOPE} ${name}`, { attributes: this.#labels });
    this.#instruments = instrumentsOf(api.metrics.getMeterProvider());
    this.#instruments.active.add(1, this.#labels);
  }

  /** Runs `work` with this span as the active one, and ends it. */
  async run<T>(work: () => Promise<T>): Promise<T> {
    const { context, trace } = this.#api;
    try {
      return await context.with(trace.setSpan(context.active(), this.#span), work);
    } catch (error) {
      this.fail(error);
      throw error;
    } finally {
      this.end();
    }
  }

  hear(event: WriteEvent): void {
    switch (event.type) {
      case 'committed':
        this.#commit = event;
        break;
      case 'lost-race':
        this.#span.addEvent('deltawright.lost_race', {
          'deltawright.version': event.version,
          'deltawright.attempt': event.attempt,
          ...(event.operation && { 'deltawright.winner.operation': event.operation }),
        });
        if (isFirstToCount(event)) this.#instruments.lostRaces.add(1, this.#labels);
        break;
      case 'rebased':
        this.#span.addEvent('deltawright.rebased', {
          'deltawright.version': event.version,
          'deltawright.rows.relocated': event.rowsRelocated,
          'deltawright.rows.redone': event.rowsRedone,
        });
        break;
      case 'run-again':
        this.#span.addEvent('deltawright.run_again', { 'deltawright.version': event.version });
    }
  }

  wrote(result: WriteResult): void {
    const outcome = { 'deltawright.outcome': result.skipped ?? 'committed' };
    this.#outcome = outcome;
    this.#span.setAttributes({ 'deltawright.version': result.version, 'deltawright.attempts': result.attempts });
    this.count('rows', { inserted: result.rowsInserted, updated: result.rowsUpdated, deleted: result.rowsDeleted });
    const countsCommit = result.committed && this.#commit !== undefined && isFirstToCount(this.#commit);
    this.count('rows', { redone: result.rowsRedone }, countsCommit);
    this.count('files', { added: result.filesAdded, removed: result.filesRemoved }, countsCommit);
    if (countsCommit) this.#instruments.attempts.record(result.attempts, this.#labels);
  }

  count(what: 'rows' | 'files', amounts: Record<string, number>, inMetrics = true): void {
    for (const [kind, amount] of Object.entries(amounts)) {
      this.#span.setAttribute(`deltawright.${what}.${kind}`, amount);
      if (inMetrics && amount > 0) this.#instruments[what].add(amount, { ...this.#labels, 'deltawright.kind': kind });
    }
  }

  fail(error: unknown): void {
    this.#outcome = { 'error.type': error instanceof DeltaError ? error.code : '_OTHER' };
    this.#span.setStatus({ code: this.#api.SpanStatusCode.ERROR });
  }

  end(): void {
    this.#instruments.active.add(-1, this.#labels);
    this.#instruments.duration.record(this.#elapsedMs() / 1_000, { ...this.#labels, ...this.#outcome });
    this.#span.setAttributes(this.#outcome).end();
  }
}
