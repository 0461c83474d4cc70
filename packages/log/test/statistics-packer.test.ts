import { expect, test } from 'vitest';
import { StatisticsPacker } from '../src/statistics-packer.ts';
import { add } from './support.ts';

const isPacked = (action: any) => Object.getOwnPropertyDescriptor(action.add, 'stats')?.get !== undefined;

test('packed statistics read back exactly, in any order and through copies, and only a large table has them', () => {
  const packer = new StatisticsPacker();
  const texts = ['{"a":"é🌼"}', '', undefined, '{"a":"\ud83c"}', 'x'.repeat(100_000)];
  const adds = Array.from({ length: 40 }, (_, i) => add(`f${i}`, { stats: texts[i % 5]?.replace('a', `a${i}`) }));
  expect(packer.pack(adds).some(isPacked)).toBe(false);

  packer.pack([add('filler', { stats: ' '.repeat(32 * 2 ** 20) })]);
  const txn = { txn: { appId: 'app', version: 1n } };
  const packed: any[] = packer.pack([...adds, txn]);
  expect(packed.pop()).toBe(txn);
  expect(packed.filter(isPacked)).toHaveLength(16);
  expect(packed.toReversed().map((action) => ({ add: { ...action.add } }))).toEqual(adds.toReversed());
  expect(structuredClone(packed)).toEqual(adds);
});
