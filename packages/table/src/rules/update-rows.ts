import { type Batch, columnOf, valueReader } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { ROW_ID } from '@deltawright/files';
import { InvalidValueError } from '@deltawright/schema';
import type { RowBuilder } from '../assignments.ts';
import type { RowRules } from './row-rules.ts';

/** Makes an update keep what identifies a row: its tracked id, and its identity values. */
export function keepingIdentity(builder: RowBuilder, { properties }: Snapshot, { identities }: RowRules): RowBuilder {
  const kept = [...identities, ...(properties.rowTracking ? [ROW_ID] : [])];
  if (kept.length === 0) return builder;
  return {
    targetColumns: [...new Set([...builder.targetColumns, ...kept])],
    sourceColumns: builder.sourceColumns,
    build(rows) {
      const built = builder.build(rows);
      const target = rows.t as Batch;
      for (const name of identities) checkUnchanged(name, target, built);
      return {
        length: built.length,
        columns: new Map([...built.columns, ...kept.map((name) => [name, columnOf(target, name)] as const)]),
      };
    },
  };
}

function checkUnchanged(column: string, before: Batch, after: Batch): void {
  const [old, given] = [before, after].map((batch) => valueReader(columnOf(batch, column)));
  for (let row = 0; row < before.length; row++) {
    if (old(row) === given(row)) continue;
    const reason = 'An identity column cannot be updated. Leave it out.';
    throw new InvalidValueError({ column, expected: String(old(row)), value: given(row), reason });
  }
}
