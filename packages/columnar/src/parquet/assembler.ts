import { type DeltaType, type Field, isNested, joinBytes, typesWithin, VARIANT_PARTS } from '@deltawright/schema';
import type { Batch } from '../column.ts';
import { nullColumn } from '../conform.ts';
import { chunkStatistics } from './chunk-statistics.ts';
import { type EncodedRowGroup, encodeRowGroup } from './encode.ts';
import { type ColumnChunk, MAGIC, type RowGroupMetadata } from './format.ts';
import { writeFooter } from './metadata-writer.ts';
import { batchStatistics, type FileStatistics, mergeStatistics } from './statistics.ts';
import { schemaElements, storedFields } from './stored-schema.ts';

/** Joins row groups, encoded apart with these same fields, into one file. It keeps none of their pages. */
export class ParquetAssembler {
  readonly #fields: readonly Field[];
  readonly #rowGroups: RowGroupMetadata[] = [];
  #stats: FileStatistics | undefined;
  #size = 0;

  constructor(fields: readonly Field[]) {
    this.#fields = storedFields(fields);
  }

  /** The bytes returned so far. */
  get size(): number {
    return this.#size;
  }

  /** Takes one row group, whose columns may have been encoded in several shares, and returns the file's next bytes. */
  add(...shares: EncodedRowGroup[]): Uint8Array[] {
    const [{ rowCount }] = shares;
    if (rowCount === 0) return [];
    const parts: Uint8Array[] = this.#size === 0 ? [MAGIC.slice()] : [];
    this.#size = Math.max(this.#size, MAGIC.length);
    const stats = { rowCount, columns: shares.flatMap((share) => share.stats.columns) };
    // What lies inside an array, map or variant has no statistics.
    const leafStats = stats.columns.flatMap((column) =>
      isNested(column.type) || column.type.kind === 'variant'
        ? new Array<undefined>(leafCount(column.type)).fill(undefined)
        : chunkStatistics(column),
    );
    const placed: ColumnChunk[] = [];
    for (const { bytes, chunks } of shares) {
      for (const chunk of chunks)
        placed.push({ ...chunk, start: this.#size + chunk.start, statistics: leafStats[placed.length] });
      parts.push(bytes);
      this.#size += bytes.length;
    }
    this.#rowGroups.push({ rowCount, chunks: placed });
    this.#stats = this.#stats ? mergeStatistics(this.#stats, stats) : stats;
    return parts;
  }

  /** Returns the file's last bytes, and its whole size. */
  finish(): { bytes: Uint8Array; size: number; stats: FileStatistics } {
    const fields = this.#fields;
    const footer = writeFooter({ schema: schemaElements(fields), rowGroups: this.#rowGroups });
    const bytes = this.#size === 0 ? joinBytes([MAGIC, footer]) : footer;
    const stats =
      this.#stats ??
      batchStatistics(
        fields,
        fields.map((each) => nullColumn(each.type, 0)),
        0,
      );
    return { bytes, size: this.#size + bytes.length, stats };
  }
}

function leafCount(type: DeltaType): number {
  const leaves = [...typesWithin(type)].filter((inner) => !isNested(inner));
  return leaves.reduce((count, leaf) => count + (leaf.kind === 'variant' ? VARIANT_PARTS.fields.length : 1), 0);
}

/** A whole file in memory, with a row group for each batch. */
export function writeParquetFile(fields: readonly Field[], batches: Iterable<Batch>): Uint8Array {
  const assembler = new ParquetAssembler(fields);
  const parts: Uint8Array[] = [];
  for (const batch of batches) parts.push(...assembler.add(encodeRowGroup(fields, batch)));
  return joinBytes([...parts, assembler.finish().bytes]);
}
