import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { DeltaTable } from '../../src/index.ts';

const table = await DeltaTable.create('memory://types', { schema: { id: 'long not null', status: 'string' } });

await pipeline(Readable.from([{ id: 1 }]), table.writer({ on: ['id'], appId: 'a', offset: (row) => row.id }));
await pipeline(table.rows(), table.writer());
table.writer<{ at: number }>({ toRows: ({ at }) => [{ id: at }] }).write({ at: 1 });
await table.publish([await table.stage([{ id: 1 }])]);

// @ts-expect-error: no such column
table.writer().write({ id: 1, stauts: 'paid' });
// @ts-expect-error: no such key
table.writer({ on: ['key'] });
// @ts-expect-error: not the column's type
table.writer<{ at: number }>({ toRows: ({ at }) => ({ id: 1, status: at }) });
// @ts-expect-error: no such column
await table.stage([{ id: 1, stauts: 'paid' }]);
