import type { RowRead } from '@deltawright/files';
import type { WriteRows } from '../write-context.ts';
import type { Hits } from './hits.ts';

/** A share of an operation's work: some keys with all of their rows, and rows that are units of their own. */
export interface RowWork {
  /** `apply` sets the effect of each. */
  readonly hits: readonly Hits[];
  /** Key ids, ascending, whether or not they have hits. */
  readonly keys: Uint32Array;
  /** True for exactly one share, which also does whatever belongs to no unit. */
  readonly isFirst: boolean;
}

/** An operation that changes the rows that it reads. It is bound to one schema, and deterministic. */
export interface RowOperation {
  readonly read: RowRead;
  /** Rows that agree on these columns, and both satisfy the read, get the same result. */
  readonly inputColumns: readonly string[];
  /** False if a row's result depends on rows outside its unit. */
  readonly isSeparable: boolean;
  /**
   * True if each key writes at most one row, which is the same whether it is inserted or replaces a row with that key,
   * and replaces every such row. The rows can then be written while the table is still being searched.
   */
  readonly replacesByKey?: boolean;
  /** The most keys that one share may hold. Default: all. */
  readonly keysPerShare?: number;
  /**
   * Writes the new form of each updated row, tagged with its unit, and each inserted row, tagged by `insertTag`.
   * Absent if the operation deletes every row that it reads.
   */
  apply?(work: RowWork, write: WriteRows): Promise<void>;
}
