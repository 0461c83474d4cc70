import { joinBytes, throwIfAborted } from '@deltawright/schema';
import type { LocalPutOptions, ObjectStore } from '@deltawright/storage';
import { handled } from '../flow.ts';

/** Up to this size a file is one put. A stream is taken to hold about as much, in the store's own buffers. */
export const STREAM_BYTES = 16 * 2 ** 20;

/** One object on its way to the store: held in memory while it is small, and streamed from then on. */
export class Upload {
  readonly #store: ObjectStore;
  readonly #path: string;
  readonly #signal: AbortSignal;
  readonly #onStart: (put: Promise<void>) => void;
  readonly #parts: Uint8Array[] = [];
  #size = 0;
  #isEnded = false;
  #stream?: Promise<void>;
  #wakeStream?: () => void;
  #onDrained?: () => void;

  /** `onStart` is handed the put as it begins. */
  constructor(store: ObjectStore, path: string, signal: AbortSignal, onStart: (put: Promise<void>) => void) {
    this.#store = store;
    this.#path = path;
    this.#signal = signal;
    this.#onStart = onStart;
  }

  get size(): number {
    return this.#size;
  }

  /** Once streaming, resolves when the store has taken the parts. Await each call before the next. */
  async write(parts: readonly Uint8Array[]): Promise<void> {
    this.#parts.push(...parts);
    for (const part of parts) this.#size += part.length;
    if (this.#size <= STREAM_BYTES) return;
    const drained = new Promise<void>((resolve) => {
      this.#onDrained = resolve;
    });
    this.#stream ??= this.#put(this.#body());
    this.#wakeStream?.();
    await Promise.race([this.#stream, drained]);
  }

  /** Resolves when the object is stored, to its bytes if it was not streamed. */
  async end(last: Uint8Array): Promise<Uint8Array | undefined> {
    this.#parts.push(last);
    this.#isEnded = true;
    this.#wakeStream?.();
    if (this.#stream) return this.#stream.then(() => undefined);
    const bytes = joinBytes(this.#parts.splice(0));
    await this.#put(bytes);
    return bytes;
  }

  #put(body: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    throwIfAborted(this.#signal);
    const options: LocalPutOptions = { signal: this.#signal, isUnannounced: true };
    const put = handled(this.#store.put(this.#path, body, options));
    this.#onStart(put);
    return put;
  }

  async *#body(): AsyncGenerator<Uint8Array> {
    const wake = () => this.#wakeStream?.();
    this.#signal.addEventListener('abort', wake);
    try {
      for (;;) {
        throwIfAborted(this.#signal);
        const part = this.#parts.shift();
        if (part) yield part;
        else if (this.#isEnded) return;
        else {
          this.#onDrained?.();
          await new Promise<void>((resolve) => {
            this.#wakeStream = resolve;
          });
        }
      }
    } finally {
      this.#signal.removeEventListener('abort', wake);
    }
  }
}
