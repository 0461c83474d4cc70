import { batchToArrow, type RowSource } from '@deltawright/columnar';
import type { InputRowOf, RowOf, SchemaSpec, TimestampForm } from '@deltawright/schema';
import type { RecordBatch } from 'apache-arrow';
import type { Callbacks } from './callbacks.ts';
import {
  COMMIT_OPTIONS,
  captured,
  checkOptions,
  checkWhereIsMeant,
  IN_TRANSACTION,
  type OptionName,
} from './check-options.ts';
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
import { rowArrays, type Scan } from './read.ts';
import type { WriteRequest } from './request.ts';

const INSIDE_CALLBACK =
  'onInvalidRow cannot write through the handle whose write waits on it. Collect the rows, and write them afterwards.';
const SOURCE_OPTIONS = ['onInvalidRow', 'mergeSchema'] as const;

export type ColumnName<Spec extends SchemaSpec> = keyof Spec & string;

/** Any object, if the handle was opened without a schema. */
export type InputRow<Spec extends SchemaSpec> = string extends keyof Spec ? object : InputRowOf<Spec>;

/** With this option, rows may have fields that the handle's schema lacks. */
type Evolves = { readonly mergeSchema: true | SchemaSpec };

/** Where the row methods send their work: to the table, or to a transaction. */
export interface Session<Options, Result> {
  readonly isTransaction: boolean;
  readonly callbacks: Callbacks;
  now(): number;
  write(request: WriteRequest, options: Options | undefined, operation?: string): Promise<Result>;
  scan(options: ReadOptions): Promise<Scan>;
}

/** The methods that read and write rows, which a table and a transaction share. */
export class RowApi<Spec extends SchemaSpec, Options, Result, Evolving = unknown> {
  readonly #session: Session<Options, Result>;

  constructor(session: Session<Options, Result>) {
    this.#session = session;
  }

  /** Adds rows. A field that a row leaves out takes its column's default, else null. */
  append(rows: RowSource<InputRow<Spec>>, options?: SourceOptions & Options & Evolving): Promise<Result>;
  append(rows: RowSource, options: SourceOptions & Options & Evolving & Evolves): Promise<Result>;
  async append(rows: RowSource, given?: SourceOptions & Options): Promise<Result> {
    const options = this.#accept('append', given, SOURCE_OPTIONS);
    return this.#session.write(appendRequest(rows, options, this.#session.now()), options, 'append');
  }

  /** Replaces all rows, or those that satisfy `where`, in one commit. */
  async overwrite(
    rows: RowSource<InputRow<Spec>>,
    given?: OverwriteOptions<ColumnName<Spec>> & Options,
  ): Promise<Result> {
    const options = this.#accept('overwrite', given, ['where', 'onInvalidRow']);
    checkWhereIsMeant('overwrite', options);
    return this.#session.write(overwriteRequest(rows, options, this.#session.now()), options, 'overwrite');
  }

  /** Updates the rows whose keys are in the table, and inserts the others. A field left out keeps its old value. */
  upsert(
    rows: RowSource<InputRow<Spec>>,
    options: UpsertOptions<ColumnName<Spec>> & Options & Evolving,
  ): Promise<Result>;
  upsert(rows: RowSource, options: UpsertOptions<ColumnName<Spec>> & Options & Evolving & Evolves): Promise<Result>;
  async upsert(rows: RowSource, given: UpsertOptions & Options): Promise<Result> {
    const options = this.#accept('upsert', given, ['latestBy', ...SOURCE_OPTIONS], ['on']);
    return this.#session.write(upsertRequest(rows, options, this.#session.now()), options, 'upsert');
  }

  /** Starts a MERGE of the source `s` into the table `t`. Add clauses, then call `execute()`. */
  merge(
    rows: RowSource,
    given: MergeOptions<ColumnName<Spec>> & Options & Evolving,
  ): MergeBuilder<InputRowOf<Spec>, Result> {
    return new MergeBuilder(async (clauses) => {
      const options = this.#accept('merge', given, ['latestBy', ...SOURCE_OPTIONS], ['on']);
      const { on, latestBy } = options;
      const spec = { on, latestBy, clauses, needsUniqueKeys: false, nowMs: this.#session.now() };
      return this.#session.write(mergeRequest(rows, spec, options), options, 'merge');
    });
  }

  /** Changes the rows that satisfy `where`. In `set`, a plain value is a literal and a `sql` template an expression. */
  async update(given: UpdateOptions<InputRowOf<Spec>> & Options): Promise<Result> {
    const options = this.#accept('update', given, [], ['where', 'set']);
    return this.#session.write(updateRequest(options, this.#session.now()), options, 'update');
  }

  /** Deletes the rows that satisfy `where`. The condition `'true'` means all rows. */
  async delete(given: DeleteOptions<ColumnName<Spec>> & Options): Promise<Result> {
    const options = this.#accept('delete', given, [], ['where']);
    return this.#session.write(deleteRequest(options, this.#session.now()), options, 'delete');
  }

  /** The rows of one version, in no promised order. */
  async toArray<Column extends ColumnName<Spec> = ColumnName<Spec>, Timestamps extends TimestampForm = 'date'>(
    options?: ReadOptions<ColumnName<Spec>, Timestamps, Column>,
  ): Promise<Pick<RowOf<Spec, Timestamps>, Column>[]> {
    const rows: unknown[] = [];
    for await (const some of this.#rowArrays('toArray', options)) rows.push(...some);
    return rows as Pick<RowOf<Spec, Timestamps>, Column>[];
  }

  /** Streams the rows of one version. */
  async *rows<Column extends ColumnName<Spec> = ColumnName<Spec>, Timestamps extends TimestampForm = 'date'>(
    options?: ReadOptions<ColumnName<Spec>, Timestamps, Column>,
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
    yield* rowArrays((await this.#session.scan(options ?? {})).batches, options);
  }

  /** Checks a write's options, and returns a copy that is safe to keep. */
  #accept<Given extends object | undefined>(
    method: string,
    given: Given,
    own: readonly OptionName[],
    required?: readonly OptionName[],
  ): Given {
    const session = this.#session;
    if (session.isTransaction)
      checkOptions(
        IN_TRANSACTION + method,
        given,
        own.filter((name) => name !== 'mergeSchema'),
        required,
      );
    else checkOptions(method, given, [...own, ...COMMIT_OPTIONS], required);
    const options = captured(given);
    const takeBadRow = (given as SourceOptions | undefined)?.onInvalidRow;
    if (!takeBadRow) return options;
    const onInvalidRow: typeof takeBadRow = (row, error) =>
      session.callbacks.run(INSIDE_CALLBACK, () => takeBadRow(row, error));
    return { ...options, onInvalidRow };
  }
}
