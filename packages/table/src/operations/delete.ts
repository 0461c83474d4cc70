import { bindCondition, type Expr } from '@deltawright/expression';
import { checkNotAppendOnly, RowChange, type RowOperation } from '@deltawright/rebase';
import type { DeleteOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';

export function deletion(predicate: Expr): RowOperation {
  return { read: { predicate }, inputColumns: [], isSeparable: true };
}

export function deleteRequest({ where }: DeleteOptions, nowMs: number): WriteRequest {
  return {
    load: async (context) => ({
      prepare(snapshot, onRead) {
        checkNotAppendOnly(snapshot);
        const operation = deletion(bindCondition(where, { t: snapshot.schema.fields, nowMs }));
        onRead?.(operation.read);
        return RowChange.compute(context, snapshot, operation);
      },
      readsRows: true,
      describe: ({ rowsDeleted }) => ({ operation: 'DELETE', metrics: { numDeletedRows: rowsDeleted } }),
    }),
  };
}
