import type { IdentityOptions } from '@deltawright/core';
import type { Sql } from '@deltawright/expression';
import type { CommitOptions } from '@deltawright/rebase';
import type { InvalidValueError, SchemaSpec, TimestampForm } from '@deltawright/schema';

/** Spark SQL text, a `sql` template, or an object of equalities in which null means IS NULL and an array means IN. */
export type Where<Column extends string = string> =
  string | Sql | { readonly [Name in Column | `${Column}.${string}`]?: unknown };

/** For every write that takes rows. */
export interface SourceOptions {
  /** Takes each bad row, which is then left out. Without it, the first bad row fails the write. */
  readonly onInvalidRow?: (row: unknown, error: InvalidValueError) => void | Promise<void>;
}

/** For writes that may add columns. */
export interface SchemaOptions {
  /**
   * Adds the columns that the table lacks, in the same commit. `true` infers their types from the rows. An object gives
   * their types, and with a name such as `'address.zip'` adds a field to a struct.
   */
  readonly mergeSchema?: boolean | SchemaSpec;
}

/** Which rows `overwrite()` replaces. */
export interface OverwriteOptions<Column extends string = string> extends SourceOptions {
  /** Replaces only the rows that satisfy it, which every new row must do too. Default: the whole table. */
  readonly where?: Where<Column>;
}

/** How `upsert()` matches rows. */
export interface UpsertOptions<Column extends string = string> extends SourceOptions {
  /** The key columns. Null matches null. */
  readonly on: readonly Column[];
  /** Of the rows with one key, the table's included, the one that is highest in these columns wins. */
  readonly latestBy?: readonly Column[];
}

/** How `merge()` matches rows. */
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

/** Which rows `update()` changes, and how. */
export interface UpdateOptions<Row = Record<string, unknown>> {
  /** `'true'` says "all rows". */
  readonly where: Where<keyof Row & string>;
  readonly set: Assignments<Row>;
}

/** Which rows `delete()` removes. */
export interface DeleteOptions<Column extends string = string> {
  /** `'true'` says "all rows". */
  readonly where: Where<Column>;
}

/** Which rows and columns a read returns. */
export interface ReadOptions<
  Column extends string = string,
  Timestamps extends TimestampForm = TimestampForm,
  Picked extends Column = Column,
> {
  readonly where?: Where<Column>;
  /** Default: all, in the schema's order. */
  readonly columns?: readonly Picked[];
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

export type TablePropertyValues = Readonly<Record<string, string | number | boolean>>;

export interface CreateOptions<Spec extends SchemaSpec = SchemaSpec>
  extends HandleOptions,
    Pick<CommitOptions, 'timeoutMs' | 'onConflict' | 'userMetadata' | 'onEvent'> {
  readonly schema: Spec;
  readonly partitionBy?: readonly (keyof Spec & string)[];
  /** Liquid clustering, in place of partitions. `optimize()` keeps it. */
  readonly clusterBy?: readonly string[];
  /** CHECK constraints in Spark SQL, by name. */
  readonly constraints?: Readonly<Record<string, string>>;
  /** By column, the Spark SQL that computes it from the row's other columns. */
  readonly generated?: Readonly<Record<string, string>>;
  /** By column, the Spark SQL that gives its value in a new row that leaves it out. */
  readonly defaults?: Readonly<Record<string, string>>;
  /** The `long` columns that number new rows. Values are unique, and may have gaps. */
  readonly identity?: Readonly<Record<string, IdentityOptions>>;
  readonly properties?: TablePropertyValues;
  readonly name?: string;
  readonly description?: string;
  /** Opens the table if there is one, and checks that it has the schema's columns. */
  readonly ifNotExists?: boolean;
  /** Replaces the table if there is one: its rows go, and its history stays. */
  readonly replace?: boolean;
}

/** Which files `purge()` rewrites, and to what size. */
export interface PurgeOptions<Column extends string = string> extends CommitOptions {
  /** Only the files that may hold such rows. */
  readonly where?: Where<Column>;
  /** In bytes. Default: the table's `delta.targetFileSize`, else 128 MiB. */
  readonly targetFileSize?: number;
}

/** Which files `optimize()` rewrites, and in what order it puts their rows. */
export interface OptimizeOptions<Column extends string = string> extends PurgeOptions<Column> {
  /** Orders rows so that filters on any of these columns, or struct fields, skip most files. */
  readonly zOrderBy?: readonly (Column | `${Column}.${string}`)[];
}

/** The version that `restore()` goes back to. */
export interface RestoreOptions extends CommitOptions, TimeTravel {
  /** Also revives files that are past the table's file retention. Safe only while no VACUUM runs. */
  readonly force?: boolean;
}
