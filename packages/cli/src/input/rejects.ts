import { closeSync, fstatSync, ftruncateSync, openSync, statSync, writeFileSync } from 'node:fs';
import { DeltaError } from '@deltawright/schema';
import type { InputFile } from './files.ts';
import type { Place } from './places.ts';

/** One JSON line for each bad row, written at once: a row that cannot be recorded fails the load before it commits. */
export class RejectsFile {
  readonly #path: string;
  readonly #descriptor: number;

  constructor(path: string, inputs: readonly InputFile[]) {
    this.#path = path;
    const existing = this.#attempt(() => statSync(path, { throwIfNoEntry: false }));
    if (existing?.isFile() && inputs.some(({ stats }) => stats?.ino === existing.ino && stats.dev === existing.dev)) {
      throw new DeltaError('DELTA_INVALID_ARGUMENT', `--rejects would overwrite the input ${path}. Name another file.`);
    }
    this.#descriptor = this.#attempt(() => openSync(path, 'a'));
  }

  /** Waits for the first read, so that a load that is skipped as a duplicate keeps the record of its earlier run. */
  clear(): void {
    this.#attempt(() => fstatSync(this.#descriptor).isFile() && ftruncateSync(this.#descriptor));
  }

  write({ file, unit, number }: Place, error: string, data: unknown): void {
    // A Parquet row arrives in Arrow's raw form, which would misstate its decimals and times.
    const line = JSON.stringify({ file, [unit]: number, error, data: unit === 'line' ? data : undefined }, plainValue);
    this.#attempt(() => writeFileSync(this.#descriptor, `${line}\n`));
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #attempt<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (cause) {
      const problem = `Cannot write the rejects file ${this.#path}: ${(cause as Error).message}.`;
      throw new DeltaError('DELTA_INVALID_ARGUMENT', problem, { cause });
    }
  }
}

function plainValue(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  return value instanceof Map ? [...value] : value;
}
