import { type Runtime, systemRuntime } from '@deltawright/schema';
import {
  type ByteRange,
  collectBytes,
  type GetOptions,
  type ListOptions,
  MemoryStore,
  type ObjectInfo,
  type ObjectStore,
  type RequestOptions,
  StorageError,
} from '@deltawright/storage';

/** One call of a store's method. */
export interface StoreRequest {
  readonly method: 'get' | 'put' | 'putIfAbsent' | 'list' | 'delete';
  /** The object, the folder of a list, or the first path of a delete. */
  readonly path: string;
  /** Every path of a delete. */
  readonly paths?: readonly string[];
  readonly range?: ByteRange;
  readonly startAfter?: string;
  /** Bytes written or read so far. */
  bytes: number;
}

/** Which requests are meant. A string path matches any path that contains it, and `{}` matches all. */
export type RequestMatch =
  { readonly method?: StoreRequest['method']; readonly path?: string | RegExp } | ((request: StoreRequest) => boolean);

/** Stands between caller and store. `send` performs the request; the hook's result is the caller's reply. */
export type Hook = (request: StoreRequest, send: () => Promise<unknown>) => Promise<unknown>;

/** How long a fault lasts. */
export interface HookOptions {
  /** How many matching requests to act on. The default is 1; `Infinity` is all. */
  readonly times?: number;
}

/** What a time-out or a reset connection looks like to a store's caller. */
export function transientFault(request: StoreRequest): StorageError {
  const message = `Injected fault in ${request.method} ${request.path}.`;
  return new StorageError('DELTA_STORAGE_FAILED', message, { transient: true });
}

/**
 * Wraps a store, by default a new one in memory, logs its requests, and disturbs those that a hook matches. The oldest
 * matching hook acts.
 */
export class FaultStore implements ObjectStore {
  readonly url: string;
  /** Every request, in call order. Set its length to 0 to start counting afresh. */
  readonly requests: StoreRequest[] = [];
  readonly #inner: ObjectStore;
  readonly #runtime: Runtime;
  #rules: { match: RequestMatch; hook: Hook; timesLeft: number }[] = [];

  constructor(inner: ObjectStore = new MemoryStore(), runtime: Runtime = systemRuntime) {
    this.url = inner.url;
    this.#inner = inner;
    this.#runtime = runtime;
  }

  /** The logged requests that match. */
  matching(match: RequestMatch): StoreRequest[] {
    return this.requests.filter((request) => matches(match, request));
  }

  /** The general hook, on which the others are built. */
  intercept(match: RequestMatch, hook: Hook, { times = 1 }: HookOptions = {}): void {
    this.#rules.push({ match, hook, timesLeft: times });
  }

  /** Removes every hook. */
  heal(): void {
    this.#rules = [];
  }

  /** The request fails, transiently unless `error` is given, and has no effect. */
  fail(match: RequestMatch, options: HookOptions & { readonly error?: Error } = {}): void {
    this.intercept(match, (request) => Promise.reject(options.error ?? transientFault(request)), options);
  }

  /** The request takes effect, but the caller sees a transient failure. */
  dropReply(match: RequestMatch, options?: HookOptions): void {
    const hook: Hook = async (request, send) => {
      await send().catch(() => {});
      throw transientFault(request);
    };
    this.intercept(match, hook, options);
  }

