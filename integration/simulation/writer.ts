import type { WriteEvent } from '@deltawright/rebase';
import { withRetries } from '@deltawright/storage';
import { type Connection, createTable, openTable, Table } from '@deltawright/table';
import { type Call, codeOf, type Outcome, show } from './call.ts';
import { definitionOf, perform } from './driver.ts';
import { isFoldable, isWrite, type Request } from './operations.ts';
import { Process, type World } from './process.ts';
import type { Recorder } from './recorder.ts';
import type { Scenario, WriterScript } from './scenario.ts';

const TRIES = 3;
const WORTH_RETRYING = ['DELTA_COMMIT_OUTCOME_UNKNOWN', 'DELTA_STORAGE_FAILED', 'DELTA_EARLIER_WRITE_FAILED'];

export interface Stage extends World {
  readonly store: Recorder;
  readonly calls: Call[];
  /** Counts up, to name calls and turns. */
  nextNumber(): number;
}

/** An application that plays a script. It restarts after a crash, and repeats the writes that are safe to repeat. */
export class Writer {
  readonly #name: string;
  readonly #stage: Stage;
  readonly #scenario: Scenario;
  readonly #script: WriterScript;
  #process: Process;
  #table?: Table;

  constructor(name: string, stage: Stage, scenario: Scenario, script: WriterScript) {
    this.#name = name;
    this.#stage = stage;
    this.#scenario = scenario;
    this.#script = script;
    this.#process = new Process(name, stage, script, scenario);
  }

  async play(): Promise<void> {
    const { clock } = this.#stage;
    for (const { periodMs, periods, pauseMs, requests } of this.#script.turns) {
      await clock.sleep(pauseMs + (periods > 0 ? periods * periodMs - (clock.now() % periodMs) : 0));
      let open = requests;
      for (let tries = 0; tries < TRIES && open.length > 0; tries++) open = await this.#takeTurn(open, tries > 0);
    }
    await this.#table?.close();
  }

  /** Resolves to the requests to make again. */
  async #takeTurn(requests: readonly Request[], isRetry: boolean): Promise<readonly Request[]> {
    if (this.#process.hasCrashed) {
      await this.#table?.close();
      this.#process = new Process(this.#name, this.#stage, this.#script, this.#scenario);
      this.#table = undefined;
    }
    const table = this.#table ?? (await this.#open());
    if (!table) return requests;
    const turn = this.#stage.nextNumber();
    const calls = await Promise.all(
      requests.map((request) =>
        this.#call(request, turn, isRetry, async ({ start, target }, options) => {
          if (request.pinnedBack === undefined) return perform(table, request, options, target);
          const pinned = new Table(await openTable(this.#connection(), { version: start.version }));
          return perform(pinned, request, options, target);
        }),
      ),
    );
    const isWorthRetrying = (call: Call) =>
      call.outcome.is === 'crashed' || WORTH_RETRYING.includes(codeOf(call) ?? '');
    return calls
      .filter((call) => (call.request.idempotencyKey || call.request.txn) && isWorthRetrying(call))
      .map(({ request }) => ({ ...request, abortAfterMs: undefined }));
  }

  async #open(): Promise<Table | undefined> {
    const { store, nextNumber } = this.#stage;
    await this.#call({ operation: { kind: 'open' } }, nextNumber(), false, async () => {
      const opening =
        store.head < 0
          ? createTable(this.#connection(), { ...definitionOf(this.#scenario.table), ifNotExists: true })
          : openTable(this.#connection());
      this.#table = new Table(await opening);
    });
    return this.#table;
  }

  #connection(): Connection {
    const { runtime } = this.#process;
    return { store: withRetries(this.#process, runtime), runtime };
  }

  async #call(
    request: Request,
    turn: number,
    isRetry: boolean,
    run: (call: Pick<Call, 'start' | 'target'>, options: object) => Promise<unknown>,
  ): Promise<Call> {
    const { clock, store, journal, calls, nextNumber } = this.#stage;
    const process = this.#process;
    const { operation, abortAfterMs, pinnedBack, isStreamed: _, ...commitOptions } = request;
    const name = `#${nextNumber()}`;
    const label = isFoldable(operation) ? `turn ${turn}` : name;
    const back = (count = 0) => Math.max(store.head - count, Math.min(store.head, 0));
    const start = { ms: clock.now(), version: back(pinnedBack) };
    const target = back(operation.kind === 'restore' ? operation.versionsBack : 0);
    journal.note(this.#name, () => `${name} (turn ${turn}) calls ${show(request)}`);

    const events: WriteEvent[] = [];
    const onEvent = (event: WriteEvent) => {
      events.push(event);
      if (event.type !== 'progress') journal.note(this.#name, () => `${name} ${show(event)}`);
    };
    const controller = abortAfterMs === undefined ? undefined : new AbortController();
    const abort = () => controller?.abort();
    if (abortAfterMs !== undefined) process.runtime.sleep(abortAfterMs).then(abort, () => {});
    const signal = controller?.signal;
    const options = isWrite(operation) ? { ...commitOptions, userMetadata: label, onEvent, signal } : { signal };

    let outcome = await run({ start, target }, options).then(
      (value): Outcome => ({ is: 'returned', value }),
      (error): Outcome => ({ is: 'failed', error }),
    );
    if (process.hasCrashed) outcome = { is: 'crashed' };
    journal.note(this.#name, () => {
      if (outcome.is === 'failed') return `${name} fails: ${outcome.error?.code} ${outcome.error}`;
      return outcome.is === 'crashed' ? `${name} is lost in the crash` : `${name} returns ${show(outcome.value) ?? ''}`;
    });
    const end = { ms: clock.now(), version: store.head };
    const facts = { wasAborted: signal?.aborted ?? false, metFailure: process.failedMs >= start.ms };
    const call = { name, label, turn, request, isRetry, start, end, target, events, outcome, ...facts };
    calls.push(call);
    return call;
  }
}
