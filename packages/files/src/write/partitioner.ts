import { batchByteLength, type Column, columnOf, concatColumns, takeColumn, valueReader } from '@deltawright/columnar';
import { type AddFile, formatPartitionValues, type Snapshot } from '@deltawright/core';
import { groupRows } from '../group-rows.ts';
import type { JobRunner } from '../jobs/job-runner.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { columnOrNulls, type FileLayout, withColumns } from './file-layout.ts';
import type { Piece } from './row-groups.ts';
import { joinTags, takeTags } from './tags.ts';

/** A piece costs as much to make as several hundred rows, so batches are gathered until their pieces are this long. */
const PIECE_ROWS = 1024;
const MAX_GATHERED_BYTES = 48 * 2 ** 20;
const MAX_GATHERED_ROWS = 2 ** 19;

const MS_PER_VALUE = 0.00003;
const MS_PER_PIECE = 0.005;
const TURN_MS = 4;

/** Rows of one partition, in order, without the partition columns. */
export interface PartitionPiece extends Piece {
  readonly values: AddFile['partitionValues'];
}

/** Splits rows by partition, in the order first seen. Pieces of different partitions share no memory. */
export class Partitioner {
  readonly #snapshot: Snapshot;
  readonly #layout: FileLayout;
  readonly #runner: JobRunner;
  readonly #gathered: Piece[] = [];
  #rowCount = 0;
  #bytes = 0;
  #wantedRows = 0;

  constructor(snapshot: Snapshot, layout: FileLayout, runner: JobRunner) {
    this.#layout = layout;
    this.#snapshot = snapshot;
    this.#runner = runner;
  }

  /** May keep the rows back, for a later call or `drain`. */
  async split({ batch, tags }: Piece): Promise<PartitionPiece[]> {
    if (this.#snapshot.partitionFields.length === 0) return [{ values: {}, batch, tags }];
    this.#gathered.push({ batch, tags });
    this.#rowCount += batch.length;
    this.#bytes += batchByteLength(batch);
    return this.#rowCount < this.#wantedRows && this.#bytes < MAX_GATHERED_BYTES ? [] : this.drain();
  }

  async drain(): Promise<PartitionPiece[]> {
    const gathered = this.#gathered.splice(0);
    const length = this.#rowCount;
    this.#rowCount = 0;
    this.#bytes = 0;
    if (length === 0) return [];
    const { partitionFields } = this.#snapshot;
    const { columns } = this.#layout;
    const join = (name: string) => concatColumns(gathered.map(({ batch }) => columnOf(batch, name)));

    await this.#runner.turn(length * partitionFields.length * MS_PER_VALUE);
    const keys = partitionFields.map(({ name }) => join(name));
    const { index, ids } = KeyIndex.build(keys, { nullSafe: keys.map(() => true), exact: true });
    this.#wantedRows = Math.min(index.size * PIECE_ROWS, MAX_GATHERED_ROWS);
    const readers = index.keys.map(valueReader);
    const valuesOf = (id: number) => {
      const values = readers.map((read) => read(id));
      return formatPartitionValues(this.#snapshot, values);
    };
    if (index.size === 1) {
      const values = valuesOf(0);
      return gathered.map(({ batch, tags }) => ({ values, batch: withColumns(batch, columns), tags }));
    }

    const tags = joinTags(gathered.map(({ batch, tags }) => ({ length: batch.length, tags })));
    const { order, starts } = groupRows(ids, index.size);
    const pieces = Array.from({ length: index.size }, (_, id) => {
      const rows = order.subarray(starts[id], starts[id + 1]);
      const batch = { length: rows.length, columns: new Map<string, Column>() };
      return { values: valuesOf(id), rows, batch, tags: tags && takeTags(tags, rows) };
    });
    // A column at a time, so that it stays in the processor's cache while every partition picks from it.
    let spentMs = 0;
    for (const stored of columns) {
      const column = concatColumns(gathered.map(({ batch }) => columnOrNulls(batch, stored)));
      for (const { batch, rows } of pieces) {
        batch.columns.set(stored.logical.name, takeColumn(column, rows));
        spentMs += MS_PER_PIECE + rows.length * MS_PER_VALUE;
        if (spentMs < TURN_MS) continue;
        await this.#runner.turn(spentMs);
        spentMs = 0;
      }
    }
    return pieces;
  }
}
