import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installCompose, MINIO_RELEASE, ROOT, run } from '../support/install.ts';
import { COMPOSE } from '../support/settings.ts';

test('Docker Compose accepts the file, whose servers are those that the tests expect', async () => {
  const command = [...(await installCompose()), '--file', 'docker/compose.yaml', 'config', '--format', 'json'];
  const { minio, azurite } = JSON.parse(await run(command)).services;
  const onLoopback = (endpoint: string) => {
    const { hostname, port } = new URL(endpoint);
    return [{ host_ip: hostname, published: port, target: Number(port) }];
  };

  expect(minio).toMatchObject({
    ports: onLoopback(COMPOSE.s3.endpoint),
    environment: { MINIO_ROOT_USER: COMPOSE.s3.accessKey, MINIO_ROOT_PASSWORD: COMPOSE.s3.secretKey },
  });
  expect(minio.image.match(/\d+/g).join('.')).toBe(MINIO_RELEASE);

  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'integration/package.json'), 'utf8'));
  expect(azurite).toMatchObject({
    image: expect.stringMatching(`:${devDependencies.azurite}$`),
    ports: onLoopback(COMPOSE.azure.endpoint),
    environment: { AZURITE_ACCOUNTS: `${COMPOSE.azure.account}:${COMPOSE.azure.accountKey}` },
  });
});
