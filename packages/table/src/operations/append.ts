import type { RowSource } from '@deltawright/columnar';
import { blindAppend, NO_ROWS } from '@deltawright/rebase';
import type { SchemaOptions, SourceOptions } from '../options.ts';
import { countRows, type Folding, type WriteRequest } from '../request.ts';
import { mergingSchema } from '../schema-change/merge-schema.ts';
import { type BatchSource, batchSource, Source } from '../source.ts';
import { insertRules, UploadedRows } from './uploaded-rows.ts';

export function appendRequest(
  rows: RowSource,
  options: (SourceOptions & SchemaOptions) | undefined,
  nowMs: number,
): WriteRequest {
  const mergeSchema = options?.mergeSchema;
  const extraFields = mergeSchema === true ? 'infer' : 'refuse';
  const source = new Source(rows, options, (snapshot) => ({ ...insertRules(snapshot, nowMs), extraFields }));
  const load = (origin: BatchSource) => loadAppend(origin, nowMs);
  if (mergeSchema) return mergingSchema({ source, mergeSchema, isStored: () => true, load });
  const folding: Folding = {
    key: 'append',
    fold: (parts) => ({
      request: { load: load(batchSource(parts.flat())) },
      counts: () => parts.map((batches) => ({ ...NO_ROWS, rowsInserted: countRows(batches) })),
    }),
  };
  return { source, isBlind: true, folding, load: load(source) };
}

function loadAppend(source: BatchSource, nowMs: number): WriteRequest['load'] {
  return async (context, start) => {
    const uploaded = await UploadedRows.from(context, start, source, nowMs);
    return {
      prepare: async (snapshot) => blindAppend(await uploaded.filesFor(snapshot)),
      describe: ({ rowsInserted }) => ({
        operation: 'WRITE',
        parameters: { mode: 'Append' },
        metrics: { numOutputRows: rowsInserted },
      }),
    };
  };
}
