import { isUtf8 } from 'node:buffer';
import {
  type Bounds,
  compareValues,
  type DeltaType,
  exactBounds,
  UNKNOWN_BOUNDS,
  type Value,
} from '@deltawright/schema';
import { valueReader } from '../column.ts';
import { childNamed, type FileNode, type StructNode } from './file-schema.ts';
import { type ChunkStatistics, CREATED_BY, type ParsedMetadata, type RowGroupMetadata } from './format.ts';
import { isLegacy, type LeafReading, leafColumn, physicalWidth } from './leaf-values.ts';
import { type Calendar, isBeforeSwitch } from './legacy-calendar.ts';

/** What a footer says of the whole file. */
export interface FileLayout {
  readonly metadata: ParsedMetadata;
  readonly root: StructNode;
  readonly calendar: Calendar;
}

/** Never throws: what cannot be trusted, or read as `type`, is unknown. */
export function rowGroupBounds(
  file: FileLayout,
  group: RowGroupMetadata,
  path: readonly string[],
  type: DeltaType,
): Bounds {
  try {
    let node: FileNode | undefined = file.root;
    let inOptionalStruct = false;
    for (const name of path) {
      if (node.shape !== 'struct') return UNKNOWN_BOUNDS;
      inOptionalStruct ||= node.optional;
      node = childNamed(node, name);
      if (!node) return exactBounds(null);
    }
    const stats = node.shape === 'leaf' && group.chunks[node.index].statistics;
    if (!stats || node.shape !== 'leaf') return UNKNOWN_BOUNDS;
    const range = valueRange(file.metadata, stats, { leaf: node, type, path: path.join('.'), calendar: file.calendar });
    // Another writer may have left the nulls of the structs around a field out of its count.
    const mayHaveNull = stats.nullCount !== 0 || (inOptionalStruct && !isOurs(file.metadata));
    return { ...range, mayHaveNull, mayHaveValue: stats.nullCount !== group.rowCount };
  } catch {
    return UNKNOWN_BOUNDS;
  }
}

function isOurs(metadata: ParsedMetadata): boolean {
  return metadata.createdBy === CREATED_BY;
}

function valueRange(
  metadata: ParsedMetadata,
  stats: ChunkStatistics,
  reading: LeafReading,
): Pick<Bounds, 'min' | 'max'> {
  const { physical, annotation, index } = reading.leaf;
  const isSignedInteger = (physical === 'INT32' || physical === 'INT64') && annotation?.kind !== 'unsigned';
  const ordered = stats.signedOrder ? isSignedInteger : metadata.typeOrdered[index] || isSignedInteger;
  if (!ordered || physical === 'INT96' || mayMisorderDecimals(metadata, reading)) return {};
  const min = boundValue(stats.min, reading);
  const max = boundValue(stats.max, reading);
  if (Number.isNaN(min) || Number.isNaN(max)) return {};
  if (min !== undefined && max !== undefined && compareValues(min, max) > 0) return {};
  // Other writers leave NaN, the highest value, out of the maximum.
  return (physical === 'FLOAT' || physical === 'DOUBLE') && !isOurs(metadata) ? { min } : { min, max };
}

/** Decimals stored as bytes are ordered unlike any other bytes, which several writers have got wrong. */
function mayMisorderDecimals({ createdBy }: ParsedMetadata, { leaf }: LeafReading): boolean {
  const isBytes = leaf.physical === 'BYTES' || leaf.physical === 'FIXED_BYTES';
  return (
    isBytes && leaf.annotation?.kind === 'decimal' && createdBy !== CREATED_BY && !createdBy?.startsWith('parquet-mr')
  );
}

function boundValue(bound: Uint8Array | undefined, reading: LeafReading): Value | undefined {
  if (!bound) return undefined;
  const width = physicalWidth(reading.leaf);
  if (width > 0 && bound.length !== width) return undefined;
  // A bound cut inside a character would change its order when decoded.
  if (reading.type.kind === 'string' && !isUtf8(bound)) return undefined;
  const offsets = width === 0 ? Int32Array.of(0, bound.length) : undefined;
  const read = (as: LeafReading) => valueReader(leafColumn({ length: 1, bytes: bound.slice(), offsets }, as))(0);
  try {
    if (isLegacy(reading)) {
      // Rebasing does not keep order around a Julian leap day.
      const stored = read({ ...reading, calendar: { legacy: false, legacyInt96: false, utc: false } });
      if (isBeforeSwitch(stored as number | bigint)) return undefined;
    }
    return read(reading);
  } catch {
    return undefined;
  }
}
