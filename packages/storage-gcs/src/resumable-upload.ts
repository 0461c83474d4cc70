import { StorageError, type Upload } from '@deltawright/storage';
import type { BucketApi } from './bucket-api.ts';

/** Every chunk but the last must be a multiple of this. */
const CHUNK_UNIT = 256 * 2 ** 10;
const RESUME_INCOMPLETE = 308;
const CANCELLED = 499;

/**
 * A session takes its bytes in order, so each part waits for the one before it. The server ignores bytes that it
 * already has, which makes a part safe to send again.
 */
export async function startResumableUpload(api: BucketApi, key: string, signal: AbortSignal): Promise<Upload> {
  const query = { uploadType: 'resumable', name: key };
  const { headers } = await api.send({ method: 'POST', target: 'uploads', query, signal });
  // Only the id is taken from the session's URL, so that credentials go to no other host.
  const id = new URL(headers.get('location') ?? '').searchParams.get('upload_id') ?? undefined;
  const session = { target: 'uploads', query: { ...query, upload_id: id } } as const;

  const turns = new Turns();
  let stored = 0;
  let tail: Uint8Array = new Uint8Array(0);

  const sendChunk = (body: Uint8Array, total: number | '*', signal: AbortSignal) => {
    const range = body.length === 0 ? '*' : `${stored}-${stored + body.length - 1}`;
    const headers = { 'content-range': `bytes ${range}/${total}` };
    return api.send({ ...session, method: 'PUT', headers, body, expected: [RESUME_INCOMPLETE], signal });
  };

  return {
    async putPart(index, body, signal) {
      await turns.waitFor(index);
      signal.throwIfAborted();
      // An uneven part is the last, and must go with the total.
      if (body.length % CHUNK_UNIT !== 0) tail = body;
      else {
        const { headers } = await sendChunk(body, '*', signal);
        signal.throwIfAborted();
        if (headers.get('range') !== `bytes=0-${stored + body.length - 1}`) throw partlyStored();
        stored += body.length;
      }
      turns.end(index);
    },
    async complete(signal) {
      const total = stored + tail.length;
      const { status, body } = await sendChunk(tail, total, signal);
      if (status === RESUME_INCOMPLETE) throw partlyStored();
      const size = Number(JSON.parse(body).size);
      if (size !== total) {
        throw new StorageError('DELTA_STORAGE_FAILED', `The server stored ${size} bytes of ${key}, not ${total}.`);
      }
    },
    abort: (signal) => api.send({ ...session, method: 'DELETE', expected: [CANCELLED], signal }),
  };
}

/** With no status to go by, this counts as transient. */
function partlyStored(): Error {
  return new Error('The server kept only some of a chunk');
}

/** Lets numbered steps run one after another, whatever order they are tried in. */
class Turns {
  readonly #waiting = new Map<number, () => void>();
  #current = 0;

  /** A later try at one step takes the place of an earlier one, which has been given up. */
  async waitFor(index: number): Promise<void> {
    if (index > this.#current) await new Promise<void>((resolve) => this.#waiting.set(index, resolve));
  }

  end(index: number): void {
    this.#current = index + 1;
    this.#waiting.get(this.#current)?.();
    this.#waiting.delete(this.#current);
  }
}
