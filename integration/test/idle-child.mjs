// Uses a handle in every way that starts a socket, a timer or a thread, leaves it open, and prints what holds the process.
import { setImmediate } from 'node:timers/promises';
import { DeltaTable } from '../../dist/index.mjs';

let workers = 0;
process.on('worker', () => workers++);
const table = await DeltaTable.create(process.argv[2], { schema: { id: 'integer', text: 'string' } });
await table.append(Array.from({ length: 100_000 }, (_, id) => ({ id, text: `${id}`.padEnd(400) })));
await Promise.all([1, 2, 3].map((id) => table.upsert([{ id, text: 'changed' }], { on: ['id'] })));
await table.optimize();
await table.checkpoint();
const changed = await table.toArray({ where: { text: 'changed' } });
// A socket that is closing is listed for a turn or two of the event loop. A kept one would stay.
for (let turn = 0; turn < 100; turn++) await setImmediate();
const holding = process.getActiveResourcesInfo().filter((name) => /TCP|Timeout|MessagePort/.test(name));
console.log(JSON.stringify({ changed: changed.length, usedWorkers: workers > 0, holding }));
