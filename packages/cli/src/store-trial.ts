import { existsSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { systemRuntime } from '@deltawright/schema';
import { type ObjectStore, retryTransient, StorageError } from '@deltawright/storage';

/** What a check that passed has to say. One that fails throws. */
export type Finding = string | { readonly warning: string };

const RACERS = 8;
const ROUNDS = 10;
/** Large enough that the racers' uploads overlap. */
const BODY_BYTES = 16 * 1024;
const MAX_CLOCK_SKEW_MS = 60_000;
const CLEAN_UP_MS = 5_000;

/** Tries what a writer needs of a store, in a folder of its own. Every engine ignores a name that starts with `_`. */
export class StoreTrial {
  readonly #store: ObjectStore;
  readonly #options: { readonly signal: AbortSignal };
  readonly #folder = `_deltawright_doctor_${systemRuntime.uuid()}/`;
  readonly #sample = `${this.#folder}sample`;
  readonly #written = new Set<string>();
  readonly #foldersToMake: readonly string[];
  #writeTime = { startMs: 0, endMs: 0 };

  constructor(store: ObjectStore, signal: AbortSignal) {
    this.#store = store;
    this.#options = { signal };
    this.#foldersToMake = store.url.startsWith('file:') ? missingFolders(fileURLToPath(store.url)) : [];
  }

  async list(): Promise<Finding> {
    for await (const _ of this.#store.list('_delta_log/', this.#options)) break;
    return 'The store answers, and allows listing.';
  }

  async write(): Promise<Finding> {
    const startMs = systemRuntime.now();
    this.#written.add(this.#sample);
    await this.#store.put(this.#sample, bodyOf(0), this.#options);
    this.#writeTime = { startMs, endMs: systemRuntime.now() };
    return 'A file was written.';
  }

  async read(): Promise<Finding> {
    if (bodyOf(0).equals(await this.#store.get(this.#sample, this.#options))) return 'It was read back unchanged.';
    throw unsafe('A file came back with other bytes than were written. Check any proxy or cache before the store.');
  }

  async compareClocks(): Promise<Finding> {
    const { startMs, endMs } = this.#writeTime;
    for await (const { modifiedMs } of this.#store.list(this.#folder, this.#options)) {
      const skewMs = Math.max(startMs - modifiedMs, modifiedMs - endMs);
      if (skewMs <= MAX_CLOCK_SKEW_MS) return "This machine's clock is within a minute of the store's.";
      return { warning: `This machine's clock is ${Math.round(skewMs / 1000)} s from the store's. Set both by NTP.` };
    }
    throw unsafe(
      'A listing missed a file that was just written, so writers could miss commits. Use a store with consistent listings.',
    );
  }

  /** Some stores honour the condition one request at a time, and go wrong only when requests overlap. */
  async race(): Promise<Finding> {
    for (let round = 0; round < ROUNDS; round++) await this.#raceFor(`${this.#folder}race-${round}`);
    return `${RACERS} writers raced for one name ${ROUNDS} times, and one won each time.`;
  }

  async delete(): Promise<Finding> {
    const paths = [...this.#written];
    try {
      await this.#store.delete(paths, this.#options);
    } catch (error) {
      if (!(error instanceof StorageError && error.code === 'DELTA_STORAGE_DENIED')) throw error;
      this.#written.clear();
      return {
        warning: `${error.message} Writes work without it, but vacuum does not. Remove ${this.#folder} by hand.`,
      };
    }
    this.#written.clear();
    return 'The test files were deleted.';
  }

  /** Removes what a failed or interrupted trial left, as far as the store allows. */
  async cleanUp(): Promise<void> {
    const signal = AbortSignal.timeout(CLEAN_UP_MS);
    if (this.#written.size > 0) await this.#store.delete([...this.#written], { signal }).catch(() => {});
    for (const folder of this.#foldersToMake) await rmdir(folder).catch(() => {});
  }

  async #raceFor(path: string): Promise<void> {
    this.#written.add(path);
    const { signal } = this.#options;
    const racers = Array.from({ length: RACERS }, async (_, racer) => {
      const body = bodyOf(racer);
      let tries = 0;
      const create = () => {
        tries++;
        return this.#store.putIfAbsent(path, body, this.#options);
      };
      return { body, won: (await retryTransient(create, systemRuntime, signal)) === 'created', tries };
    });
    // No put may still be on its way when the clean-up starts.
    await Promise.allSettled(racers);
    const results = await Promise.all(racers);
    const winners = results.filter(({ won }) => won);
    // A winner whose reply was lost is told on its next try that the file exists.
    const candidates = winners.length > 0 ? winners : results.filter(({ tries }) => tries > 1);
    const stored = await this.#store.get(path, this.#options);
    if (winners.length <= 1 && candidates.some(({ body }) => body.equals(stored))) return;
    const problem =
      winners.length > 1
        ? `${winners.length} of ${RACERS} racing writers were told that they had created one file`
        : "After a race, the file did not hold the winner's bytes";
    throw unsafe(
      `${problem}, so writers could overwrite each other's commits. Upgrade the server, or use one with atomic conditional writes. Reading is safe.`,
    );
  }
}

function bodyOf(racer: number): Buffer {
  return Buffer.alloc(BODY_BYTES, racer + 1);
}

function unsafe(message: string): StorageError {
  return new StorageError('DELTA_STORAGE_UNSAFE', message);
}

/** The folder and those above it that do not exist yet, innermost first. */
function missingFolders(folder: string): string[] {
  return existsSync(folder) || folder === dirname(folder) ? [] : [folder, ...missingFolders(dirname(folder))];
}
