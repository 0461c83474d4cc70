/** Where the servers and peers of this run are. Child processes inherit it through the environment. */
export interface Settings {
  readonly s3: { readonly endpoint: string; readonly accessKey: string; readonly secretKey: string };
  readonly azure: { readonly endpoint: string; readonly account: string; readonly accountKey: string };
  /** The name of both the bucket and the container. */
  readonly bucket: string;
  readonly peerSocket: string;
  /** A folder that is removed when the run ends. */
  readonly scratch: string;
}

export const SETTINGS_VARIABLE = 'DELTAWRIGHT_TEST_SETTINGS';

/** The servers of docker/compose.yaml. Those that a run starts itself take the same credentials. */
export const COMPOSE: Pick<Settings, 's3' | 'azure'> = {
  s3: { endpoint: 'http://127.0.0.1:9000', accessKey: 'testuser', secretKey: 'testsecret123' },
  azure: { endpoint: 'http://127.0.0.1:10000/testacct', account: 'testacct', accountKey: btoa('test-key') },
};

export function settings(): Settings {
  const text = process.env[SETTINGS_VARIABLE];
  if (!text) throw new Error('No servers are running. Use `pnpm integration`, or call startServices() first.');
  return JSON.parse(text);
}

/** Adds the cases that take too long for every run. */
export const FULL = process.env.DELTAWRIGHT_TEST_FULL === '1';
