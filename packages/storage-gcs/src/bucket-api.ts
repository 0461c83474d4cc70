import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Connection } from './connect.ts';
import { ReplyError } from './diagnose.ts';

export interface Call {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** An object, the bucket's list of objects, or the place for uploads. */
  readonly target: { readonly key: string } | 'objects' | 'uploads';
  readonly query?: Record<string, string | undefined>;
  readonly headers?: Record<string, string>;
  readonly body?: Uint8Array;
  /** Statuses from 300 up that are no failure. */
  readonly expected?: readonly number[];
  readonly signal: AbortSignal;
}

export interface Reply<Body> {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Body;
}

/** One bucket in Cloud Storage's JSON API. Each call is sent exactly once. */
export class BucketApi {
  constructor(
    private readonly connection: Connection,
    private readonly bucket: string,
    private readonly userProject: string | undefined,
  ) {}

  /** The caller must read the body to its end. */
  async open(call: Call): Promise<Reply<Readable>> {
    const { method, body, signal, expected } = call;
    const reply = await this.connection.transport.request<Readable>({
      url: this.#urlOf(call),
      method,
      headers: {
        ...(await this.connection.identify()),
        // A compressed reply's length and ranges would not be those of the object.
        'accept-encoding': 'identity',
        ...(body && { 'content-type': 'application/octet-stream' }),
        ...call.headers,
      },
      body: body && Buffer.from(body.buffer, body.byteOffset, body.length),
      signal,
      responseType: 'stream',
      validateStatus: () => true,
      retry: false,
      maxRedirects: 0,
    });
    const { status, data } = reply;
    const headers = new Headers(reply.headers);
    if (status < 300 || expected?.includes(status)) return { status, headers, body: data };
    throw new ReplyError(status, await text(data), headers.get('x-guploader-uploadid') ?? undefined);
  }

  async send(call: Call): Promise<Reply<string>> {
    const reply = await this.open(call);
    return { ...reply, body: await text(reply.body) };
  }

  #urlOf({ target, query }: Call): string {
    const api = target === 'uploads' ? 'upload/storage/v1' : 'storage/v1';
    const object = typeof target === 'object' ? `/${encodeURIComponent(target.key)}` : '';
    const search = Object.entries({ ...query, userProject: this.userProject }).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
    );
    return `${this.connection.endpoint}/${api}/b/${this.bucket}/o${object}?${search.join('&')}`;
  }
}
