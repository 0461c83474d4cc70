import type { Condition, Sql } from '@deltawright/expression';
import type { CommitOptions } from '@deltawright/rebase';
import type { InvalidValueError, SchemaSpec, TimestampForm } from '@deltawright/schema';

export interface SourceOptions {
  /** Takes each bad row, which is then left out. Without it, the first bad row fails the write. */
  readonly onInvalidRow?: (row: unknown, error: InvalidValueError) => void | Promise<void>;
}

export interface OverwriteOptions extends SourceOptions {
  /** Replaces only the rows that satisfy it, which every new row must do too. Default: the whole table. */
  readonly where?: Condition;
}

export interface UpsertOptions<Column extends string = string> extends SourceOptions {
  /** The key columns. Null matches null. */
  readonly on: readonly Column[];
  /** Of the rows with one key, the table's included, the one that is highest in these columns wins. */
  readonly latestBy?: readonly Column[];
}

export interface MergeOptions<Column extends string = string> extends SourceOptions {
  /** Key columns, in which null matches null, or a condition over the target `t` and the source `s`. */
  readonly on: readonly Column[] | string | Sql;
  /** Keeps the source row of each key that is highest in these columns, and spares a target row that is higher. */
  readonly latestBy?: readonly Column[];
}

/** By column, or by `column.field` within a struct: a plain value is a literal, a `sql` template an expression. */
export type Assignments<Row = Record<string, unknown>> = { readonly [Name in keyof Row]?: Row[Name] | Sql } & {
  readonly [path: `${string}.${string}`]: unknown;
};

export interface UpdateOptions<Row = Record<string, unknown>> {
  /** `'true'` says "all rows". */
  readonly where: Condition;
  readonly set: Assignments<Row>;
}

export interface DeleteOptions {
  /** `'true'` says "all rows". */
  readonly where: Condition;
}

export interface ReadOptions<Column extends string = string, Timestamps extends TimestampForm = TimestampForm> {
  readonly where?: Condition;
  /** Default: all, in the schema's order. */
  readonly columns?: readonly Column[];
  /** Stops after this many rows. */
  readonly limit?: number;
  /** `'string'` returns timestamps as ISO text, which shows their microseconds. Default: `'date'`. */
  readonly timestamps?: Timestamps;
  readonly signal?: AbortSignal;
}

/** A point in the table's history. Give one of the two. */
export interface TimeTravel {
  readonly version?: number;
  /** The last version committed at or before this time: a Date, or ISO text with a zone. */
  readonly timestamp?: Date | string;
}

export interface HandleOptions {
  /** Compacts small files after writes. Default: the table's `delta.autoOptimize.autoCompact`. */
  readonly autoCompact?: boolean;
  readonly signal?: AbortSignal;
}

export interface OpenOptions<Spec extends SchemaSpec = SchemaSpec> extends HandleOptions, TimeTravel {
  /** Columns that the table must have, with these types. Rows are typed by it. */
  readonly schema?: Spec;
}

export interface CreateOptions<Spec extends SchemaSpec = SchemaSpec>
  extends HandleOptions,
    Pick<CommitOptions, 'timeoutMs' | 'onConflict' | 'userMetadata' | 'onEvent'> {
  readonly schema: Spec;
  readonly partitionBy?: readonly (keyof Spec & string)[];
  readonly properties?: Readonly<Record<string, string | number | boolean>>;
  readonly name?: string;
  readonly description?: string;
  /** Opens the table if there is one, and checks that it has the schema's columns. */
  readonly ifNotExists?: boolean;
  /** Replaces the table if there is one: its rows go, and its history stays. */
  readonly replace?: boolean;
}

export interface PurgeOptions extends CommitOptions {
  /** Only the files that may hold such rows. */
  readonly where?: Condition;
  /** In bytes. Default: the table's `delta.targetFileSize`, else 128 MiB. */
  readonly targetFileSize?: number;
}

export interface OptimizeOptions<Column extends string = string> extends PurgeOptions {
  /** Orders rows so that filters on any of these columns, or struct fields, skip most files. */
  readonly zOrderBy?: readonly (Column | `${Column}.${string}`)[];
}

export interface RestoreOptions extends CommitOptions, TimeTravel {
  /** Also revives files that are past the table's file retention. Safe only while no VACUUM runs. */
  readonly force?: boolean;
}
