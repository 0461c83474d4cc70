import { randomUUID } from 'node:crypto';
import { storeContract } from '@deltawright/testing';
import { expect, test } from 'vitest';
import { memoryStoreAt } from '../src/index.ts';

test.each(storeContract)('$name', ({ run }) => {
  const host = randomUUID();
  return run(async (name) => memoryStoreAt(`memory://${host}/${name}`));
});

test('a trailing slash names the same store', () => {
  expect(memoryStoreAt('memory://a/b/')).toBe(memoryStoreAt('memory://a/b'));
  expect(memoryStoreAt('memory://a/b/').url).toBe('memory://a/b');
});
