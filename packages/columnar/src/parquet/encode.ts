import { DeltaError, type DeltaType, type Field } from '@deltawright/schema';
import { type Batch, buffersOf, type Column, columnOf } from '../column.ts';
import { checkNotNull, conformColumn } from '../conform.ts';
import type { ColumnChunk } from './format.ts';
import { encodePages } from './pages.ts';
import { chooseSettings, type EncodeOptions } from './settings.ts';
import { batchStatistics, type FileStatistics } from './statistics.ts';
import { storedFields } from './stored-schema.ts';

/** A row group that has no place in a file yet, as plain data. */
export interface EncodedRowGroup {
  readonly rowCount: number;
  /** Its pages. The buffer is its own, so it can move to another thread. */
  readonly bytes: Uint8Array;
  /** Their starts count from the start of `bytes`. */
  readonly chunks: readonly ColumnChunk[];
  readonly stats: FileStatistics;
}

/** The library holds about four times this in its 4 GiB. */
const MAX_BATCH_BYTES = 768 * 2 ** 20;

/** The batch must have a column for each field that is not void. Throws InvalidValueError for a forbidden null. */
export function encodeRowGroup(fields: readonly Field[], batch: Batch, options: EncodeOptions = {}): EncodedRowGroup {
  const stored = storedFields(fields);
  const rowCount = batch.length;
  const columns = fields
    .filter((each) => each.type.kind !== 'void')
    .map((each, index) => {
      const column = conformColumn(columnOf(batch, each.name), each.type, each.name);
      checkNotNull(column, each);
      return withoutVoid(column, stored[index].type);
    });
  const stats = batchStatistics(stored, columns, rowCount);
  if (rowCount === 0) return { rowCount, bytes: new Uint8Array(0), chunks: [], stats };
  if (columns.flatMap(buffersOf).reduce((total, buffer) => total + buffer.byteLength, 0) > MAX_BATCH_BYTES) {
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', 'The rows of one row group exceed 768 MiB. Write smaller values.');
  }
  const { file, chunks } = encodePages(stored, columns, chooseSettings(columns, options));
  const { start } = chunks[0];
  const last = chunks[chunks.length - 1];
  return {
    rowCount,
    bytes: file.subarray(start, last.start + last.size),
    chunks: chunks.map((chunk) => ({ ...chunk, start: chunk.start - start, statistics: undefined })),
    stats,
  };
}

function withoutVoid(column: Column, type: DeltaType): Column {
  if (column.type === type || column.layout !== 'struct' || type.kind !== 'struct') return column;
  const children = column.children
    .filter((child) => child.type.kind !== 'void')
    .map((child, index) => withoutVoid(child, type.fields[index].type));
  return { ...column, type, children };
}
