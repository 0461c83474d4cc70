import type { Field } from '@deltawright/schema';
import type { Column } from '../column.ts';
import type { ColumnChunk } from './format.ts';
import { ipcStream } from './ipc.ts';
import { readMetadata } from './metadata-reader.ts';
import { withParquet } from './wasm.ts';

export type Codec = 'snappy' | 'zstd';

export interface ColumnSettings {
  readonly encoding: 'plain' | 'dictionary' | 'deltas';
  readonly isCompressed: boolean;
}

/** The library takes settings by top-level column only, so all nested leaves share one. */
export interface PageSettings {
  /** By the column's index. Nested columns have none. */
  readonly columns: readonly (ColumnSettings | undefined)[];
  readonly nestedDictionary: boolean;
  readonly codec: Codec;
}

const WRITE_BATCH_ROWS = 8192;

/** Has the library write one row group. Only the pages of the file that it makes are of use. */
export function encodePages(
  fields: readonly Field[],
  columns: readonly Column[],
  settings: PageSettings,
): { file: Uint8Array; chunks: readonly ColumnChunk[] } {
  const { length } = columns[0];
  const file = withParquet((parquet) => {
    const table = parquet.Table.fromIPCStream(ipcStream(fields, columns, length));
    // Each call consumes the builder and returns another.
    let builder = new parquet.WriterPropertiesBuilder()
      .setCompression(settings.codec === 'zstd' ? parquet.Compression.ZSTD : parquet.Compression.SNAPPY)
      .setStatisticsEnabled(parquet.EnabledStatistics.None)
      .setDictionaryEnabled(settings.nestedDictionary)
      .setMaxRowGroupSize(length)
      .setWriteBatchSize(WRITE_BATCH_ROWS);
    for (const [index, column] of settings.columns.entries()) {
      if (!column) continue;
      const name = String(index);
      const dictionary = column.encoding === 'dictionary';
      if (dictionary !== settings.nestedDictionary) builder = builder.setColumnDictionaryEnabled(name, dictionary);
      if (column.encoding === 'deltas') builder = builder.setColumnEncoding(name, parquet.Encoding.DELTA_BINARY_PACKED);
      if (!column.isCompressed) builder = builder.setColumnCompression(name, parquet.Compression.UNCOMPRESSED);
    }
    return parquet.writeParquet(table, builder.build());
  });
  return { file, chunks: readMetadata(file).rowGroups[0].chunks };
}
