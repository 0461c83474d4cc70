import { type Batch, columnFromValues, columnOf, patchColumn } from '@deltawright/columnar';
import { columnRules, reserveIdentities, type Snapshot } from '@deltawright/core';
import { Claims, commitPlan, definitionChange, latestSnapshot, WriteContext } from '@deltawright/rebase';
import { omittedRows } from '../columns.ts';

/**
 * Gives each omitted identity value the next of its column. The values are reserved by a commit of their own, so that
 * a lost race never makes a write change its files. A write that then fails leaves a gap.
 */
export async function withIdentities(context: WriteContext, snapshot: Snapshot, batch: Batch): Promise<Batch> {
  const wanting = columnRules(snapshot)
    .identity.map(({ field, step }) => ({ field, step, rows: omittedRows(columnOf(batch, field.name)) }))
    .filter(({ rows }) => rows.length > 0);
  if (wanting.length === 0) return batch;
  const firsts = await reserve(context, new Map(wanting.map(({ field, rows }) => [field.name, rows.length])));
  const columns = new Map(batch.columns);
  for (const { field, step, rows } of wanting) {
    const first = firsts.get(field.name) as bigint;
    const values = Array.from(rows, (_, index) => first + BigInt(index) * step);
    columns.set(field.name, patchColumn(columnOf(batch, field.name), rows, columnFromValues(field.type, values)));
  }
  return { length: batch.length, columns };
}

async function reserve(
  { table, options }: WriteContext,
  counts: Map<string, number>,
): Promise<ReadonlyMap<string, bigint>> {
  const { signal, timeoutMs } = options;
  const context = new WriteContext(table, { signal, timeoutMs });
  let firsts: ReadonlyMap<string, bigint> = new Map();
  const plan = {
    async prepare(snapshot: Snapshot) {
      const reserved = reserveIdentities(snapshot, counts);
      firsts = reserved.firsts;
      return definitionChange(context, [{ metaData: reserved.metadata }]);
    },
    describe: () => ({ operation: 'RESERVE IDENTITY VALUES' }),
  };
  await commitPlan(context, { plan, claims: Claims.of({}), snapshot: await latestSnapshot(table, signal) });
  return firsts;
}
