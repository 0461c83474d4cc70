import { type AddFile, formatSchemaString, type Metadata, type Protocol, Snapshot } from '@deltawright/core';
import { parseSchema } from '@deltawright/schema';

export const SEED = { seed: 20240309, numRuns: 200 };
export const UUID = 'd2c639aa-8816-431a-aaf6-d3fe2512ff61';

export function metadataOf(spec = { id: 'long' } as Record<string, string>, more: Partial<Metadata> = {}): Metadata {
  return {
    id: 'table-id',
    format: { provider: 'parquet', options: {} },
    schemaString: formatSchemaString(parseSchema(spec)),
    partitionColumns: [],
    configuration: {},
    ...more,
  };
}

/** A table as any engine may have written it, with none of our validation. */
export function tableOf(
  spec?: Record<string, string>,
  more: Partial<Metadata> = {},
  protocol: Protocol = { minReaderVersion: 1, minWriterVersion: 2 },
): Snapshot {
  return Snapshot.fromCommits([{ version: 0, actions: [{ protocol }, { metaData: metadataOf(spec, more) }] }]);
}

export function addOf(path: string, more: Partial<AddFile> = {}): AddFile {
  return { path, partitionValues: {}, size: 1, modificationTime: 0, dataChange: true, ...more };
}

export function vectorAt(offset: number) {
  return { storageType: 'u', pathOrInlineDv: '^-aqEH.-t@S}K{vb[*k^', offset, sizeInBytes: 34, cardinality: 1 };
}

export function errorOf(run: () => unknown): any {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new Error('Expected an error.');
}
