import { expect, test } from 'vitest';
import { run, stores } from '../support/index.ts';

test.each(stores)('an idle handle on $name does not keep its process alive', async (store) => {
  const { url, env } = store.newTable();
  const output = await run([process.execPath, 'integration/test/idle-child.mjs', url], env);
  expect(JSON.parse(output)).toEqual({ changed: 3, usedWorkers: true, holding: [] });
});
