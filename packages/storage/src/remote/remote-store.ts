import { compareText, type Runtime } from '@deltawright/schema';
import pMap from 'p-map';
import { collectBytes } from '../bytes.ts';
import type { GetOptions, ListOptions, ObjectInfo, ObjectStore, RequestOptions } from '../object-store.ts';
import { checkFolder, checkPath, checkRange, isPath } from '../paths.ts';
import { retryTransient } from '../retries.ts';
import { withDeadline } from './deadline.ts';
import { type Action, remoteError } from './errors.ts';
import { invalidOption, type RemoteOptions } from './options.ts';
import { PART_BYTES, partsOf } from './parts.ts';
import { requireConditionalPut } from './probe.ts';
import type { Download, RemoteService, Upload } from './service.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const UPLOAD_BYTES_PER_TIMEOUT = 2 * 2 ** 20;
const PARTS_IN_FLIGHT = 4;
const KEYS_IN_FLIGHT = 32;

export interface RemoteStoreOptions extends RemoteOptions {
  readonly url: string;
  /** The key of the table's root, with no slash at either end. */
  readonly root: string;
  readonly runtime: Runtime;
}

interface Request extends RequestOptions {
  readonly action: Action;
  readonly path: string;
  readonly uploadBytes?: number;
  /** For one of the many requests behind a call, which would never get through if each failure restarted it. */
  readonly retry?: boolean;
}

/** A table's objects on a service: its paths, time-outs, uploads in parts, paging, errors and the probe. */
export class RemoteStore implements ObjectStore {
  readonly url: string;
  readonly #service: RemoteService;
  readonly #prefix: string;
  readonly #runtime: Runtime;
  readonly #timeoutMs: number;

  constructor(service: RemoteService, options: RemoteStoreOptions) {
    const { url, root, runtime, requestTimeoutMs = DEFAULT_TIMEOUT_MS } = options;
    if (!(requestTimeoutMs > 0 && Number.isFinite(requestTimeoutMs))) {
      throw invalidOption('"requestTimeoutMs" must be a finite number above 0.');
    }
    this.url = url;
    this.#service = service;
    this.#prefix = root && `${root}/`;
    this.#runtime = runtime;
    this.#timeoutMs = requestTimeoutMs;
  }

