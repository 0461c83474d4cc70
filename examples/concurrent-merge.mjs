// Several processes add to the same counters in one table on disk. None has a lock or a retry loop.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DeltaTable, sql } from 'deltawright';

const WORKERS = 4;
const MERGES = 10;

async function work(location, name) {
  const table = await DeltaTable.open(location);
  process.send('ready');
  await once(process, 'message');
  for (let merge = 0; merge < MERGES; merge++) {
    // Every other merge touches a row that all workers share. The rest only share its file.
    const pages = merge % 2 === 0 ? [`/${name}`, '/home'] : [`/${name}`];
    const rows = pages.map((page) => ({ page, views: 1 }));
    await table
      .merge(rows, { on: ['page'], onEvent: (event) => report(name, event) })
      .whenMatchedUpdate({ set: { views: sql`t.views + s.views` } })
      .whenNotMatchedInsertAll()
      .execute();
  }
  process.disconnect();
}

function report(name, event) {
  if (event.type === 'lost-race') console.log(`${name} lost the race for version ${event.version}`);
  if (event.type === 'rebased') {
    console.log(`${name}   rebased onto version ${event.version}, rows redone: ${event.rowsRedone}`);
  }
  if (event.type === 'committed') console.log(`${name} won version ${event.version} on attempt ${event.attempts}`);
}

async function lead(location) {
  const table = await DeltaTable.create(location, { schema: { page: 'string not null', views: 'long not null' } });
  const names = Array.from({ length: WORKERS }, (_, index) => `worker-${index + 1}`);
  await table.append(names.map((name) => ({ page: `/${name}`, views: 0 })));

  const workers = names.map((name) => fork(fileURLToPath(import.meta.url), [location, name]));
  const exits = Promise.all(workers.map((worker) => once(worker, 'exit')));
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  for (const worker of workers) worker.send('go');
  await exits;

  const rows = await table.toArray();
  console.table(rows.sort((left, right) => left.page.localeCompare(right.page)));
  const total = rows.reduce((sum, { views }) => sum + views, 0n);
  const expected = BigInt(WORKERS * (MERGES + MERGES / 2));
  const isRight = total === expected && rows.length === WORKERS + 1;
  console.log(`Total ${total}, expected ${expected}: ${isRight ? 'every view counted once' : 'WRONG'}`);
  if (!isRight) process.exitCode = 1;
}

const [location, name] = process.argv.slice(2);
if (name) await work(location, name);
else {
  const folder = await mkdtemp(join(tmpdir(), 'deltawright-demo-'));
  await lead(folder).finally(() => rm(folder, { recursive: true }));
}
