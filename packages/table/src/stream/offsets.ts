import { isDeepStrictEqual } from 'node:util';
import { Claims, type Txn } from '@deltawright/rebase';
import { showValue } from '@deltawright/schema';
import { invalidArgument } from '../check-options.ts';

export interface Position {
  readonly appId: string;
  readonly offset: bigint;
}

interface Progress {
  /** What the table holds, as far as this writer knows. */
  stored: bigint | undefined;
  /** Of the last item taken, committed or not. */
  taken: bigint | undefined;
  lastRows?: unknown;
}

/** How far a writer has come in each of its sources. */
export class Offsets {
  readonly #sources = new Map<string, Progress>();

  get stored(): Map<string, bigint> {
    const known = [...this.#sources].flatMap(([appId, { stored }]) =>
      stored === undefined ? [] : [[appId, stored] as const],
    );
    return new Map(known);
  }

  knows(appId: string): boolean {
    return this.#sources.has(appId);
  }

  /** The stored offset is read once. Whoever moves it after that has replaced this writer. */
  async start(appId: string, read: (appId: string) => Promise<bigint | undefined>): Promise<void> {
    // Refuses a bad appId at its first item, not at the commit.
    Claims.of({ txn: { appId, version: 0 } });
    const stored = await read(appId);
    this.#sources.set(appId, { stored, taken: stored });
  }

  /** Whether the item has been seen before. Rows that share an offset would pass for replays, and so are refused. */
  isReplay({ appId, offset }: Position, rowsOf: () => unknown): boolean {
    const { taken, lastRows } = this.#progress(appId);
    if (taken === undefined || offset > taken) return false;
    if (offset < taken || lastRows === undefined || isDeepStrictEqual(lastRows, rowsOf())) return true;
    throw invalidArgument(
      `Two different items of ${showValue(appId)} have the offset ${offset}. Give each item its own offset, or write ` +
        'all the rows of one offset as one item.',
    );
  }

  take({ appId, offset }: Position, rows: unknown): void {
    const progress = this.#progress(appId);
    progress.taken = offset;
    progress.lastRows = rows;
  }

  claims(offsets: ReadonlyMap<string, bigint>): Txn[] {
    return Array.from(offsets, ([appId, version]) => ({
      appId,
      version,
      expectedVersion: this.#progress(appId).stored ?? null,
    }));
  }

  confirm(offsets: ReadonlyMap<string, bigint>): void {
    for (const [appId, offset] of offsets) this.#progress(appId).stored = offset;
  }

  #progress(appId: string): Progress {
    return this.#sources.get(appId) as Progress;
  }
}

/** Kafka's clients give offsets as digits. */
export function checkedOffset(offset: unknown): bigint {
  const isWhole = Number.isSafeInteger(offset) || (typeof offset === 'string' && /^-?\d{1,19}$/.test(offset));
  const exact = isWhole ? BigInt(offset as number | string) : offset;
  if (typeof exact === 'bigint' && BigInt.asIntN(64, exact) === exact) return exact;
  throw invalidArgument(
    `In writer, offset must return a 64-bit integer, as a safe number, a bigint or digits, not ${showValue(offset)}.`,
  );
}
