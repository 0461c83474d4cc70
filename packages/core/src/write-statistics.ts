import type { FileStatistics } from '@deltawright/columnar';
import {
  type DeltaType,
  type Field,
  floorDivide,
  formatDate,
  formatDecimal,
  formatTimestamp,
  type Value,
} from '@deltawright/schema';
import { stringify } from 'lossless-json';
import type { AddFile, DeletionVector } from './actions.ts';
import { physicalPath } from './column-mapping.ts';
import { isJsonObject, parseExactJson } from './json.ts';
import { hasCommonYear } from './partition-values.ts';
import { startsWith } from './schema-paths.ts';
import type { Snapshot } from './snapshot.ts';

const LAST_CODE_POINT = '\u{10ffff}';
const LOOSE_ENDING = ',"tightBounds":false}';

type Side = 'min' | 'max';

/** JSON text by column name, nested like the schema. */
type Tree = Map<string, Tree | string>;

/**
 * The `stats` of a new file, from those of its physical columns, for the ones that the table indexes.
 * `nanCount` is our own addition, which other engines ignore: it vouches that a float maximum hides no NaN.
 */
export function formatStatistics(stats: FileStatistics, snapshot: Snapshot): string {
  const indexed = indexedPaths(snapshot);
  const { stringPrefixLength } = snapshot.properties;
  const trees: Record<'minValues' | 'maxValues' | 'nullCount' | 'nanCount', Tree> = {
    minValues: new Map(),
    maxValues: new Map(),
    nullCount: new Map(),
    nanCount: new Map(),
  };
  for (const { path, type, nullCount, min = null, max = null } of stats.columns) {
    if (type.kind === 'void' || !indexed.has(path.join('\0'))) continue;
    put(trees.nullCount, path, String(nullCount));
    if (min === null || max === null || Number.isNaN(min) || Number.isNaN(max)) continue;
    const low = formatBound(min, type, 'min', stringPrefixLength);
    const high = formatBound(max, type, 'max', stringPrefixLength);
    if (low === undefined || high === undefined) continue;
    put(trees.minValues, path, low);
    put(trees.maxValues, path, high);
    if (type.kind === 'float' || type.kind === 'double') put(trees.nanCount, path, '0');
  }
  const root: Tree = new Map([['numRecords', String(stats.rowCount)]]);
  for (const [name, tree] of Object.entries(trees)) if (tree.size > 0 || name !== 'nanCount') root.set(name, tree);
  return formatTree(root);
}

/** The same data file under a vector that deletes more rows. Its bounds stay true, but are no longer tight. */
export function withVector(add: AddFile, vector: DeletionVector, physicalRows: number, dataChange: boolean): AddFile {
  return { ...add, dataChange, stats: loosened(add.stats ?? '{}', physicalRows), deletionVector: vector };
}

function loosened(stats: string, numRecords: number): string | undefined {
  let known: unknown;
  try {
    known = JSON.parse(stats);
    // The usual statistics need only an ending, which spares the slow parser that keeps every digit.
    if (isJsonObject(known) && known.numRecords === numRecords) {
      if (known.tightBounds === false && stats.endsWith(LOOSE_ENDING)) return stats;
      if (known.tightBounds === undefined && stats.endsWith('}')) return stats.slice(0, -1) + LOOSE_ENDING;
    }
    known = parseExactJson(stats);
  } catch {
    known = undefined;
  }
  return stringify({ ...(isJsonObject(known) && known), numRecords, tightBounds: false });
}

/** Keyed by the clustering columns, which are a new array whenever they or the metadata change. */
const indexedByTable = new WeakMap<object, ReadonlySet<string>>();

function indexedPaths(snapshot: Snapshot): ReadonlySet<string> {
  const { clusterBy } = snapshot;
  let indexed = indexedByTable.get(clusterBy);
  if (!indexed) {
    const paths = [...statisticsPaths(snapshot), ...clusterBy];
    indexed = new Set(paths.flatMap((path) => physicalPath(snapshot, path)?.join('\0') ?? []));
    indexedByTable.set(clusterBy, indexed);
  }
  return indexed;
}

/** The logical paths for which the table's properties ask statistics. */
export function statisticsPaths({ properties, dataFields }: Snapshot): string[][] {
  const { statisticsColumns, indexedColumnCount } = properties;
  const leaves = leafPaths(dataFields);
  if (!statisticsColumns) return leaves.slice(0, indexedColumnCount);
  return leaves.filter((leaf) => statisticsColumns.some((named) => startsWith(leaf, named)));
}

/** Each field of a struct counts as a column; an array, a map or a variant counts as one. */
function leafPaths(fields: readonly Field[]): string[][] {
  return fields.flatMap(({ name, type }) =>
    type.kind === 'struct' ? leafPaths(type.fields).map((path) => [name, ...path]) : [[name]],
  );
}

/** JSON text that every engine reads as a true bound, or undefined if there is none. */
function formatBound(value: Value, type: DeltaType, side: Side, prefixLength: number): string | undefined {
  switch (type.kind) {
    case 'byte':
    case 'short':
    case 'integer':
    case 'long':
      return String(value);
    case 'float':
    case 'double':
      if (side === 'min' && Object.is(value, -0)) return '-0.0';
      // Exponent form keeps a large whole number from being parsed as an overflowing integer.
      if (Math.abs(value as number) < 2 ** 53) return String(value);
      return Number.isFinite(value) ? (value as number).toExponential() : undefined;
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'date':
      return quoteTime(formatDate(value as number));
    case 'timestamp':
    case 'timestamp_ntz': {
      // The maximum is rounded up, since not every reader allows for the cut to milliseconds.
      const ms = floorDivide((value as bigint) + (side === 'max' ? 999n : 0n), 1000n);
      return quoteTime(formatTimestamp(ms * 1000n).slice(0, -3) + (type.kind === 'timestamp' ? 'Z' : ''));
    }
    case 'string':
      return prefixLength === 0 ? undefined : JSON.stringify(cutText(value as string, side, prefixLength));
    default:
      return undefined;
  }
}

function quoteTime(text: string): string | undefined {
  return hasCommonYear(text) ? `"${text}"` : undefined;
}

/** A prefix is a lower bound. Followed by a character above the one that it lost, it is an upper bound. */
function cutText(text: string, side: Side, length: number): string {
  let end = (text.codePointAt(length - 1) ?? 0) > 0xffff ? length + 1 : length;
  if (side === 'min') return text.slice(0, end);
  while (text.startsWith(LAST_CODE_POINT, end)) end += LAST_CODE_POINT.length;
  return end >= text.length ? text : text.slice(0, end) + LAST_CODE_POINT;
}

function put(tree: Tree, [name, ...rest]: readonly string[], json: string): void {
  if (rest.length === 0) {
    tree.set(name, json);
    return;
  }
  if (!tree.has(name)) tree.set(name, new Map());
  put(tree.get(name) as Tree, rest, json);
}

function formatTree(tree: Tree | string): string {
  if (typeof tree === 'string') return tree;
  return `{${Array.from(tree, ([name, inner]) => `${JSON.stringify(name)}:${formatTree(inner)}`).join(',')}}`;
}
