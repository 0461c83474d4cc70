import { batchToArrow, batchToRows, type RowSource, sliceBatch } from '@deltawright/columnar';
import type { InputRowOf, RowOf, SchemaSpec, TimestampForm } from '@deltawright/schema';
import type { RecordBatch } from 'apache-arrow';
import { checkOptions, checkWhereIsMeant, type OptionName } from './check-options.ts';
import { MergeBuilder } from './merge/builder.ts';
import { mergeRequest } from './merge/request.ts';
import { upsertRequest } from './merge/upsert.ts';
import { appendRequest } from './operations/append.ts';
import { deleteRequest } from './operations/delete.ts';
import { overwriteRequest } from './operations/overwrite.ts';
import { updateRequest } from './operations/update.ts';
import type {
  DeleteOptions,
  MergeOptions,
  OverwriteOptions,
  ReadOptions,
  SourceOptions,
  UpdateOptions,
  UpsertOptions,
} from './options.ts';
import type { Scan } from './read.ts';
import type { WriteRequest } from './request.ts';

/** Row objects are made this many at a time, so that streaming them holds few. */
const ROWS_AT_ONCE = 4_096;

export type ColumnName<Spec extends SchemaSpec> = keyof Spec & string;

/** Any object, if the handle was opened without a schema. */
export type InputRow<Spec extends SchemaSpec> = string extends keyof Spec ? object : InputRowOf<Spec>;

/** Where the row methods send their work: to the table, or to a transaction. */
export interface Session<Options, Result> {
  /** The options that each write takes beside its own. */
  readonly writeOptions: readonly OptionName[];
  now(): number;
  write(request: WriteRequest, options: Options | undefined, rows?: RowSource): Promise<Result>;
  scan(options: ReadOptions): Promise<Scan>;
}

/** The methods that read and write rows, which a table and a transaction share. */
export class RowApi<Spec extends SchemaSpec, Options, Result> {
  readonly #session: Session<Options, Result>;

  constructor(session: Session<Options, Result>) {
    this.#session = session;
  }

  /** Adds rows. A field that a row leaves out is null. */
  async append(rows: RowSource<InputRow<Spec>>, options?: SourceOptions & Options): Promise<Result> {
    this.#check('append', options, ['onInvalidRow']);
    return this.#session.write(appendRequest(rows, options), options, rows);
  }

  /** Replaces all rows, or those that satisfy `where`, in one commit. */
  async overwrite(rows: RowSource<InputRow<Spec>>, options?: OverwriteOptions & Options): Promise<Result> {
    this.#check('overwrite', options, ['where', 'onInvalidRow']);
    checkWhereIsMeant('overwrite', options);
    return this.#session.write(overwriteRequest(rows, options, this.#session.now()), options, rows);
  }

  /** Updates the rows whose keys are in the table, and inserts the others. A field left out keeps its old value. */
  async upsert(rows: RowSource<InputRow<Spec>>, options: UpsertOptions<ColumnName<Spec>> & Options): Promise<Result> {
    this.#check('upsert', options, ['latestBy', 'onInvalidRow'], ['on']);
    return this.#session.write(upsertRequest(rows, options, this.#session.now()), options, rows);
  }

  /** Starts a MERGE of the source `s` into the table `t`. Add clauses, then call `execute()`. */
  merge(rows: RowSource, options: MergeOptions<ColumnName<Spec>> & Options): MergeBuilder<InputRowOf<Spec>, Result> {
    return new MergeBuilder(async (clauses) => {
      this.#check('merge', options, ['latestBy', 'onInvalidRow'], ['on']);
      const { on, latestBy } = options;
      const spec = { on, latestBy, clauses, needsUniqueKeys: false, nowMs: this.#session.now() };
      return this.#session.write(mergeRequest(rows, spec, options), options, rows);
    });
  }

  async update(options: UpdateOptions<InputRowOf<Spec>> & Options): Promise<Result> {
    this.#check('update', options, [], ['where', 'set']);
    return this.#session.write(updateRequest(options, this.#session.now()), options);
  }

  async delete(options: DeleteOptions & Options): Promise<Result> {
    this.#check('delete', options, [], ['where']);
    return this.#session.write(deleteRequest(options, this.#session.now()), options);
  }

  /** The rows of one version, in no promised order. */
  async toArray<Column extends ColumnName<Spec> = ColumnName<Spec>, Timestamps extends TimestampForm = 'date'>(
    options?: ReadOptions<Column, Timestamps>,
  ): Promise<Pick<RowOf<Spec, Timestamps>, Column>[]> {
    const rows: unknown[] = [];
    for await (const some of this.#rowArrays('toArray', options)) rows.push(...some);
    return rows as Pick<RowOf<Spec, Timestamps>, Column>[];
  }

  /** Streams the rows of one version. */
  async *rows<Column extends ColumnName<Spec> = ColumnName<Spec>, Timestamps extends TimestampForm = 'date'>(
    options?: ReadOptions<Column, Timestamps>,
  ): AsyncGenerator<Pick<RowOf<Spec, Timestamps>, Column>> {
    for await (const some of this.#rowArrays('rows', options)) yield* some as Pick<RowOf<Spec, Timestamps>, Column>[];
  }

  /** Streams the rows of one version as Arrow record batches. */
  async *batches(options?: Omit<ReadOptions<ColumnName<Spec>>, 'timestamps'>): AsyncGenerator<RecordBatch> {
    checkOptions('batches', options, ['where', 'columns', 'limit', 'signal']);
    const { fields, batches } = await this.#session.scan(options ?? {});
    for await (const batch of batches) yield await batchToArrow(batch, fields);
  }

  async *#rowArrays(method: string, options: ReadOptions | undefined): AsyncGenerator<unknown[]> {
    checkOptions(method, options, ['where', 'columns', 'limit', 'timestamps', 'signal']);
    const { batches } = await this.#session.scan(options ?? {});
    for await (const batch of batches) {
      for (let start = 0; start < batch.length; start += ROWS_AT_ONCE) {
        yield batchToRows(sliceBatch(batch, start, Math.min(start + ROWS_AT_ONCE, batch.length)), options);
      }
    }
  }

  #check(method: string, options: unknown, own: readonly OptionName[], required?: readonly OptionName[]): void {
    checkOptions(method, options, [...own, ...this.#session.writeOptions], required);
  }
}
