import type { Glue } from 'glue:parquet';
import { DeltaError, type DeltaType, type Field, type StructType } from '@deltawright/schema';
import { type Batch, type BytesColumn, batchByteLength, type Column, columnOf, type FixedColumn } from '../column.ts';
import { checkNotNull, conformColumn } from '../conform.ts';
import { hasFewValues } from './dictionary.ts';
import type { ColumnChunk } from './format.ts';
import { ipcStream } from './ipc.ts';
import { readMetadata } from './metadata-reader.ts';
import { batchStatistics, type FileStatistics } from './statistics.ts';
import { storedFields } from './stored-schema.ts';
import { withParquet } from './wasm.ts';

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
const WRITE_BATCH_ROWS = 8192;

/** The batch must have a column for each field that is not void. Throws InvalidValueError for a forbidden null. */
export function encodeRowGroup(fields: readonly Field[], batch: Batch): EncodedRowGroup {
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
  if (batchByteLength(batch) > MAX_BATCH_BYTES) {
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', 'The rows of one row group exceed 768 MiB. Write smaller values.');
  }
  const file = withParquet((parquet) => {
    const table = parquet.Table.fromIPCStream(ipcStream(stored, columns, rowCount));
    return parquet.writeParquet(table, writerProperties(parquet, columns, rowCount));
  });
  const [{ chunks }] = readMetadata(file).rowGroups;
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
  if (column.type === type || column.layout !== 'struct') return column;
  const children = column.children
    .filter((child) => child.type.kind !== 'void')
    .map((child, index) => withoutVoid(child, (type as StructType).fields[index].type));
  return { ...column, type, children };
}

function leavesOf(column: Column): (FixedColumn | BytesColumn)[] {
  if (column.layout === 'list') return leavesOf(column.items);
  return column.layout === 'struct' ? column.children.flatMap(leavesOf) : [column];
}

function writerProperties(parquet: Glue, columns: readonly Column[], rowCount: number) {
  let builder = new parquet.WriterPropertiesBuilder()
    .setCompression(parquet.Compression.SNAPPY)
    .setStatisticsEnabled(parquet.EnabledStatistics.None)
    .setMaxRowGroupSize(rowCount)
    .setWriteBatchSize(WRITE_BATCH_ROWS);
  // The library takes settings for top-level columns only, so nested leaves share the choice that suits most bytes.
  let nestedVote = 0;
  columns.forEach((column, index) => {
    if (column.layout === 'fixed' || column.layout === 'bytes') {
      builder = builder.setColumnDictionaryEnabled(String(index), hasFewValues(column));
      return;
    }
    for (const leaf of leavesOf(column)) {
      nestedVote += (hasFewValues(leaf) ? 1 : -1) * (leaf.layout === 'bytes' ? leaf.bytes : leaf.values).byteLength;
    }
  });
  return builder.setDictionaryEnabled(nestedVote > 0).build();
}
