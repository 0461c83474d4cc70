import { type Batch, concatBatches } from '@deltawright/columnar';
import type { Field } from '@deltawright/schema';
import { copyBatch, transferListOf } from '../buffers.ts';
import type { JobRunner } from '../jobs/job-runner.ts';
import type { RowGroup } from './data-file.ts';

const COPY_BYTES_PER_MS = 2 ** 20;
const ENCODE_SETUP_MS = 0.3;
export const ENCODE_BYTES_PER_MS = 300_000;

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

  add(piece: Piece, bytes: number, heldBytes: number): void {
    this.#pieces.push(piece);
    this.rowCount += piece.batch.length;
    this.bytes += bytes;
    this.heldBytes += heldBytes;
  }

  async encode(fields: readonly Field[], runner: JobRunner, withCopy: boolean): Promise<RowGroup> {
    runner.expect(ENCODE_SETUP_MS);
    await runner.turn(this.bytes / COPY_BYTES_PER_MS);
    const rows = this.#pieces.map(({ batch, tags }) => ({ length: batch.length, tags }));
    const batch = concatBatches(this.#pieces.splice(0).map((piece) => piece.batch));
    const copy = withCopy ? copyBatch(batch) : undefined;
    const encoded = await runner.run({
      name: 'encode',
      costMs: ENCODE_SETUP_MS + this.bytes / ENCODE_BYTES_PER_MS,
      input: { fields, batch },
      forWorker() {
        // Joining several pieces has copied them already. A lone one may be the caller's memory.
        const own = rows.length > 1 ? batch : copyBatch(batch);
        return { input: { fields, batch: own }, transfer: transferListOf(own) };
      },
    });
    return { encoded, rows, copy };
  }
}
