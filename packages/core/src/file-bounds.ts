import {
  type Bounds,
  type BoundsLookup,
  compareValues,
  type DeltaType,
  exactBounds,
  isNested,
  sameType,
  UNKNOWN_BOUNDS,
} from '@deltawright/schema';
import type { AddFile, Metadata } from './actions.ts';
import { physicalPath } from './column-mapping.ts';
import { parseExactJson, valueAt } from './json.ts';
import { readBound } from './logged-bound.ts';
import { parsePartitionValue, partitionText } from './partition-values.ts';
import { fieldsAlong } from './schema-paths.ts';
import type { Snapshot } from './snapshot.ts';
import { typeChangesOf } from './type-widening.ts';

/** Doubles hold every decimal of this many digits. */
const DOUBLE_DIGITS = 15;

interface ColumnCache {
  readonly type: DeltaType;
  /** The column's path in the statistics. Undefined for one that the table lacks. */
  readonly logged?: readonly string[];
  readonly wasFloat: boolean;
  readonly byFile: WeakMap<AddFile, Bounds>;
}

/** Only the columns that were asked for are kept: whole parsed statistics would dwarf the snapshot. */
const cacheByTable = new WeakMap<Metadata, Map<string, ColumnCache>>();

/** What the log says of a file's live rows: exact partition values, and statistics. Never throws on either. */
export function fileBounds(add: AddFile, snapshot: Snapshot): BoundsLookup {
  let stats: LoggedStatistics | undefined;
  return (path, type) => {
    const { byFile, logged, wasFloat } = columnCache(snapshot, path, type);
    if (!logged) return UNKNOWN_BOUNDS;
    let bounds = byFile.get(add);
    if (!bounds) {
      stats ??= new LoggedStatistics(add.stats);
      bounds = partitionBounds(add, snapshot, path, type) ?? stats.bounds(logged, type);
      if (wasFloat) bounds = coveringFloats(bounds);
      byFile.set(add, bounds);
    }
    return bounds;
  };
}

/** The rows in the Parquet file, deleted ones included, if the statistics say. */
export function physicalRowCount(add: AddFile): number | undefined {
  // Writers put the count first, which saves parsing the rest.
  const leading = add.stats?.endsWith('}') ? /^\{"numRecords":(\d{1,15})[,}]/.exec(add.stats) : null;
  return leading ? Number(leading[1]) : new LoggedStatistics(add.stats).count(['numRecords']);
}

/** In a file from before the widening, the bound 0.1 stands for the nearest float, which is another double. */
function coveringFloats({ min, max, ...rest }: Bounds): Bounds {
  const cover = (bound: Bounds['min'], pick: typeof Math.min) =>
    typeof bound === 'number' ? pick(bound, Math.fround(bound)) : bound;
  return { ...rest, min: cover(min, Math.min), max: cover(max, Math.max) };
}

function columnCache(snapshot: Snapshot, path: readonly string[], type: DeltaType): ColumnCache {
  const { metadata } = snapshot;
  let columns = cacheByTable.get(metadata);
  if (!columns) {
    columns = new Map();
    cacheByTable.set(metadata, columns);
  }
  const key = path.length === 1 ? path[0] : path.join('\0');
  let cache = columns.get(key);
  if (!cache || !sameType(cache.type, type)) {
    const field = fieldsAlong(snapshot.dataFields, path)?.at(-1);
    const wasFloat = field !== undefined && typeChangesOf(field).some(({ from }) => from === 'float');
    const logged = snapshot.mappingMode === 'none' ? path : physicalPath(snapshot, path);
    cache = { type, logged, wasFloat, byFile: new WeakMap() };
    columns.set(key, cache);
  }
  return cache;
}

function partitionBounds(add: AddFile, snapshot: Snapshot, path: readonly string[], type: DeltaType) {
  const field = snapshot.partitionFields.find((each) => each.name === path[0]);
  if (!field) return undefined;
  const value = parsePartitionValue(partitionText(add.partitionValues, field, snapshot), type);
  return value === undefined ? UNKNOWN_BOUNDS : exactBounds(value);
}

/** One file's `stats`, parsed when first needed. Whatever is missing or malformed is unknown. */
class LoggedStatistics {
  readonly #text: string;
  #quick: unknown;
  #exact: unknown;

  constructor(text = '{}') {
    this.#text = text;
  }

  count(path: readonly string[]): number | undefined {
    const value = this.#quickValue(path);
    return typeof value === 'number' && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
  }

  bounds(path: readonly string[], type: DeltaType): Bounds {
    // Some writers count a list's null elements as the list's own nulls.
    if (isNested(type)) return UNKNOWN_BOUNDS;
    const isFloat = type.kind === 'float' || type.kind === 'double';
    // Bounds taken from a Parquet footer leave NaN out, though it is the highest value.
    const mayHideNaN = isFloat && this.count(['nanCount', ...path]) !== 0;
    const min = readBound(this.#boundValue(['minValues', ...path], type), type, 'min');
    const max = mayHideNaN ? undefined : readBound(this.#boundValue(['maxValues', ...path], type), type, 'max');
    if (min !== undefined && max !== undefined && compareValues(min, max) > 0) return UNKNOWN_BOUNDS;
    // Only a null count of none or of all rows is used, and those hold under a deletion vector too.
    const nullCount = this.count(['nullCount', ...path]);
    const isAllNull = nullCount !== undefined && nullCount === this.count(['numRecords']);
    return { min, max, mayHaveNull: nullCount !== 0, mayHaveValue: !isAllNull || (min ?? max) !== undefined };
  }

  #quickValue(path: readonly string[]): unknown {
    this.#quick ??= parseOrEmpty(JSON.parse, this.#text);
    return valueAt(this.#quick, path);
  }

  /** The slower, exact parser runs only for a number that the quick one may have rounded. */
  #boundValue(path: readonly string[], type: DeltaType): unknown {
    const value = this.#quickValue(path);
    if (typeof value !== 'number') return value;
    const mayBeRounded =
      (type.kind === 'long' && !Number.isSafeInteger(value)) ||
      (type.kind === 'decimal' && Math.abs(value) >= 10 ** (DOUBLE_DIGITS - 1 - type.scale));
    if (!mayBeRounded) return value;
    this.#exact ??= parseOrEmpty(parseExactJson, this.#text);
    return valueAt(this.#exact, path);
  }
}

function parseOrEmpty(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return {};
  }
}
