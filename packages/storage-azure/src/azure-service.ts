import { Readable } from 'node:stream';
import type { BlobItem, ContainerClient } from '@azure/storage-blob';
import {
  type ByteRange,
  type Download,
  type ListPage,
  type ListQuery,
  type RemoteService,
  RepeatedRequestError,
  type Upload,
} from '@deltawright/storage';
import { diagnose } from './diagnose.ts';
import { isVendorHost } from './location.ts';

export class AzureService implements RemoteService {
  readonly unproven: string | undefined;
  readonly secrets: RemoteService['secrets'];
  /** An account with a hierarchical namespace sorts `/` first, and only a further request tells which kind it is. */
  readonly listsInOrder = false;
  /** Not every kind of account and credential takes a batch. */
  readonly keysPerDelete = 1;
  readonly diagnose = diagnose;
  readonly #container: ContainerClient;
  readonly #isOneLake: boolean;

  constructor(container: ContainerClient, secrets: RemoteService['secrets']) {
    const { hostname, origin, pathname } = new URL(container.url);
    this.unproven = isVendorHost(hostname) ? undefined : origin + pathname;
    this.secrets = secrets;
    this.#container = container;
    this.#isOneLake = hostname.endsWith('.fabric.microsoft.com');
  }

  async get(key: string, range: ByteRange | undefined, abortSignal: AbortSignal): Promise<Download | undefined> {
    const blob = this.#container.getBlobClient(key);
    try {
      const reply = await blob.download(range?.start, range && range.end - range.start, {
        abortSignal,
        maxRetryRequests: 0,
      });
      const body = reply.readableStreamBody as AsyncIterable<Uint8Array>;
      return { body, length: reply.contentLength, partial: reply.contentRange !== undefined };
    } catch (error) {
      if (diagnose(error).status === 416) return undefined;
      throw error;
    }
  }

  put(key: string, body: Uint8Array, abortSignal: AbortSignal): Promise<unknown> {
    return this.#container.getBlockBlobClient(key).upload(body, body.length, { abortSignal });
  }

  async putIfAbsent(key: string, body: Uint8Array, abortSignal: AbortSignal): Promise<'created' | 'exists'> {
    let tries = 0;
    // The SDK opens the body once for each try, which is the only sign that a caller's client has retried.
    const open = () => {
      tries++;
      return Readable.from([body], { objectMode: false });
    };
    try {
      const options = { abortSignal, conditions: { ifNoneMatch: '*' } };
      await this.#container.getBlockBlobClient(key).upload(open, body.length, options);
      return 'created';
    } catch (error) {
      // Other 409s and 412s, such as a lease's, mean other things.
      const { code } = diagnose(error);
      if (code === 'BlobAlreadyExists' || code === 'ConditionNotMet') return 'exists';
      throw tries > 1 ? new RepeatedRequestError(error as Error) : error;
    }
  }

  async startUpload(key: string, id: string): Promise<Upload> {
    const blob = this.#container.getBlockBlobClient(key);
    const blockIds: string[] = [];
    return {
      putPart(index, body, abortSignal) {
        // A blob's block ids must all be equally long.
        blockIds[index] = btoa(`${id}${String(index).padStart(5, '0')}`);
        return blob.stageBlock(blockIds[index], body, body.length, { abortSignal });
      },
      complete: (abortSignal) => blob.commitBlockList(blockIds, { abortSignal }),
      // Azure has no call for this. It drops uncommitted blocks by itself.
      abort: async () => {},
    };
  }

  async listPage(query: ListQuery, abortSignal: AbortSignal): Promise<ListPage> {
    const { prefix, startAfter, token } = query;
    // Only a first page needs a start: the token carries on from there.
    const startFrom = startAfter === undefined || token !== undefined ? undefined : safeStart(prefix, startAfter);
    const listing = this.#container.listBlobsFlat({ prefix, startFrom, includeMetadata: true, abortSignal });
    const { value: page } = await listing.byPage({ continuationToken: token }).next();
    const items: BlobItem[] = page.segment.blobItems;
    // OneLake has been known to answer any start with nothing, which would hide newer commits.
    if (this.#isOneLake && startFrom !== undefined && items.length === 0) return this.listPage({ prefix }, abortSignal);
    const objects = items
      .filter((item) => !isFolder(item))
      .map(({ name, properties }) => ({
        path: name,
        size: properties.contentLength ?? 0,
        modifiedMs: properties.lastModified.getTime(),
      }));
    return { objects, token: page.continuationToken || undefined };
  }

  async delete([key]: readonly string[], abortSignal: AbortSignal): Promise<void> {
    await this.#container.deleteBlob(key, { abortSignal }).catch((error) => {
      if (diagnose(error).verdict !== 'missing') throw error;
    });
  }
}

/** Cuts `startAfter` before the first character that Azure may sort otherwise than UTF-8 does, so that nothing is skipped. */
function safeStart(prefix: string, startAfter: string): string | undefined {
  return prefix + startAfter.slice(prefix.length).split(/[^0-~]/, 1)[0] || undefined;
}

function isFolder({ properties, metadata }: BlobItem): boolean {
  return (properties as { ResourceType?: string }).ResourceType === 'directory' || metadata?.hdi_isfolder === 'true';
}
