import { type Batch, batchToRows, projectBatch, type RowSource, takeBatch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { bindCondition, columnsUsed, type Expr, filterRows, isNotTrue, TRUE } from '@deltawright/expression';
import { checkNotAppendOnly, RowChange } from '@deltawright/rebase';
import type { OverwriteOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { type Faults, Source } from '../source.ts';
import { deletion } from './delete.ts';
import { UploadedRows } from './uploaded-rows.ts';

export function overwriteRequest(rows: RowSource, options: OverwriteOptions | undefined, nowMs: number): WriteRequest {
  const where = options?.where;
  const bind = ({ schema }: Snapshot) =>
    where === undefined ? TRUE : bindCondition(where, { t: schema.fields, nowMs });
  const source = new Source(rows, options, (snapshot) => {
    const predicate = bind(snapshot);
    return { extraFields: 'refuse', omitted: 'null', screen: (batch) => rowsOutside(predicate, batch) };
  });
  return {
    source,
    async load(context, start) {
      checkNotAppendOnly(start);
      const uploaded = await UploadedRows.from(context, start, source);
      return {
        async prepare(snapshot, onRead) {
          const operation = deletion(bind(snapshot));
          onRead?.(operation.read);
          return RowChange.compute(context, snapshot, operation, await uploaded.filesFor(snapshot));
        },
        readsRows: true,
        describe: ({ rowsInserted, rowsDeleted }) => ({
          operation: 'WRITE',
          parameters: { mode: 'Overwrite' },
          metrics: { numOutputRows: rowsInserted, numDeletedRows: rowsDeleted },
        }),
      };
    },
  };
}

/** A new row outside the condition would be written again, not replaced, each time that the write is repeated. */
function rowsOutside(predicate: Expr, batch: Batch): Faults {
  const outside = filterRows(isNotTrue(predicate), { length: batch.length, t: batch });
  if (outside.length === 0) return new Map();
  const names = columnsUsed(predicate, 't');
  const values = batchToRows(takeBatch(projectBatch(batch, names), outside));
  const fault = {
    column: names.join(', '),
    expected: "a row that satisfies overwrite's where",
    reason: 'Widen the condition, or leave the row out.',
  };
  return new Map(Array.from(outside, (row, index) => [row, { ...fault, value: values[index] }]));
}
