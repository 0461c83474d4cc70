import { setMaxListeners } from 'node:events';

/** Bounds the total weight of the work under way. Waiters are served in order. */
export class Limiter {
  readonly #capacity: number;
  readonly #waiting: { weight: number; admit(): void }[] = [];
  #used = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Resolves to the function that gives the weight back. Work heavier than the whole capacity runs alone. */
  acquire(weight = 1): Promise<() => void> {
    return new Promise((resolve) => {
      const release = () => {
        this.#used -= weight;
        this.#admit();
      };
      this.#waiting.push({ weight, admit: () => resolve(release) });
      this.#admit();
    });
  }

  #admit(): void {
    while (this.#waiting.length > 0 && (this.#used === 0 || this.#used + this.#waiting[0].weight <= this.#capacity)) {
      this.#used += this.#waiting[0].weight;
      this.#waiting.shift()?.admit();
    }
  }
}

/** Maps items in order, starting ahead of the consumer for as long as the weight of the results not taken allows. */
export async function* mapAhead<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  start: (item: Item) => Promise<Result>,
  capacity: number,
  weightOf: (item: Item) => number = () => 1,
): AsyncGenerator<Result> {
  const started: { weight: number; result: Promise<Result> }[] = [];
  let used = 0;
  for await (const item of items) {
    const weight = weightOf(item);
    while (started.length > 0 && used + weight > capacity) {
      const [oldest] = started.splice(0, 1);
      yield await oldest.result;
      used -= oldest.weight;
    }
    started.push({ weight, result: handled(start(item)) });
    used += weight;
  }
  while (started.length > 0) yield await started.splice(0, 1)[0].result;
}

/** For a promise that is awaited later, or not at all after another failure. */
export function handled<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

/** An operation's own signal, which follows the caller's until `detach`, and takes any number of listeners. */
export function followSignal(outer: AbortSignal | undefined) {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const follow = () => controller.abort(outer?.reason);
  if (outer?.aborted) follow();
  else outer?.addEventListener('abort', follow, { once: true });
  return {
    signal: controller.signal,
    abort: () => controller.abort(),
    detach: () => outer?.removeEventListener('abort', follow),
  };
}
