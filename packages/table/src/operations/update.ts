import { bindCondition } from '@deltawright/expression';
import { checkNotAppendOnly, RowChange, UPDATED } from '@deltawright/rebase';
import { bindUpdate } from '../assignments.ts';
import type { UpdateOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { RowRules } from '../rules/row-rules.ts';
import { keepingIdentity } from '../rules/update-rows.ts';
import { readHits } from './read-hits.ts';

export function updateRequest({ where, set }: UpdateOptions, nowMs: number): WriteRequest {
  return {
    load: async (context) => ({
      prepare(snapshot, onRead) {
        checkNotAppendOnly(snapshot);
        const { fields } = snapshot.schema;
        const scope = { t: fields, nowMs };
        const read = { predicate: bindCondition(where, scope) };
        const rules = new RowRules(snapshot, nowMs);
        const builder = keepingIdentity(bindUpdate(set, fields, scope, rules.generated), snapshot, rules);
        onRead?.(read);
        return RowChange.compute(context, snapshot, {
          read,
          inputColumns: builder.targetColumns,
          isSeparable: true,
          async apply({ hits }, write) {
            for await (const { batch, units, effects } of readHits(context, snapshot, hits, builder.targetColumns)) {
              effects.fill(UPDATED);
              await write(
                await rules.enforce(context, builder.build({ length: batch.length, t: batch }), 'update'),
                units,
              );
            }
          },
        });
      },
      readsRows: true,
      describe: ({ rowsUpdated }) => ({ operation: 'UPDATE', metrics: { numUpdatedRows: rowsUpdated } }),
    }),
  };
}
