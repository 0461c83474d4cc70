import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import pRetry from 'p-retry';
import { installFakeGcs, installMinio, installPeers, PEER_SCRIPTS, PYTHON, SPARK_JARS } from './install.ts';
import { COMPOSE, SETTINGS_VARIABLE, type Settings, settings } from './settings.ts';
import { azuriteContainer, minioClient } from './stores.ts';

export interface ServiceOptions {
  /** Use the servers of docker/compose.yaml, which must be up. */
  readonly compose?: boolean;
}

export interface Services extends Settings {
  /** Ends the processes that `startServices` began, and removes their data. */
  stop(): Promise<void>;
}

/**
 * Installs what is missing and starts MinIO, Azurite and the peers. Every other support module works after this, here
 * and in child processes. It also drops this process's cloud variables, so that no test reaches a real account.
 */
export async function startServices({ compose }: ServiceOptions = {}): Promise<Services> {
  const scratch = await mkdtemp(join(tmpdir(), 'deltawright-'));
  isolateEnvironment(scratch);
  const daemons = new Daemons(scratch);
  const stop = async () => {
    await daemons.stop();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    const given = givenServers(compose);
    const starts = [given.s3 ?? startMinio(daemons), given.azure ?? startAzurite(daemons), installPeers()] as const;
    // Nothing may still be starting when a failure stops the rest.
    await Promise.allSettled(starts);
    const [s3, azure] = await Promise.all(starts);
    const peerSocket = await startPeers(daemons, s3, SHORT_LIVED_JVM);
    const settings: Settings = { s3, azure, bucket: 'deltawright-tests', peerSocket, scratch };
    process.env[SETTINGS_VARIABLE] = JSON.stringify(settings);
    await createBuckets(settings.bucket);
    return { ...settings, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Short queries end sooner with the quick compiler alone, whose code cache defaults to a size that Spark soon fills. */
const SHORT_LIVED_JVM = '-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -XX:+UseSerialGC -Xms2g -Xmn1g';

const CLOUD_VARIABLE = /^(AWS|AZURE|AZURITE|GOOGLE|STORAGE_EMULATOR)_/i;

function isolateEnvironment(scratch: string): void {
  for (const name of Object.keys(process.env)) if (CLOUD_VARIABLE.test(name)) delete process.env[name];
  Object.assign(process.env, {
    AWS_EC2_METADATA_DISABLED: 'true',
    METADATA_SERVER_DETECTION: 'none',
    AWS_CONFIG_FILE: join(scratch, 'no-aws-config'),
    AWS_SHARED_CREDENTIALS_FILE: join(scratch, 'no-aws-credentials'),
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  });
}

function givenServers(compose = false): Partial<Pick<Settings, 's3' | 'azure'>> {
  const given = (name: string) => process.env[`DELTAWRIGHT_TEST_${name}`] || undefined;
  const s3 = {
    endpoint: given('S3_ENDPOINT') ?? COMPOSE.s3.endpoint,
    accessKey: given('S3_ACCESS_KEY') ?? COMPOSE.s3.accessKey,
    secretKey: given('S3_SECRET_KEY') ?? COMPOSE.s3.secretKey,
  };
  const azure = {
    endpoint: given('AZURE_ENDPOINT') ?? COMPOSE.azure.endpoint,
    account: given('AZURE_ACCOUNT') ?? COMPOSE.azure.account,
    accountKey: given('AZURE_ACCOUNT_KEY') ?? COMPOSE.azure.accountKey,
  };
  return {
    s3: compose || given('S3_ENDPOINT') ? s3 : undefined,
    azure: compose || given('AZURE_ENDPOINT') ? azure : undefined,
  };
}

async function startMinio(daemons: Daemons): Promise<Settings['s3']> {
  const minio = await installMinio();
  const home = join(daemons.scratch, 'minio');
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    MINIO_ROOT_USER: COMPOSE.s3.accessKey,
    MINIO_ROOT_PASSWORD: COMPOSE.s3.secretKey,
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
    MINIO_CALLHOME_ENABLE: 'off',
  };
  return onFreePort(async (port) => {
    const endpoint = `http://127.0.0.1:${port}`;
    const flags = ['--address', `127.0.0.1:${port}`, '--certs-dir', join(home, 'certs'), '--quiet'];
    const ready = async () => (await statusOf(`${endpoint}/minio/health/cluster`)) === 200;
    await daemons.start('minio', [...minio, 'server', join(home, 'data'), ...flags], env, ready);
    return { ...COMPOSE.s3, endpoint };
  });
}

function startAzurite(daemons: Daemons): Promise<Settings['azure']> {
  const { account, accountKey } = COMPOSE.azure;
  const main = createRequire(import.meta.url).resolve('azurite/dist/src/blob/main.js');
  const flags = ['--disableTelemetry', '--silent', '--inMemoryPersistence', '--skipApiVersionCheck'];
  return onFreePort(async (port) => {
    const endpoint = `http://127.0.0.1:${port}/${account}`;
    const command = [process.execPath, main, '--blobHost', '127.0.0.1', '--blobPort', `${port}`, ...flags];
    const ready = async () => (await statusOf(endpoint)) !== undefined;
    await daemons.start('azurite', command, { AZURITE_ACCOUNTS: `${account}:${accountKey}` }, ready);
    return { endpoint, account, accountKey };
  });
}

/** Installs and starts fake-gcs-server, with the run's bucket. Only the tests that need it wait for its build. */
export async function startFakeGcs(): Promise<{ endpoint: string; stop(): Promise<void> }> {
  const program = await installFakeGcs();
  const daemons = new Daemons(await mkdtemp(join(settings().scratch, 'gcs-')));
  return onFreePort(async (port) => {
    const endpoint = `http://127.0.0.1:${port}`;
    const flags = ['-backend', 'memory', '-scheme', 'http', '-host', '127.0.0.1', '-port', `${port}`];
    const ready = async () => (await statusOf(endpoint)) !== undefined;
    await daemons.start('fake-gcs-server', [program, ...flags, '-log-level', 'error'], {}, ready);
    await fetch(`${endpoint}/storage/v1/b`, { method: 'POST', body: JSON.stringify({ name: settings().bucket }) });
    return { endpoint, stop: () => daemons.stop() };
  });
}

async function startPeers(daemons: Daemons, s3: Settings['s3'], javaOptions: string): Promise<string> {
  const socket = join(daemons.scratch, 'peers.sock');
  const env = {
    ...process.env,
    TZ: 'UTC',
    TMPDIR: daemons.scratch,
    PYSPARK_PYTHON: PYTHON,
    SPARK_LOCAL_IP: '127.0.0.1',
    SPARK_LOCAL_DIRS: join(daemons.scratch, 'spark'),
    SPARK_PEER_SETTINGS: JSON.stringify({ s3, jars: SPARK_JARS, javaOptions }),
  };
  await daemons.start('peers', [PYTHON, join(PEER_SCRIPTS, 'serve.py'), socket], env, async () => existsSync(socket));
  return socket;
}

async function createBuckets(bucket: string): Promise<void> {
  const minio = minioClient();
  const exists = (error: { code?: string }) => {
    if (error.code !== 'BucketAlreadyOwnedByYou') throw error;
  };
  await Promise.all([minio.makeBucket(bucket).catch(exists), azuriteContainer().createIfNotExists()]);
}

/** Someone else can take a port between its choice and its use. */
export function onFreePort<T>(start: (port: number) => Promise<T>): Promise<T> {
  return pRetry(async () => start(await getPort({ host: '127.0.0.1' })), { retries: 1, minTimeout: 0 });
}

function statusOf(url: string): Promise<number | undefined> {
  return fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(5_000) }).then(
    (response) => response.status,
    () => undefined,
  );
}

