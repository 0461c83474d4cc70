import { type Batch, batchByteLength, type Column, columnOf, OMITTED } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { BatchSpool } from '@deltawright/files';
import type { WriteContext } from '@deltawright/rebase';
import { type Field, field, findField, type InvalidValue } from '@deltawright/schema';
import { conformEarlier } from './columns.ts';
import type { BatchSource } from './source.ts';

/** How much of a source is in memory at once, beside its keys. */
const SHARE_BYTES = 128 * 2 ** 20;

/** A source's rows, consumed once and kept for every run. */
export class SpooledSource {
  readonly #origin: BatchSource;
  readonly #spool: BatchSpool;
  /** The snapshot whose types the rows have. */
  readonly #snapshot: Snapshot;
  /** Lower-cased names of the fields that some row has, and of those that some row leaves out. */
  readonly #given = new Set<string>();
  readonly #omitted = new Set<string>();
  readonly #refused = new Set<number>();
  #byteLength = 0;

  private constructor(context: WriteContext, snapshot: Snapshot, origin: BatchSource) {
    this.#origin = origin;
    this.#spool = new BatchSpool({ runtime: context.table.runtime });
    this.#snapshot = snapshot;
  }

  static async load(context: WriteContext, snapshot: Snapshot, origin: BatchSource): Promise<SpooledSource> {
    const source = new SpooledSource(context, snapshot, origin);
    try {
      for await (const batch of origin.read(snapshot, context.options.signal)) await source.#add(batch);
    } catch (error) {
      await source.dispose();
      throw error;
    }
    return source;
  }

  get length(): number {
    return this.#spool.length;
  }

  get rowsPerShare(): number {
    return Math.max(1, Math.floor((SHARE_BYTES * this.length) / Math.max(this.#byteLength, 1)));
  }

  /** The fields that some row has: the table's columns as the snapshot has them, then the extra ones. */
  fields(snapshot: Snapshot): Field[] {
    return Array.from(this.#spool.types)
      .filter(([name]) => this.has(name))
      .map(([name, type]) => ({ ...(findField(snapshot.schema.fields, name) ?? field(name, type)), nullable: true }));
  }

  has(name: string): boolean {
    return this.#given.has(name.toLowerCase());
  }

  isComplete(name: string): boolean {
    return this.has(name) && !this.#omitted.has(name.toLowerCase());
  }

  /** The fields that rows gave values for as columns, and that the table has since lost. */
  lostColumns(snapshot: Snapshot): string[] {
    const isLost = ({ name }: Field) => this.has(name) && !findField(snapshot.schema.fields, name);
    return this.#snapshot.schema.fields.filter(isLost).map(({ name }) => name);
  }

  async take(rows: Uint32Array, fields: readonly Field[]): Promise<Batch> {
    const stored = [...this.#spool.types].map(([name, type]) => field(name, type));
    const names = fields.map(({ name }) => findField(stored, name)?.name ?? name);
    const batch = await this.#spool.take(rows, names);
    const conformed = fields.map(
      ({ name, type }, index) => [name, conformEarlier(columnOf(batch, names[index]), type, name)] as const,
    );
    return { length: rows.length, columns: new Map(conformed) };
  }

  /** The caller's index of a row. */
  indexOf(row: number): number {
    return this.#origin.indexOf(row);
  }

  /** Whether the caller has taken the row back as invalid. It then counts for nothing, however the table changes. */
  isRefused(row: number): boolean {
    return this.#refused.size > 0 && this.#refused.has(row);
  }

  /** Throws, or hands the row to the caller. It is row `at` of the batch. */
  async refuse(row: number, batch: Batch, at: number, fault: InvalidValue): Promise<void> {
    await this.#origin.refuse(row, batch, at, fault);
    this.#refused.add(row);
  }

  dispose(): Promise<void> {
    return this.#spool.dispose();
  }

  async #add(batch: Batch): Promise<void> {
    const given = new Map<string, Column>();
    for (const [name, column] of batch.columns) {
      const isOmitted = (flag: number) => flag === OMITTED;
      if (column.nulls?.includes(OMITTED)) this.#omitted.add(name.toLowerCase());
      if (column.nulls?.every(isOmitted)) continue;
      this.#given.add(name.toLowerCase());
      given.set(name, column);
    }
    const kept = { length: batch.length, columns: given };
    this.#byteLength += batchByteLength(kept);
    await this.#spool.add(kept);
  }
}
