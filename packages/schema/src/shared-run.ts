import { throwIfAborted, untilAborted } from './errors.ts';

interface Run<Result> {
  readonly result: Promise<Result>;
  readonly controller: AbortController;
  callers: number;
}

/** Runs a job for many callers at once. A caller only ever joins a run that starts after its call. */
export class SharedRun<Result> {
  readonly #job: (signal: AbortSignal) => Promise<Result>;
  #waiting: Run<Result> | undefined;
  #idle: Promise<unknown> = Promise.resolve();

  constructor(job: (signal: AbortSignal) => Promise<Result>) {
    this.#job = job;
  }

  /** An abort releases this caller at once, and stops the run only if nobody else waits for it. */
  async join(signal?: AbortSignal): Promise<Result> {
    throwIfAborted(signal);
    this.#waiting ??= this.#schedule();
    const run = this.#waiting;
    run.callers++;
    if (!signal) return run.result;
    try {
      return await untilAborted(run.result, signal);
    } finally {
      if (signal.aborted && --run.callers === 0) {
        if (this.#waiting === run) this.#waiting = undefined;
        run.controller.abort(signal.reason);
      }
    }
  }

  #schedule(): Run<Result> {
    const controller = new AbortController();
    const result = this.#idle.then(() => {
      throwIfAborted(controller.signal);
      this.#waiting = undefined;
      return this.#job(controller.signal);
    });
    const forget = () => {};
    this.#idle = result.then(forget, forget);
    return { result, controller, callers: 0 };
  }
}