  /** The request waits on the runtime's clock before it is sent. */
  delay(match: RequestMatch, ms: number, options?: HookOptions): void {
    this.intercept(match, (_, send) => this.#runtime.sleep(ms).then(send), options);
  }

  /** Holds the next matching request, or with `at: 'reply'` its reply, from `reached` until `resume()`. */
  pause(match: RequestMatch, { at = 'request' }: { readonly at?: 'request' | 'reply' } = {}) {
    const reached = deferred<StoreRequest>();
    const resumed = deferred<void>();
    this.intercept(match, async (request, send) => {
      const reply = at === 'reply' ? send() : undefined;
      await reply?.catch(() => {});
      reached.resolve(request);
      await resumed.promise;
      return reply ?? send();
    });
    return { reached: reached.promise, resume: () => resumed.resolve() };
  }

  /** The next matching request fails transiently at once, yet takes effect when `land()` is called. */
  landLate(match: RequestMatch) {
    const held = deferred<{ request: StoreRequest; send: () => Promise<unknown> }>();
    this.intercept(match, async (request, send) => {
      held.resolve({ request, send });
      throw transientFault(request);
    });
    return {
      reached: held.promise.then(({ request }) => request),
      land: () => held.promise.then(({ send }) => send()),
    };
  }

  get(path: string, options?: GetOptions): Promise<Uint8Array> {
    const request: StoreRequest = { method: 'get', path, range: options?.range, bytes: 0 };
    return through(this.#admit(request), request, async () => {
      const bytes = await this.#inner.get(path, options);
      request.bytes = bytes.length;
      return bytes;
    });
  }

  async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, options?: RequestOptions): Promise<void> {
    const request: StoreRequest = { method: 'put', path, bytes: 0 };
    const hook = this.#admit(request);
    if (!hook && !(body instanceof Uint8Array)) return this.#inner.put(path, counted(body, request), options);
    // A hook may send the request after its caller has gone, so it needs the whole body.
    const bytes = body instanceof Uint8Array ? body : await collectBytes(body);
    request.bytes = bytes.length;
    return through(hook, request, () => this.#inner.put(path, bytes, options));
  }

  async putIfAbsent(path: string, body: Uint8Array, options?: RequestOptions): Promise<'created' | 'exists'> {
    const request: StoreRequest = { method: 'putIfAbsent', path, bytes: body.length };
    const hook = this.#admit(request);
    // An abort cannot call back a request that is on its way.
    const onItsWay = hook !== undefined && !options?.signal?.aborted;
    return through(hook, request, () => this.#inner.putIfAbsent(path, body, onItsWay ? undefined : options));
  }

  async *list(folder: string, options?: ListOptions): AsyncIterable<ObjectInfo> {
    const request: StoreRequest = { method: 'list', path: folder, startAfter: options?.startAfter, bytes: 0 };
    yield* await through(this.#admit(request), request, async () => {
      const objects: ObjectInfo[] = [];
      for await (const object of this.#inner.list(folder, options)) objects.push(object);
      return objects;
    });
  }

  delete(paths: readonly string[], options?: RequestOptions): Promise<void> {
    const request: StoreRequest = { method: 'delete', path: paths[0] ?? '', paths, bytes: 0 };
    return through(this.#admit(request), request, () => this.#inner.delete(paths, options));
  }

  #admit(request: StoreRequest): Hook | undefined {
    this.requests.push(request);
    const rule = this.#rules.find(({ match, timesLeft }) => timesLeft > 0 && matches(match, request));
    if (rule) rule.timesLeft--;
    return rule?.hook;
  }
}

function through<T>(hook: Hook | undefined, request: StoreRequest, send: () => Promise<T>): Promise<T> {
  return hook ? (hook(request, send) as Promise<T>) : send();
}

function matches(match: RequestMatch, request: StoreRequest): boolean {
  if (typeof match === 'function') return match(request);
  const { method = request.method, path = '' } = match;
  const fits = (candidate: string) => (typeof path === 'string' ? candidate.includes(path) : path.test(candidate));
  return method === request.method && (request.paths?.some(fits) || fits(request.path));
}

async function* counted(body: AsyncIterable<Uint8Array>, request: StoreRequest): AsyncIterable<Uint8Array> {
  for await (const chunk of body) {
    request.bytes += chunk.length;
    yield chunk;
  }
}

function deferred<T>(): { promise: Promise<T>; resolve: (value: T) => void } {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
