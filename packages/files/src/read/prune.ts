import { type AddFile, fileBounds, partitionValuesOf, type Snapshot } from '@deltawright/core';
import { type Expr, FALSE, isLiteralTrue, mightMatch, mustMatch, TRUE } from '@deltawright/expression';
import { type BoundsLookup, exactBounds, UNKNOWN_BOUNDS } from '@deltawright/schema';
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

  constructor(snapshot: Snapshot, read: RowRead) {
    this.#snapshot = snapshot;
    this.#read = read;
    this.#mayHoldKey = read.keys && keyRangeTest(read.keys.exprs, read.keys.index);
  }

  /**
   * The log's statistics only ever rule rows out. Some writers have logged wrong ones, and to rule rows in by those
   * would return, change or delete rows that do not match.
   */
  forFile({ file, positions }: FileRows): RowRead | undefined {
    if (positions?.length === 0) return undefined;
    const certain = partitionBounds(file, this.#snapshot);
    // Statistics may leave out deleted rows, and given positions may name some.
    const mayBeTooTight = positions && file.deletionVector && !file.stats?.includes('"tightBounds":false');
    return this.#narrow(this.#read, mayBeTooTight ? certain : fileBounds(file, this.#snapshot), certain);
  }

  /** Whether the log says that every row matches, which the file's own statistics may then confirm. */
  seemsWhole(file: AddFile): boolean {
    return this.#narrow(this.#read, fileBounds(file, this.#snapshot)) === EVERY_ROW;
  }

  forRowGroup(read: RowRead, partition: PartitionValues, bounds: BoundsLookup): RowRead | undefined {
    return this.#narrow(read, withPartition(partition, bounds));
  }

  partitionOf(file: AddFile): PartitionValues {
    const fields = this.#snapshot.partitionFields;
    if (fields.length === 0) return NO_PARTITION;
    const values = partitionValuesOf(file, this.#snapshot);
    return new Map(fields.map(({ name, type }, index) => [name, { type, value: values[index] }]));
  }

  #narrow(read: RowRead, bounds: BoundsLookup, certain = bounds): RowRead | undefined {
    const { keys } = read;
    const also = read.also ? decide(read.also, bounds, certain) : FALSE;
    // A row that only `also` finds counts as having no partner, so to rule out its key would rule it in for that.
    const forPartners = also === FALSE ? bounds : certain;
    let predicate = decide(read.predicate, forPartners, certain);
    if (keys && predicate !== FALSE && !this.#mayHoldKey?.(forPartners)) predicate = FALSE;
    if (predicate === FALSE && also === FALSE) return undefined;
    if ((!keys || predicate === FALSE) && (predicate === TRUE || also === TRUE)) return EVERY_ROW;
    if (predicate === FALSE) return { predicate: also };
    if (predicate === read.predicate && also === (read.also ?? FALSE)) return read;
    return { predicate, keys, also: also === FALSE ? undefined : also };
  }
}

function decide(condition: Expr, bounds: BoundsLookup, certain: BoundsLookup): Expr {
  if (isLiteralTrue(condition)) return TRUE;
  if (!mightMatch(condition, bounds)) return FALSE;
  return mustMatch(condition, certain) ? TRUE : condition;
}

function partitionBounds(file: AddFile, snapshot: Snapshot): BoundsLookup {
  return (path, type) => {
    const isPartition = snapshot.partitionFields.some(({ name }) => name === path[0]);
    return isPartition ? fileBounds(file, snapshot)(path, type) : UNKNOWN_BOUNDS;
  };
}

/** The log's partition values hold even if the file has a column of that name. */
function withPartition(partition: PartitionValues, bounds: BoundsLookup): BoundsLookup {
  return (path, type) => {
    const constant = partition.get(path[0]);
    return constant ? exactBounds(constant.value) : bounds(path, type);
  };
}
