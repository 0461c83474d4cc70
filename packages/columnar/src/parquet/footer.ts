import { type BoundsLookup, UnsupportedFeatureError } from '@deltawright/schema';
import { type FileLayout, rowGroupBounds } from './bounds.ts';
import { reading } from './errors.ts';
import { readFileSchema } from './file-schema.ts';
import { MAGIC, TRAILER_BYTES } from './format.ts';
import { calendarOf } from './legacy-calendar.ts';
import { declaredFooterLength, readMetadata } from './metadata-reader.ts';

export interface RowGroup {
  readonly rowCount: number;
  /** The position of its first row in the file. */
  readonly firstRow: number;
  readonly bounds: BoundsLookup;
}

export interface ParquetFooter {
  readonly fileName: string;
  readonly rowCount: number;
  /** The footer's own size in the file, by which a cache can weigh it. */
  readonly byteLength: number;
  readonly rowGroups: readonly RowGroup[];
  /** For `planRead`. */
  readonly layout: FileLayout;
}

const MAX_FOOTER_BYTES = 256 * 2 ** 20;
const MAX_ROW_GROUP_ROWS = 2 ** 28;
const ENCRYPTED_MAGIC = Buffer.from('PARE');

function endsWith(tail: Uint8Array, magic: Uint8Array): boolean {
  return (
    tail.length >= TRAILER_BYTES && magic.every((byte, index) => tail[tail.length - magic.length + index] === byte)
  );
}

/**
 * How many of a file's last bytes `parseFooter` needs, given at least its last 8. Never throws: for what is no Parquet
 * file it asks for no more, and `parseFooter` says what is wrong.
 */
export function footerLength(tail: Uint8Array): number {
  const length = endsWith(tail, MAGIC) ? declaredFooterLength(tail) : 0;
  return length > 0 && length <= MAX_FOOTER_BYTES ? length : Math.min(tail.length, TRAILER_BYTES);
}

/** Keeps no reference to `tail`. Throws `DELTA_CORRUPT_TABLE` naming the file. */
export function parseFooter(tail: Uint8Array, fileName: string): ParquetFooter {
  return reading(fileName, () => {
    if (endsWith(tail, ENCRYPTED_MAGIC)) {
      throw new UnsupportedFeatureError('parquetEncryption', 'it is encrypted. Rewrite it without Parquet encryption');
    }
    if (!endsWith(tail, MAGIC)) throw new RangeError('it does not end as a Parquet file does');
    const byteLength = declaredFooterLength(tail);
    if (byteLength > Math.min(tail.length, MAX_FOOTER_BYTES)) {
      throw new RangeError(`its footer claims ${byteLength} bytes, more than the file has or than 256 MiB`);
    }
    const metadata = readMetadata(tail);
    const { root, leafCount } = readFileSchema(metadata.schema);
    const layout = { metadata, root, calendar: calendarOf(metadata.properties) };
    let rowCount = 0;
    const rowGroups = metadata.rowGroups.map((group): RowGroup => {
      if (group.chunks.length !== leafCount)
        throw new RangeError('a row group does not have the columns of its schema');
      if (group.rowCount > MAX_ROW_GROUP_ROWS)
        throw new RangeError(`a row group claims over ${MAX_ROW_GROUP_ROWS} rows`);
      const firstRow = rowCount;
      rowCount += group.rowCount;
      return { rowCount: group.rowCount, firstRow, bounds: (path, type) => rowGroupBounds(layout, group, path, type) };
    });
    return { fileName, rowCount, byteLength, rowGroups, layout };
  });
}
