import type { Runtime } from '@deltawright/schema';
import pRetry from 'p-retry';
import { canLookUp } from './look-up.ts';
import { isTransient, type ListOptions, type ObjectInfo, type ObjectStore } from './object-store.ts';

const MAX_RETRIES = 10;
const FIRST_PAUSE_MS = 25;
const LONGEST_PAUSE_MS = 5_000;
/** Requests that each run into their time-out use this up long before the count. */
const GIVE_UP_AFTER_MS = 180_000;

/** Repeats a request that is safe to repeat while it fails transiently. Throws its last error. */
export async function retryTransient<T>(request: () => Promise<T>, runtime: Runtime, signal?: AbortSignal): Promise<T> {
  const startMs = runtime.now();
  let failure: unknown;
  // Setting retries up takes as long as reading a small file, so it waits for a failure.
  try {
    return await request();
  } catch (error) {
    if (!isTransient(error)) throw error;
    failure = error;
  }
  return pRetry((attempt) => (attempt === 1 ? Promise.reject(failure) : request()), {
    retries: MAX_RETRIES,
    // The pause is taken below, on the injected clock.
    minTimeout: 0,
    shouldRetry: async ({ error, retriesConsumed }) => {
      if (!isTransient(error) || runtime.now() - startMs > GIVE_UP_AFTER_MS) return false;
      const ceilingMs = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** retriesConsumed);
      await runtime.sleep(Math.round((ceilingMs * (1 + runtime.random())) / 2), signal);
      return true;
    },
  });
}

/**
 * Retries transient failures. A streamed body cannot be sent twice, and only the caller can tell whether a failed
 * `putIfAbsent` took effect, so those two pass through.
 */
export function withRetries(store: ObjectStore, runtime: Runtime): ObjectStore {
  return {
    url: store.url,
    get: (path, options) => retryTransient(() => store.get(path, options), runtime, options?.signal),
    put: (path, body, options) =>
      body instanceof Uint8Array
        ? retryTransient(() => store.put(path, body, options), runtime, options?.signal)
        : store.put(path, body, options),
    putIfAbsent: (path, body, options) => store.putIfAbsent(path, body, options),
    list: (folder, options) => resumingList(store, runtime, folder, options),
    delete: (paths, options) => retryTransient(() => store.delete(paths, options), runtime, options?.signal),
    ...(canLookUp(store) && { lookUp: (path: string) => retryTransient(() => store.lookUp(path), runtime) }),
  };
}

async function* resumingList(
  store: ObjectStore,
  runtime: Runtime,
  folder: string,
  { startAfter, signal, ...rest }: ListOptions = {},
): AsyncIterable<ObjectInfo> {
  for (;;) {
    // A listing that breaks after it made progress starts again here, with all of its retries.
    const { iterator, first } = await retryTransient(
      async () => {
        const iterator = store.list(folder, { ...rest, startAfter, signal })[Symbol.asyncIterator]();
        return { iterator, first: await iterator.next() };
      },
      runtime,
      signal,
    );
    try {
      for (let next = first; !next.done; next = await iterator.next()) {
        startAfter = next.value.path;
        yield next.value;
      }
      return;
    } catch (error) {
      if (!isTransient(error)) throw error;
    } finally {
      await iterator.return?.();
    }
  }
}
