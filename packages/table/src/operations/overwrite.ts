import type { Batch, RowSource } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { bindCondition, TRUE } from '@deltawright/expression';
import { checkNotAppendOnly, RowChange } from '@deltawright/rebase';
import type { OverwriteOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { addFaults, rowsFailing } from '../rules/faults.ts';
import { Source } from '../source.ts';
import { deletion } from './delete.ts';
import { insertRules, UploadedRows } from './uploaded-rows.ts';

/** A new row outside the condition would be written again, not replaced, each time that the write is repeated. */
const OUTSIDE = {
  expected: "a row that satisfies overwrite's where",
  reason: 'Widen the condition, or leave the row out.',
};

export function overwriteRequest(rows: RowSource, options: OverwriteOptions | undefined, nowMs: number): WriteRequest {
  const where = options?.where;
  const bind = ({ schema }: Snapshot) =>
    where === undefined ? TRUE : bindCondition(where, { t: schema.fields, nowMs });
  const source = new Source(rows, options, (snapshot) => {
    const predicate = bind(snapshot);
    const rules = insertRules(snapshot, nowMs);
    const screen = (rows: Batch) => {
      const { batch, faults } = rules.screen(rows);
      return { batch, faults: addFaults(faults, rowsFailing(predicate, batch, OUTSIDE)) };
    };
    return { ...rules, screen };
  });
  return {
    source,
    async load(context, start) {
      checkNotAppendOnly(start);
      const uploaded = await UploadedRows.from(context, start, source, nowMs);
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
