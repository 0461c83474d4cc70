import { type Batch, buffersOf, concatColumns, type EncodedRowGroup } from '@deltawright/columnar';
import { copyBatch, transferListOf } from '../buffers.ts';
import { handled } from '../flow.ts';
import type { JobRunner } from '../jobs/job-runner.ts';
import { isRenamed, relabelBatch, type StoredColumn } from '../stored-columns.ts';
import type { RowGroup } from './data-file.ts';
import { columnOrNulls, type FileLayout } from './file-layout.ts';

const COPY_BYTES_PER_MS = 2 ** 20;
const ENCODE_SETUP_MS = 0.3;
export const ENCODE_BYTES_PER_MS = 300_000;
const SHARE_BYTES = 2 * 2 ** 20;

interface Share {
  readonly columns: readonly StoredColumn[];
  readonly bytes: number;
}

export interface Piece {
  readonly batch: Batch;
  readonly tags?: Int32Array;
}

/** The rows of one row group, gathered until there are enough to encode. */
export class PendingGroup {
  readonly #pieces: Piece[] = [];
  rowCount = 0;
  bytes = 0;
  /** The memory that the rows take, which for many tiny pieces is well above `bytes`. */
  heldBytes = 0;
  isFull = false;

  add(piece: Piece, bytes: number, heldBytes: number): void {
    this.#pieces.push(piece);
    this.rowCount += piece.batch.length;
    this.bytes += bytes;
    this.heldBytes += heldBytes;
  }

  async encode({ columns, options }: FileLayout, runner: JobRunner, withCopy: boolean): Promise<RowGroup> {
    const rows = this.#pieces.map(({ batch, tags }) => ({ length: batch.length, tags }));
    const batches = this.#pieces.splice(0).map(({ batch }) => batch);
    // A full group has others to be encoded beside, and sharing it out would only add work.
    const isWhole = withCopy || this.isFull || this.bytes < 2 * SHARE_BYTES;
    const shares = isWhole ? [{ columns, bytes: this.bytes }] : sharesOf(columns, batches);
    let copy: Batch | undefined;
    const encoding: Promise<EncodedRowGroup>[] = [];
    for (const share of shares) {
      runner.expect(ENCODE_SETUP_MS);
      await runner.turn(share.bytes / COPY_BYTES_PER_MS);
      const joined = joinColumns(batches, share.columns, this.rowCount);
      if (withCopy) copy = copyBatch(joined);
      const names = share.columns.map((each) => each.logical.name);
      const fields = share.columns.map((each) => each.physical);
      const batch = share.columns.some(isRenamed) ? relabelBatch(joined, names, fields) : joined;
      const costMs = ENCODE_SETUP_MS + share.bytes / ENCODE_BYTES_PER_MS;
      const forWorker = () => {
        // Joining several pieces has copied them already. A lone one may be the caller's memory.
        const own = rows.length > 1 ? batch : copyBatch(batch);
        return { input: { fields, batch: own, options }, transfer: transferListOf(own) };
      };
      encoding.push(handled(runner.run({ name: 'encode', costMs, input: { fields, batch, options }, forWorker })));
    }
    batches.length = 0;
    return { encoded: await Promise.all(encoding), rows, copy };
  }
}

function joinColumns(batches: readonly Batch[], columns: readonly StoredColumn[], length: number): Batch {
  const join = (stored: StoredColumn) => concatColumns(batches.map((batch) => columnOrNulls(batch, stored)));
  return { length, columns: new Map(columns.map((stored) => [stored.logical.name, join(stored)])) };
}

/** Runs of columns, which several threads can encode at once. They depend on the rows alone, and so do the files. */
function sharesOf(columns: readonly StoredColumn[], batches: readonly Batch[]): Share[] {
  const shares: { columns: StoredColumn[]; bytes: number }[] = [];
  for (const stored of columns) {
    // A share needs a column that is written.
    const isVoid = stored.logical.type.kind === 'void';
    let share = shares.at(-1);
    if (!share || (share.bytes >= SHARE_BYTES && !isVoid)) {
      share = { columns: [], bytes: 0 };
      shares.push(share);
    }
    share.columns.push(stored);
    if (isVoid) continue;
    for (const batch of batches)
      for (const buffer of buffersOf(columnOrNulls(batch, stored))) share.bytes += buffer.byteLength;
  }
  return shares;
}
