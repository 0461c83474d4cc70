import type { ByteRange, Download, ListPage, ListQuery, RemoteService, Upload } from '@deltawright/storage';
import { BucketApi } from './bucket-api.ts';
import type { Connection } from './connect.ts';
import { diagnose, ReplyError } from './diagnose.ts';
import { startResumableUpload } from './resumable-upload.ts';

interface Listing {
  readonly items?: readonly { readonly name: string; readonly size?: string; readonly updated: string }[];
  readonly nextPageToken?: string;
}

export class GcsService implements RemoteService {
  readonly unproven: string | undefined;
  readonly secrets: RemoteService['secrets'];
  readonly listsInOrder = true;
  readonly keysPerDelete = 1;
  readonly diagnose = diagnose;
  readonly #api: BucketApi;

  constructor(connection: Connection, bucket: string, userProject: string | undefined) {
    const { endpoint, isGoogle, secrets } = connection;
    this.unproven = isGoogle ? undefined : `${endpoint}/${bucket}`;
    this.secrets = secrets;
    this.#api = new BucketApi(connection, bucket, userProject);
  }

  async get(key: string, range: ByteRange | undefined, signal: AbortSignal): Promise<Download | undefined> {
    const headers = range && { range: `bytes=${range.start}-${range.end - 1}` };
    try {
      const reply = await this.#api.open({ method: 'GET', target: { key }, query: { alt: 'media' }, headers, signal });
      const length = reply.headers.has('content-encoding') ? null : reply.headers.get('content-length');
      return { body: reply.body, length: length === null ? undefined : Number(length), partial: reply.status === 206 };
    } catch (error) {
      if (diagnose(error).status === 416) return undefined;
      throw error;
    }
  }

  put(key: string, body: Uint8Array, signal: AbortSignal, ifGenerationMatch?: '0'): Promise<unknown> {
    const query = { uploadType: 'media', name: key, ifGenerationMatch };
    return this.#api.send({ method: 'POST', target: 'uploads', query, body, signal });
  }

  async putIfAbsent(key: string, body: Uint8Array, signal: AbortSignal): Promise<'created' | 'exists'> {
    try {
      await this.put(key, body, signal, '0');
      return 'created';
    } catch (error) {
      // An organisation's policy refuses with 412 too, and nobody has then won the version.
      if (error instanceof ReplyError && error.status === 412 && !/violates constraint/i.test(error.message)) {
        return 'exists';
      }
      throw error;
    }
  }

  startUpload(key: string, _id: string, signal: AbortSignal): Promise<Upload> {
    return startResumableUpload(this.#api, key, signal);
  }

  async listPage({ prefix, startAfter, token }: ListQuery, signal: AbortSignal): Promise<ListPage> {
    const fields = 'items(name,size,updated),nextPageToken';
    const query = { prefix, startOffset: startAfter, pageToken: token, maxResults: '1000', fields };
    const { body } = await this.#api.send({ method: 'GET', target: 'objects', query, signal });
    const { items = [], nextPageToken }: Listing = JSON.parse(body);
    return {
      objects: items.map(({ name, size = 0, updated }) => ({
        path: name,
        size: Number(size),
        modifiedMs: Date.parse(updated),
      })),
      token: nextPageToken || undefined,
    };
  }

  async delete([key]: readonly string[], signal: AbortSignal): Promise<void> {
    await this.#api.send({ method: 'DELETE', target: { key }, signal }).catch((error) => {
      if (diagnose(error).verdict !== 'missing') throw error;
    });
  }
}
