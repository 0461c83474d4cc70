import { DeltaTable } from '../../../dist/index.mjs';

const values = { token: 'first', amount: 1, status: 'new', score: 0.5, at: new Date('2026-01-01T00:00:00Z') };
const rows = Array.from({ length: 10 }, (_, row) => ({ id: row * 997, ...values }));
const table = await DeltaTable.open(process.argv[2]);
await table.upsert(rows, { on: ['id'] });