/** The long-lived processes of one run. Each leads a process group, so that its children end with it. */
export class Daemons {
  readonly scratch: string;
  readonly #running = new Set<ChildProcess>();
  readonly #killAll = () => {
    for (const { pid } of this.#running) if (pid) process.kill(-pid, 'SIGKILL');
  };
  readonly #abandon = () => {
    this.#killAll();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  readonly #interrupted = () => process.exit(130);

  constructor(scratch: string) {
    this.scratch = scratch;
    process.on('exit', this.#abandon);
    for (const signal of STOP_SIGNALS) process.on(signal, this.#interrupted);
  }

  async start(name: string, command: string[], env: NodeJS.ProcessEnv, ready: () => Promise<boolean>) {
    const logFile = join(this.scratch, `${name}.log`);
    const log = openSync(logFile, 'a');
    const child = spawn(command[0], command.slice(1), {
      cwd: this.scratch,
      env,
      stdio: ['pipe', log, log],
      detached: true,
    });
    closeSync(log);
    await once(child, 'spawn');
    this.#running.add(child);
    child.once('exit', () => this.#running.delete(child));
    for (const deadline = Date.now() + 120_000; !(await ready()); await sleep(50)) {
      if (!this.#running.has(child) || Date.now() > deadline) {
        throw new Error(`${name} did not start:\n${readFileSync(logFile, 'utf8')}`);
      }
    }
  }

  async stop(): Promise<void> {
    const exits = [...this.#running].map((child) => once(child, 'exit'));
    this.#killAll();
    await Promise.all(exits);
    process.off('exit', this.#abandon);
    for (const signal of STOP_SIGNALS) process.off(signal, this.#interrupted);
  }
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
