import { expectTypeOf } from 'vitest';
import { DeltaTable, sql, type WriteResult } from '../../src/index.ts';

const schema = { id: 'long not null', status: 'string', at: 'timestamp', address: 'struct<city: string>' } as const;
const table = await DeltaTable.create('memory://types', { schema, partitionBy: ['status'] });
const merge = table.merge([{ id: 1, deleted: true }], { on: ['id'] });

expectTypeOf(await table.toArray()).toEqualTypeOf<
  { id: bigint; status: string | null; at: Date | null; address: { city: string | null } | null }[]
>();
expectTypeOf(await table.toArray({ columns: ['at'], timestamps: 'string' })).toEqualTypeOf<{ at: string | null }[]>();
expectTypeOf(await DeltaTable.open('memory://types', { schema })).toEqualTypeOf<typeof table>();
expectTypeOf(await merge.whenMatchedDelete().execute()).toEqualTypeOf<WriteResult>();
expectTypeOf((await table.transaction(async (tx) => (await tx.toArray())[0].id)).value).toEqualTypeOf<
  bigint | undefined
>();

await table.append([
  { id: 1, at: new Date() },
  { id: '2', status: null },
]);
await table.append(await table.toArray());
await table.append(table.rows());
await table.append(table.batches());
await table.update({ where: { id: 1n }, set: { status: sql`upper(status)`, 'address.city': 'Oslo' } });
await table.optimize({ zOrderBy: ['id', 'address.city'] });
await (await DeltaTable.open('memory://types')).upsert([{ anything: 1 }], { on: ['anything'] });

// @ts-expect-error: no such column
await DeltaTable.create('memory://types', { schema, partitionBy: ['stauts'] });
// @ts-expect-error: no such column
await table.append([{ id: 1, stauts: 'paid' }]);
// @ts-expect-error: a number is no string
await table.append([{ id: 1, status: 7 }]);
// @ts-expect-error: id is not null
await table.overwrite([{ id: null }]);
// @ts-expect-error: no such field
await table.append([{ id: 1, address: { town: 'Oslo' } }]);
// @ts-expect-error: no such column
await table.upsert([{ id: 1 }], { on: ['idd'] });
// @ts-expect-error: no such column
await table.upsert([{ id: 1 }], { on: ['id'], latestBy: ['when'] });
// @ts-expect-error: no such column
await table.update({ where: 'true', set: { stauts: 'paid' } });
// @ts-expect-error: a number is no string
await table.update({ where: 'true', set: { status: 7 } });
// @ts-expect-error: where is required
await table.delete({});
// @ts-expect-error: no such column
await table.delete({ where: { stauts: 'void' } });
// @ts-expect-error: no such column
await table.toArray({ where: { stauts: 'void' } });
// @ts-expect-error: no such column
await table.toArray({ columns: ['stauts'] });
// @ts-expect-error: no such column
await table.optimize({ zOrderBy: ['stauts'] });
// @ts-expect-error: no such column
merge.whenMatchedUpdate({ set: { stauts: 'paid' } });
// @ts-expect-error: a boolean is no long
merge.whenNotMatchedInsert({ values: { id: true } });
// @ts-expect-error: no such column
await table.transaction((tx) => tx.append([{ idd: 1 }]));
// @ts-expect-error: the options of the commit belong to transaction()
await table.transaction((tx) => tx.append([], { idempotencyKey: 'k' }));
