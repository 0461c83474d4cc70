import {
  type Action,
  type AddFile,
  alterTable,
  defineTable,
  finishCommit,
  formatSchemaString,
  type Metadata,
  type Protocol,
  Snapshot,
} from '@deltawright/core';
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

let uuids = 0;
export const uuid = () => `uuid-${++uuids}`;

export function definitionOf(spec: Record<string, string>, more: any = {}): Action[] {
  return defineTable({ schema: parseSchema(spec), id: 'table-id', nowMs: 5, uuid, ...more }).actions;
}

export function created(spec: Record<string, string>, more: any = {}): Snapshot {
  return Snapshot.fromCommits([{ version: 0, actions: definitionOf(spec, more) }]);
}

export function committed(table: Snapshot, ...actions: Action[]): Snapshot {
  return table.apply([{ version: table.version + 1, actions: finishCommit(table, actions, { nowMs: 100 }) }]);
}

export function actionsFor(table: Snapshot, change: any): Action[] {
  return alterTable(table, change, { uuid });
}

export function altered(table: Snapshot, ...changes: any[]): Snapshot {
  return changes.reduce((each, change) => committed(each, ...actionsFor(each, change)), table);
}

export const enable = (feature: string) => ({ kind: 'enableFeature', feature });
export const set = (properties: object) => ({ kind: 'setProperties', properties });
export const add = (spec: Record<string, string>, parent: string[] = []) => ({
  kind: 'addColumns',
  fields: parseSchema(spec).fields.map((field) => ({ parent, field })),
});
export const rename = (path: string, to: string) => ({ kind: 'renameColumn', path: path.split('.'), to });
export const drop = (path: string) => ({ kind: 'dropColumn', path: path.split('.') });
export const widen = (path: string, type: string) => ({
  kind: 'widenColumn',
  path: path.split('.'),
  type: parseSchema({ type }).fields[0].type,
});
export const MAPPED = { 'delta.columnMapping.mode': 'name' };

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