  async get(path: string, { range, signal }: GetOptions = {}): Promise<Uint8Array> {
    const key = this.#keyOf(path);
    checkRange(range);
    // HTTP has no empty range, and the object must still be shown to exist.
    const asked = range && { start: range.start, end: Math.max(range.end, range.start + 1) };
    return this.#send({ action: 'read', path, signal }, async (deadline, progress) => {
      const download = await this.#service.get(key, asked, deadline);
      if (!download) return new Uint8Array(0);
      const bytes = await readBody(download, progress);
      if (range && !download.partial) return bytes.slice(range.start, range.end);
      return range && range.start === range.end ? new Uint8Array(0) : bytes;
    });
  }

  async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>, { signal }: RequestOptions = {}) {
    const key = this.#keyOf(path);
    const streamed = !(body instanceof Uint8Array);
    const failed = new AbortController();
    const large = streamed || body.length > PART_BYTES;
    const request: Request = { action: 'write', path, signal, retry: large };
    const inFlight: Promise<unknown>[] = [];
    let upload: Upload | undefined;
    try {
      for await (const { index, bytes, last } of partsOf(streamed ? body : [body])) {
        const sending = { ...request, uploadBytes: bytes.length };
        if (index === 0 && last) {
          await this.#send(sending, (deadline) => this.#service.put(key, bytes, deadline));
          return;
        }
        upload ??= await this.#send(request, (deadline) =>
          this.#service.startUpload(key, this.#runtime.uuid(), deadline),
        );
        const { putPart } = upload;
        const either = AbortSignal.any(signal ? [signal, failed.signal] : [failed.signal]);
        const part = this.#send({ ...sending, signal: either }, (deadline) => putPart(index, bytes, deadline));
        // Its failure is thrown when its turn comes to be awaited.
        part.catch(() => {});
        if (inFlight.push(part) === PARTS_IN_FLIGHT) await inFlight.shift();
      }
      await Promise.all(inFlight);
      // Joining the parts takes the server a while.
      if (upload) await this.#send({ ...request, uploadBytes: PART_BYTES }, upload.complete);
    } catch (error) {
      failed.abort();
      await Promise.allSettled(inFlight);
      if (upload) await this.#send({ action: 'write', path }, upload.abort).catch(() => {});
      throw error;
    }
  }

  async putIfAbsent(path: string, body: Uint8Array, options: RequestOptions = {}): Promise<'created' | 'exists'> {
    checkPath(path);
    const { unproven } = this.#service;
    if (unproven !== undefined) {
      const unchecked = {
        url: this.url,
        get: this.get.bind(this),
        putIfAbsent: this.#create.bind(this),
        delete: this.delete.bind(this),
      };
      await requireConditionalPut(unproven, unchecked, this.#runtime, options.signal);
    }
    return this.#create(path, body, options);
  }

  async *list(folder: string, { startAfter = '', signal }: ListOptions = {}): AsyncIterable<ObjectInfo> {
    checkFolder(folder);
    const prefix = this.#prefix + folder;
    const fromStart = compareText(startAfter, folder) <= 0;
    if (!fromStart && !startAfter.startsWith(folder)) return;
    const unsorted: ObjectInfo[] = [];
    let token: string | undefined;
    do {
      const query = { prefix, startAfter: fromStart ? undefined : this.#prefix + startAfter, token };
      const request: Request = { action: 'list', path: folder, signal, retry: token !== undefined };
      const page = await this.#send(request, (deadline) => this.#service.listPage(query, deadline));
      for (const object of page.objects) {
        const path = object.path.slice(this.#prefix.length);
        // Folder markers, which Hadoop and web consoles make, are no objects of the table.
        if (!isPath(path) || compareText(path, startAfter) <= 0) continue;
        if (this.#service.listsInOrder) yield { ...object, path };
        else unsorted.push({ ...object, path });
      }
      token = page.token;
    } while (token !== undefined);
    yield* unsorted.sort((left, right) => compareText(left.path, right.path));
  }

  async delete(paths: readonly string[], { signal }: RequestOptions = {}): Promise<void> {
    const keys = paths.map((path) => this.#keyOf(path));
    const size = this.#service.keysPerDelete;
    const batches = Array.from({ length: Math.ceil(keys.length / size) }, (_, i) =>
      keys.slice(i * size, (i + 1) * size),
    );
    const request: Request = { action: 'delete from', path: '', signal, retry: batches.length > 1 };
    await pMap(batches, (batch) => this.#send(request, (deadline) => this.#service.delete(batch, deadline)), {
      concurrency: Math.ceil(KEYS_IN_FLIGHT / size),
    });
  }

  #create(path: string, body: Uint8Array, { signal }: RequestOptions = {}): Promise<'created' | 'exists'> {
    const request: Request = { action: 'create', path, signal, uploadBytes: body.length };
    return this.#send(request, (deadline) => this.#service.putIfAbsent(this.#keyOf(path), body, deadline));
  }

  #keyOf(path: string): string {
    checkPath(path);
    return this.#prefix + path;
  }

  #send<T>(request: Request, work: (deadline: AbortSignal, progress: () => void) => Promise<T>): Promise<T> {
    const { action, path, signal, uploadBytes = 0, retry } = request;
    const timeoutMs = Math.round(this.#timeoutMs * (1 + uploadBytes / UPLOAD_BYTES_PER_TIMEOUT));
    const attempt = () =>
      withDeadline(timeoutMs, signal, work).catch((error) => {
        throw remoteError(this.#service, error, action, `${this.url}/${path}`);
      });
    return retry ? retryTransient(attempt, this.#runtime, signal) : attempt();
  }
}

async function readBody({ body, length }: Download, progress: () => void): Promise<Uint8Array> {
  if (length === undefined) return collectBytes(reporting(body, progress));
  const bytes = new Uint8Array(length);
  let filled = 0;
  for await (const chunk of reporting(body, progress)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  if (filled < length) throw new Error(`The reply ended after ${filled} of ${length} bytes`);
  return bytes;
}

async function* reporting(body: AsyncIterable<Uint8Array>, progress: () => void): AsyncIterable<Uint8Array> {
  progress();
  for await (const chunk of body) {
    progress();
    yield chunk;
  }
}
