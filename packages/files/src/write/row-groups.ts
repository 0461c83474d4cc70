import { type Batch, concatBatches } from '@deltawright/columnar';
import { copyBatch, transferListOf } from '../buffers.ts';
import type { JobRunner } from '../jobs/job-runner.ts';
import { isRenamed, relabelBatch } from '../stored-columns.ts';
import type { RowGroup } from './data-file.ts';
import { type FileLayout, withColumns } from './file-layout.ts';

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

  async encode({ columns, options }: FileLayout, runner: JobRunner, withCopy: boolean): Promise<RowGroup> {
    runner.expect(ENCODE_SETUP_MS);
    await runner.turn(this.bytes / COPY_BYTES_PER_MS);
    const rows = this.#pieces.map(({ batch, tags }) => ({ length: batch.length, tags }));
    const complete = ({ batch }: Piece) => (batch.columns.size < columns.length ? withColumns(batch, columns) : batch);
    const joined = concatBatches(this.#pieces.splice(0).map(complete));
    const copy = withCopy ? copyBatch(joined) : undefined;
    const names = columns.map((each) => each.logical.name);
    const fields = columns.map((each) => each.physical);
    const batch = columns.some(isRenamed) ? relabelBatch(joined, names, fields) : joined;
    const encoded = await runner.run({
      name: 'encode',
      costMs: ENCODE_SETUP_MS + this.bytes / ENCODE_BYTES_PER_MS,
      input: { fields, batch, options },
      forWorker() {
        // Joining several pieces has copied them already. A lone one may be the caller's memory.
        const own = rows.length > 1 ? batch : copyBatch(batch);
        return { input: { fields, batch: own, options }, transfer: transferListOf(own) };
      },
    });
    return { encoded, rows, copy };
  }
}
