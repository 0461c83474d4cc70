import { batchToRows, sliceBatch } from '@deltawright/columnar';
import { alterTable, type Snapshot, type TableChange } from '@deltawright/core';
import { bindCondition, columnsUsed, isNotTrue } from '@deltawright/expression';
import type { RowRead } from '@deltawright/files';
import { allRows, definitionChange, type WriteContext } from '@deltawright/rebase';
import { InvalidValueError, type StructType } from '@deltawright/schema';
import type { WriteRequest } from '../request.ts';

/** As Spark's history names them. */
const OPERATIONS: Record<TableChange['kind'], string> = {
  addColumns: 'ADD COLUMNS',
  renameColumn: 'RENAME COLUMN',
  dropColumn: 'DROP COLUMNS',
  widenColumn: 'CHANGE COLUMN',
  addConstraint: 'ADD CONSTRAINT',
  dropConstraint: 'DROP CONSTRAINT',
  setProperties: 'SET TBLPROPERTIES',
  unsetProperties: 'UNSET TBLPROPERTIES',
  enableFeature: 'SET TBLPROPERTIES',
  clusterBy: 'CLUSTER BY',
};

/** `changeFor` resolves the caller's names on each snapshot that the change is tried on. */
export function alterRequest(kind: TableChange['kind'], changeFor: (schema: StructType) => TableChange): WriteRequest {
  return {
    load: async (context) => ({
      async prepare(snapshot) {
        const change = changeFor(snapshot.schema);
        const nowMs = context.now();
        const actions = alterTable(snapshot, change, { uuid: () => context.table.runtime.uuid(), nowMs });
        if (change.kind !== 'addConstraint' || actions.length === 0) return definitionChange(context, actions);
        const condition = bindCondition(change.sql, { t: snapshot.schema.fields, nowMs });
        const forbidden = { predicate: isNotTrue(condition) };
        await checkNoRow(context, snapshot, forbidden, change.name);
        return definitionChange(context, actions, forbidden);
      },
      describe: () => ({ operation: OPERATIONS[kind] }),
    }),
  };
}

async function checkNoRow(
  context: WriteContext,
  snapshot: Snapshot,
  { predicate }: RowRead,
  name: string,
): Promise<void> {
  const columns = columnsUsed(predicate, 't');
  for await (const batch of context.files.scan(snapshot, allRows(snapshot), {
    predicate,
    columns,
    ...context.request,
  })) {
    throw new InvalidValueError({
      column: columns.join(', '),
      expected: `every row of the table to satisfy the new constraint ${name}`,
      value: batchToRows(sliceBatch(batch, 0, 1), { timestamps: 'string' })[0],
      reason: 'Change or delete such rows first. A condition that is null counts as false.',
    });
  }
}
