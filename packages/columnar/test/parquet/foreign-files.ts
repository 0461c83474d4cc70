// Files as other writers make them: pages from hyparquet-writer or from us, under a footer edited field by field.
// Field numbers are those of parquet.thrift.

import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { ByteWriter, parquetWriteBuffer } from 'hyparquet-writer';
import { serializeTCompactProtocol } from 'hyparquet-writer/src/thrift.js';

export function editFooter(file: Uint8Array, edit: (metadata: any) => void): Uint8Array {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const start = file.length - 8 - view.getUint32(file.length - 8, true);
  const metadata = deserializeTCompactProtocol({ view, offset: start });
  metadata.field_6 = 'another writer';
  edit(metadata);
  const writer = new ByteWriter();
  serializeTCompactProtocol(writer, metadata);
  writer.appendUint32(writer.offset);
  return Buffer.concat([file.subarray(0, start), writer.getBytes(), Buffer.from('PAR1')]);
}

/** The metadata of the first column chunk. */
export const firstChunk = (metadata: any) => metadata.field_4[0].field_1[0].field_3;

/** Changes the schema element and the chunk of a file whose last leaf is its only one. */
export function relabel(file: Uint8Array, element: object): Uint8Array {
  return editFooter(file, (metadata) => {
    const leaf = Object.assign(metadata.field_2.pop(), { field_6: undefined, field_10: undefined }, element);
    const byNumber = (key: string) => Number(key.slice('field_'.length));
    metadata.field_2.push(Object.fromEntries(Object.entries(leaf).sort(([a], [b]) => byNumber(a) - byNumber(b))));
    firstChunk(metadata).field_1 = leaf.field_1;
  });
}

export function withSparkProperties(file: Uint8Array, properties: Record<string, string>): Uint8Array {
  return editFooter(file, (metadata) => {
    const { field_6, field_7 } = metadata;
    for (const key of ['field_5', 'field_6', 'field_7']) delete metadata[key];
    const field_5 = Object.entries(properties).map(([key, value]) => ({
      field_1: `org.apache.spark.${key}`,
      field_2: value,
    }));
    Object.assign(metadata, { field_5, field_6, field_7 });
  });
}

/** A column `a` of fixed-length values. With `inStruct`, they are the required field `b` of a struct `a`. */
export function fixedBytesFile(values: (Uint8Array | null)[], inStruct = false): Uint8Array {
  const leaf = { type: 'FIXED_LEN_BYTE_ARRAY', type_length: values.find(Boolean)!.length } as const;
  const schema: any[] = inStruct
    ? [
        { name: 'a', repetition_type: 'OPTIONAL', num_children: 1 },
        { name: 'b', repetition_type: 'REQUIRED', ...leaf },
      ]
    : [{ name: 'a', repetition_type: 'OPTIONAL', ...leaf }];
  const data = inStruct ? values.map((b) => b && { b }) : values;
  return new Uint8Array(
    parquetWriteBuffer({ columnData: [{ name: 'a', data }], schema: [{ name: 'root', num_children: 1 }, ...schema] }),
  );
}

export function int96File(times: ([days: number, nanos: bigint] | null)[], inStruct = false): Uint8Array {
  const values = times.map((time) => {
    if (!time) return null;
    const bytes = Buffer.alloc(12);
    bytes.writeBigInt64LE(time[1]);
    bytes.writeInt32LE(time[0] + 2_440_588, 8);
    return new Uint8Array(bytes);
  });
  return relabel(fixedBytesFile(values, inStruct), { field_1: 3, field_2: undefined });
}
