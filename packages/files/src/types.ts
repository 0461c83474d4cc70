import type { Batch } from '@deltawright/columnar';
import type { AddFile } from '@deltawright/core';
import type { Expr } from '@deltawright/expression';
import type { KeyIndex } from './keys/key-index.ts';

/** Some rows of one data file. */
export interface FileRows {
  readonly file: AddFile;
  /** Sorted physical positions, taken as given: the vector is not consulted. Absent: every live row. */
  readonly positions?: Uint32Array;
}

/** A row matches if `predicate` is true and its key is in the index, or else if `also` is true. */
export interface RowRead {
  readonly predicate: Expr;
  /** One expression over the target for each of the index's columns, and of that column's type. */
  readonly keys?: { readonly exprs: readonly Expr[]; readonly index: KeyIndex };
  readonly also?: Expr;
}

export interface FileMatch {
  readonly file: AddFile;
  readonly count: number;
  /** Absent if all of the file's live rows match, which was known without reading it. Never absent with keys. */
  readonly positions?: Uint32Array;
  /** With keys, each position's key id, or -1 if only `also` matched it. */
  readonly keyIds?: Int32Array;
}

/** Rows of one file, with the physical position of each. */
export interface FileBatch {
  readonly file: AddFile;
  readonly positions: Uint32Array;
  readonly batch: Batch;
}

export interface WrittenFile {
  readonly file: AddFile;
  readonly rowCount: number;
  /** The tag of each row, by position, if any of them had one; -1 for those that had none. */
  readonly tags?: Int32Array;
}

export interface WriterOptions {
  readonly signal?: AbortSignal;
  /** Default: true. */
  readonly dataChange?: boolean;
  /** Write change files, which take a `CHANGE_TYPE` column, and are committed through `toCdc`. */
  readonly changeData?: boolean;
  /** A file ends with the row group that takes it to this many bytes. Default: the table's, else 128 MB. */
  readonly targetFileSize?: number;
  /** Called as each file's upload completes. */
  readonly onFile?: (written: WrittenFile) => void;
}

/** Writes rows to new data files. After any failure, every `write` and `finish` rejects with that failure. */
export interface RowWriter {
  /**
   * Resolves once there is room for more. Only the schema's columns are written, and those that the batch lacks are
   * null. Under row tracking, so are `ROW_ID` and `ROW_COMMIT_VERSION`, where null asks for a fresh one.
   * Rows keep their order within a partition.
   */
  write(batch: Batch, tags?: Int32Array): Promise<void>;
  /** Resolves once every file is uploaded: by partition as first seen, then in the order of their rows. */
  finish(): Promise<WrittenFile[]>;
  /** Stops, and deletes what was uploaded, even after `finish`. Never rejects. */
  abort(): Promise<void>;
}
