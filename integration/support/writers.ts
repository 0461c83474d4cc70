import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { CommitOptions, TableDescription, WriteEvent, WriteResult } from '../../packages/deltawright/src/index.ts';
import type { TestTable } from './stores.ts';

/** `{ ...table, version }` makes a write start from that version, and so lose to every later one. */
type Place = TestTable & { readonly version?: number };

interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: { readonly code?: string; readonly message: string };
}

/** A child process that runs the built package, and keeps one handle on each table. It never retries a write. */
export class Writer {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  readonly #exited: Promise<void>;
  #calls = 0;

  constructor(env: NodeJS.ProcessEnv = {}) {
    const options = { env: { ...process.env, ...env }, execArgv: [], serialization: 'advanced' as const };
    this.#child = fork(new URL('./writer-process.mjs', import.meta.url), options);
    this.#child.on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    this.#exited = once(this.#child, 'exit').then(([status, signal]) => {
      const error = { code: signal ?? undefined, message: `The writer's process ended with ${signal ?? status}.` };
      for (const [id, settle] of this.#waiting) settle({ id, error });
    });
  }

  create(table: Place, options: object): Promise<TableDescription> {
    return this.#send('create', table, options);
  }

  /** Calls a method of DeltaTable. */
  call<Result = WriteResult>(table: Place, method: string, ...args: unknown[]): Promise<Result> {
    return this.#send('call', table, method, ...args);
  }

  /** One MERGE, which adds each row's `n` to the counter with its `id`, or inserts the row. */
  add(table: Place, rows: readonly object[], options?: CommitOptions): Promise<WriteResult & { events: WriteEvent[] }> {
    return this.#send('add', table, rows, options);
  }

  /** The calls under way reject with the code `SIGKILL`. */
  kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    return this.#exited;
  }

  async #send<Result>(job: string, { url, storage, version }: Place, ...args: unknown[]): Promise<Result> {
    const id = this.#calls++;
    const { result, error } = await new Promise<Reply>((resolve, reject) => {
      this.#waiting.set(id, resolve);
      this.#child.send(
        { id, job, args: [{ url, storage, version }, ...args] },
        (failure) => failure && reject(failure),
      );
    }).finally(() => this.#waiting.delete(id));
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    return result as Result;
  }
}
