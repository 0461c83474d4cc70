import { AsyncLocalStorage } from 'node:async_hooks';
import { invalidArgument } from './check-options.ts';

/** The caller's functions that a write is waiting on. A write from inside one would queue behind it, for ever. */
export class Callbacks {
  readonly #running = new Set<AsyncLocalStorage<string>>();

  get areRunning(): boolean {
    return this.#running.size > 0;
  }

  /** `refusal` is the message for a write from inside. */
  async run<T>(refusal: string, callback: () => T): Promise<Awaited<T>> {
    const marker = new AsyncLocalStorage<string>();
    this.#running.add(marker);
    try {
      return await marker.run(refusal, callback);
    } finally {
      // While one is enabled, every promise in the process pays for it.
      marker.disable();
      this.#running.delete(marker);
    }
  }

  checkOutside(): void {
    for (const marker of this.#running) {
      const refusal = marker.getStore();
      if (refusal) throw invalidArgument(refusal);
    }
  }
}
