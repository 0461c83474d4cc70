import { type DeltaType, type Field, isNested, joinBytes, typesWithin, VARIANT_PARTS } from '@deltawright/schema';
import type { Batch } from '../column.ts';
import { nullColumn } from '../conform.ts';
import { chunkStatistics } from './chunk-statistics.ts';
import { type EncodedRowGroup, encodeRowGroup } from './encode.ts';
import { MAGIC, type RowGroupMetadata } from './format.ts';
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

  /** Returns the file's next bytes. */
  add({ rowCount, bytes, chunks, stats }: EncodedRowGroup): Uint8Array[] {
    if (rowCount === 0) return [];
    const parts = this.#size === 0 ? [MAGIC.slice(), bytes] : [bytes];
    const start = Math.max(this.#size, MAGIC.length);
    // What lies inside an array, map or variant has no statistics.
    const leafStats = stats.columns.flatMap((column) =>
      isNested(column.type) || column.type.kind === 'variant'
        ? new Array<undefined>(leafCount(column.type)).fill(undefined)
        : chunkStatistics(column),
    );
    this.#rowGroups.push({
      rowCount,
      chunks: chunks.map((chunk, leaf) => ({ ...chunk, start: start + chunk.start, statistics: leafStats[leaf] })),
    });
    this.#stats = this.#stats ? mergeStatistics(this.#stats, stats) : stats;
    this.#size = start + bytes.length;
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
