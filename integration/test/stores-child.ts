// Opens a store from the environment alone, commits to every version that it can win, and then falls idle.
import { openStore } from '../../packages/deltawright/src/open-store.ts';

const store = await openStore(process.argv[2]);
const won: number[] = [];
for (let version = 0; version < 30; version++) {
  if ((await store.putIfAbsent(`log/${version}`, Buffer.from(`${process.pid}`))) === 'created') won.push(version);
}
// A socket that is closing is listed for a turn or two of the event loop. A kept one would stay.
for (let turn = 0; turn < 100; turn++) await new Promise((resolve) => setImmediate(resolve));
const holding = process.getActiveResourcesInfo().filter((name) => /TCP|Timeout/.test(name));
console.log(JSON.stringify({ pid: process.pid, won, holding }));
