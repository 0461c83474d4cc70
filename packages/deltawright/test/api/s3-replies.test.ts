import type { MockHandler, MockRequest } from '@deltawright/testing';
import { expect, test } from 'vitest';
import { bucket, credentials, s3Error, serve } from '../../../storage-s3/test/mock-s3.ts';
import { DeltaTable } from '../../src/index.ts';
import { commitPath } from '../support.ts';
import { refused } from './helpers.ts';

const isCommit = ({ method, path }: MockRequest) => method === 'PUT' && path.includes('_delta_log/');

/** Creates a table on a server whose listings are empty. */
async function createOn(handler: MockHandler) {
  const { endpoint, requests } = await serve((request, response) =>
    request.query.has('list-type')
      ? { body: '<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>' }
      : handler(request, response),
  );
  const created = DeltaTable.create('s3://lake/t', { schema: { id: 'long' }, storage: { endpoint, credentials } });
  return { created, commits: () => requests.filter(isCommit).map(({ path }) => path) };
}

test('a server that accepts a second create-only put is refused before any commit', async () => {
  const { created, commits } = await createOn(bucket({ honoursCondition: false }));
  await refused(created, 'DELTA_STORAGE_UNSAFE');
  expect(commits()).toEqual([]);
});

test('after a 409 that stores nothing, the same version is tried again', async () => {
  const sound = bucket();
  let conflicts = 1;
  const { created, commits } = await createOn((request, response) =>
    isCommit(request) && conflicts-- > 0 ? s3Error(409, 'ConditionalRequestConflict') : sound(request, response),
  );
  await created;
  expect(commits()).toEqual([0, 0].map((version) => `/lake/t/${commitPath(version)}`));
});
