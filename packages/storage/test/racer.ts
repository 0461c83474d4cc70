// Tries to create each version that its parent names, and reports the outcome.
import { LocalStore } from '../src/index.ts';

const store = new LocalStore(process.argv[2]);
process.on('message', async (version: number) => {
  const body = Buffer.from(`${process.pid};`.repeat(1_000));
  process.send?.(await store.putIfAbsent(`log/${version}`, body));
});
process.send?.('ready');
