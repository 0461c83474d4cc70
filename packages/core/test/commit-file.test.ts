import { type Action, formatCommit, parseCommit, removalOf } from '@deltawright/core';
import { describe, expect, it } from 'vitest';
import { addOf, errorOf, metadataOf, vectorAt } from './tables.ts';

const parse = (text: string | Uint8Array) => parseCommit(Buffer.from(text), 3, '_delta_log/3.json');
const format = (actions: any[]) => Buffer.from(formatCommit(actions)).toString();

describe('commit files', () => {
  const actions: Action[] = [
    { commitInfo: { timestamp: 5, txnId: 'x', operationMetrics: { numFiles: '1' }, notebook: { id: '7' } } },
    { protocol: { minReaderVersion: 3, minWriterVersion: 7, readerFeatures: [], writerFeatures: ['appendOnly'] } },
    { metaData: metadataOf({ id: 'long' }, { name: 'a\nb\u2028🌼', configuration: { k: 'v' } }) },
    { add: addOf('a', { partitionValues: { p: null }, tags: { t: 'u' }, deletionVector: vectorAt(9), stats: '{}' }) },
    { remove: removalOf(addOf('a', { deletionVector: vectorAt(1) }), { nowMs: 4, dataChange: true }) },
    { txn: { appId: 'app', version: 2n, lastUpdated: 3 } },
    { domainMetadata: { domain: 'd', configuration: '{}', removed: false } },
    { cdc: { path: '_change_data/c', partitionValues: {}, size: 2, dataChange: false } },
  ];

  it('round-trips every action', () => {
    expect(parse(formatCommit(actions))).toEqual({ version: 3, actions, info: (actions[0] as any).commitInfo });
  });

  it.each([9007199254740993n, 2n ** 63n - 1n, -(2n ** 63n)])('keeps the transaction version %s', (version) => {
    const text = format([{ txn: { appId: 'a', version } }]);
    expect(text).toBe(`{"txn":{"appId":"a","version":${version}}}\n`);
    expect(parse(text).actions).toEqual([{ txn: { appId: 'a', version } }]);
  });

  it('writes no explicit null but a partition value', () => {
    const add = { ...addOf('a', { partitionValues: { p: null } }), deletionVector: null, tags: null };
    expect(format([{ add }, { commitInfo: { userMetadata: null } }])).toBe(
      '{"add":{"path":"a","partitionValues":{"p":null},"size":1,"modificationTime":0,"dataChange":true}}\n' +
        '{"commitInfo":{}}\n',
    );
  });

  it('ignores unknown actions and fields, nulls and blank lines', () => {
    const commit = parse(
      '{"future":{"x":1}}\r\n\r\n{"txn":null,"add":{"path":"a","size":1,"deletionVector":null,"novel":1}}\r\n' +
        '{"commitInfo":{"timestamp":"noon","isBlindAppend":"true","job":1}}',
    );
    expect(commit.actions).toEqual([{ add: addOf('a') }, { commitInfo: { job: 1 } }]);
  });

  it('refuses a commit cut anywhere inside a line', () => {
    const bytes = formatCommit(actions);
    for (let length = 0; length < bytes.length; length++) {
      if (bytes[length] === 10 || bytes[length - 1] === 10) continue;
      const error = errorOf(() => parse(bytes.subarray(0, length)));
      expect([error.code, error.message.includes('_delta_log/3.json')]).toEqual(['DELTA_CORRUPT_TABLE', true]);
    }
  });

  it.each([
    ['[]', 'an action'],
    ['{"add":{"size":1}}', 'add.path'],
    ['{"add":{"path":"a","size":"1"}}', 'add.size'],
    ['{"remove":{"path":"a","deletionVector":{}}}', 'deletionVector.storageType'],
    ['{"txn":{"appId":"a","version":9223372036854775808}}', 'txn.version'],
    ['{"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":"x"}}', 'readerFeatures'],
  ])('refuses %s', (line, field) => {
    expect(errorOf(() => parse(line))).toMatchObject({
      code: 'DELTA_CORRUPT_TABLE',
      message: expect.stringContaining(field),
    });
  });

  it('will not write one path twice among adds or removes, or one application twice', () => {
    const remove = { path: 'a', dataChange: true };
    const txn = { appId: 'a', version: 1n };
    expect(() => format([{ add: addOf('a~') }, { add: addOf('a%7E', { deletionVector: vectorAt(1) }) }])).toThrow(
      /two/,
    );
    expect(() => format([{ remove }, { remove }])).toThrow(/two/);
    expect(() => format([{ txn }, { txn }])).toThrow(/two/);
  });
});
