import { type Column, columnFromValues } from '@deltawright/columnar';
import { type AddFile, fileBounds, partitionValuesOf, type Snapshot } from '@deltawright/core';
import {
  and,
  columnsUsed,
  type Expr,
  FALSE,
  filterRows,
  isLiteralTrue,
  mightMatch,
  mustMatch,
  TRUE,
} from '@deltawright/expression';
import { type BoundsLookup, exactBounds, hasCode, UNKNOWN_BOUNDS } from '@deltawright/schema';
import type { PartitionValues } from '../jobs/select-rows.ts';
import { keyRangeTest } from '../keys/key-ranges.ts';
import type { FileRows, RowRead } from '../types.ts';

export const EVERY_ROW: RowRead = { predicate: TRUE };
const NO_PARTITION: PartitionValues = new Map();

/**
 * Narrows one read to what is left to test in a file or a row group: undefined if no row can match, `EVERY_ROW` if
 * all do. Where no key can occur, what is left has no keys.
 */
export class Pruner {
  readonly #snapshot: Snapshot;
  readonly #read: RowRead;
  readonly #mayHoldKey?: (bounds: BoundsLookup) => boolean;
  /** The terms that read only partition columns. Bounds cannot decide all of them, as in `year(day) = 2020`. */
  readonly #partitionTerms: ReadonlySet<Expr>;

  constructor(snapshot: Snapshot, read: RowRead) {
    this.#snapshot = snapshot;
    this.#read = read;
    this.#mayHoldKey = read.keys && keyRangeTest(read.keys.exprs, read.keys.index);
    const isPartition = (name: string) => snapshot.partitionFields.some((field) => field.name === name);
    const terms = [read.predicate, read.also ?? FALSE].flatMap(termsOf).filter((term) => term.kind !== 'literal');
    this.#partitionTerms = new Set(terms.filter((term) => columnsUsed(term, 't').every(isPartition)));
  }

  forFile({ file, positions }: FileRows): RowRead | undefined {
    if (positions?.length === 0) return undefined;
    // Statistics may leave out deleted rows, and given positions may name some.
    const bounds =
      positions && file.deletionVector && !file.stats?.includes('"tightBounds":false')
        ? withPartition(this.partitionOf(file), () => UNKNOWN_BOUNDS)
        : fileBounds(file, this.#snapshot);
    return this.#narrow(this.#read, bounds, file);
  }

  forRowGroup(read: RowRead, partition: PartitionValues, bounds: BoundsLookup): RowRead | undefined {
    return read === EVERY_ROW ? read : this.#narrow(read, withPartition(partition, bounds));
  }

  partitionOf(file: AddFile): PartitionValues {
    const fields = this.#snapshot.partitionFields;
    if (fields.length === 0) return NO_PARTITION;
    const values = partitionValuesOf(file, this.#snapshot);
    return new Map(fields.map(({ name, type }, index) => [name, { type, value: values[index] }]));
  }

  #narrow({ predicate: first, keys, also: second }: RowRead, bounds: BoundsLookup, file?: AddFile) {
    let predicate = this.#decide(first, bounds, file);
    if (keys && predicate !== FALSE && !this.#mayHoldKey?.(bounds)) predicate = FALSE;
    const also = second ? this.#decide(second, bounds, file) : FALSE;
    if (predicate === FALSE && also === FALSE) return undefined;
    if ((!keys || predicate === FALSE) && (predicate === TRUE || also === TRUE)) return EVERY_ROW;
    if (predicate === FALSE) return { predicate: also };
    return { predicate, keys, also: also === FALSE ? undefined : also };
  }

  #decide(condition: Expr, bounds: BoundsLookup, file?: AddFile): Expr {
    if (isLiteralTrue(condition)) return TRUE;
    if (!mightMatch(condition, bounds)) return FALSE;
    const rest = file && this.#partitionTerms.size > 0 ? this.#settlePartitionTerms(condition, file) : condition;
    return rest !== FALSE && mustMatch(rest, bounds) ? TRUE : rest;
  }

  #settlePartitionTerms(condition: Expr, file: AddFile): Expr {
    const columns = new Map<string, Column>();
    for (const [name, { type, value }] of this.partitionOf(file)) columns.set(name, columnFromValues(type, [value]));
    const settle = (term: Expr) => {
      if (!this.#partitionTerms.has(term)) return term;
      try {
        return filterRows(term, { length: 1, t: { length: 1, columns } }).length > 0 ? TRUE : FALSE;
      } catch (error) {
        // It is an error only if a live row gets as far as this term.
        if (hasCode(error, 'DELTA_EVALUATION_FAILED')) return term;
        throw error;
      }
    };
    return and(...termsOf(condition).map(settle));
  }
}

function termsOf(condition: Expr): readonly Expr[] {
  return condition.kind === 'and' ? condition.args : [condition];
}

/** The log's partition values hold even if the file has a column of that name. */
function withPartition(partition: PartitionValues, bounds: BoundsLookup): BoundsLookup {
  return (path, type) => {
    const constant = partition.get(path[0]);
    return constant ? exactBounds(constant.value) : bounds(path, type);
  };
}
