import type { RowSource } from '@deltawright/columnar';
import { DeltaError, type InvalidValueError, type SchemaSpec } from '@deltawright/schema';
import type { InputFlags } from './options.ts';

export { type InputFlags, inputOptions } from './options.ts';

export interface InputOptions extends InputFlags {
  /** What the path `-` reads. */
  readonly stdin?: AsyncIterable<Uint8Array>;
  /** Called as `load` reads, with the bytes so far of `totalBytes`. */
  readonly onProgress?: (bytesRead: number) => void;
  /** Told of each choice that a user may want to know of, such as a skipped title line. */
  readonly onNotice?: (message: string) => void;
}

export interface LoadTarget {
  /** The table's columns, as `describe()` gives them. */
  readonly schema: SchemaSpec;
  /** Pass on fields that are not columns, with inferred types, as a merge or `mergeSchema` may use them. */
  readonly extraFields?: boolean;
}

/** Spread these into the options of the write. */
export interface LoadOptions {
  readonly onInvalidRow?: (row: unknown, error: InvalidValueError) => Promise<void>;
}

export interface Input {
  /** After globs are expanded. */
  readonly paths: readonly string[];
  /** Unknown for standard input. */
  readonly totalBytes: number | undefined;
  /** Rows that were read, the rejected ones included. */
  readonly rowsRead: number;
  /** Rows that went to the rejects file. */
  readonly rowsRejected: number;
  /** A schema for `create`, from the start of the input. Everything can still be loaded afterwards. */
  inferSchema(): Promise<SchemaSpec>;
  /** Runs one write on the rows. Its errors about rows are thrown again with their file and line. */
  load<Result>(target: LoadTarget, write: (rows: RowSource, options: LoadOptions) => Promise<Result>): Promise<Result>;
  /** Lets go of standard input and temporary files. Call it however the command ends. */
  close(): Promise<void>;
}

/** Each path is a file, a glob, or `-` for standard input. Every error is a DeltaError. */
export async function openInput(_paths: readonly string[], _options: InputOptions): Promise<Input> {
  throw new DeltaError('DELTA_UNSUPPORTED_FEATURE', 'No file format can be loaded yet.');
}
