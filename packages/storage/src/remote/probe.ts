import { type Runtime, throwIfAborted } from '@deltawright/schema';
import { isTransient, type ObjectStore, StorageError } from '../object-store.ts';
import { retryTransient } from '../retries.ts';
import { withDeadline } from './deadline.ts';

type ProbedStore = Pick<ObjectStore, 'url' | 'get' | 'putIfAbsent' | 'delete'>;

/** By server and bucket: resolves to true once a probe has passed there. A failed one is forgotten. */
const probes = new Map<string, Promise<boolean>>();

/**
 * Some servers accept a conditional put and overwrite all the same, which would lose commits silently. This finds out,
 * once in a process for each server and bucket. It cannot find a server that goes wrong only in a race.
 */
export async function requireConditionalPut(
  server: string,
  store: ProbedStore,
  runtime: Runtime,
  signal: AbortSignal | undefined,
): Promise<void> {
  for (let other = probes.get(server); other; other = probes.get(server)) {
    const running = other;
    // Another caller's failure may be down to its own credentials or signal.
    if (await withDeadline(Number.POSITIVE_INFINITY, signal, () => running)) return;
  }
  const own = probe(store, runtime, signal);
  const forget = () => !probes.delete(server);
  probes.set(
    server,
    own.then(() => true, forget),
  );
  await own;
}

async function probe(store: ProbedStore, runtime: Runtime, signal: AbortSignal | undefined): Promise<void> {
  // The underscore hides it from every engine's reads and VACUUM.
  const path = `_deltawright_probe_${runtime.uuid()}`;
  const retried = <T>(request: () => Promise<T>) => retryTransient(request, runtime, signal);
  const create = (byte: number) => retried(() => store.putIfAbsent(path, Uint8Array.of(byte), { signal }));
  try {
    // "Exists" here is our own first try, whose reply was lost.
    await create(1);
    if ((await create(2)) === 'exists' && (await retried(() => store.get(path, { signal })))[0] === 1) return;
    throw new StorageError(
      'DELTA_STORAGE_UNSAFE',
      `The server of ${store.url} ignores the condition of a put-if-absent, so writers could overwrite each other's commits. ` +
        'Nothing was committed. Upgrade the server, or use one that has conditional writes. Reading is safe.',
    );
  } catch (error) {
    throwIfAborted(signal);
    if (!isTransient(error)) throw error;
    // The commit itself was never sent, so its outcome is not in doubt.
    const message = `Could not check that the server has conditional writes. ${error.message}`;
    throw new StorageError('DELTA_STORAGE_FAILED', message, { cause: error });
  } finally {
    // A writer need not have the right to delete.
    await store.delete([path], { signal }).catch(() => {});
  }
}
