import { execFile } from 'node:child_process';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import lockfile from 'proper-lockfile';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PEER_SCRIPTS = join(ROOT, 'integration/peers');
const CACHE = join(ROOT, '.cache');
/** The interpreter that has delta-rs, Spark and DuckDB. */
export const PYTHON = join(CACHE, 'peers/bin/python');
export const MINIO_RELEASE = '2025.01.20.14.49.07';
export const SPARK_JARS = join(CACHE, 'spark/jars');

/** Runs a program to its end and returns its output, which a failure's message holds too. */
export async function run(command: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const options = { cwd: ROOT, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  const { stdout } = await promisify(execFile)(command[0], command.slice(1), options).catch((error) => {
    if (error.code !== 'ENOENT') throw new Error(`${error.message}\n${error.stdout}`);
    throw new Error(`The integration tests need ${command[0]} on the PATH: see integration/README.md.`);
  });
  return stdout;
}

/** Lets one of the runs in this checkout do `work` at a time. */
export async function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  await mkdir(CACHE, { recursive: true });
  const retries = { retries: 3_000, minTimeout: 300, maxTimeout: 300 };
  const release = await lockfile.lock(join(CACHE, name), { realpath: false, stale: 60_000, retries });
  return work().finally(release);
}

/** Fills `.cache/<name>`, unless a run has finished doing so from the same recipe. */
export function installOnce(
  name: string,
  recipe: string,
  install: (folder: string) => Promise<unknown>,
): Promise<string> {
  return exclusively(name, async () => {
    const folder = join(CACHE, name);
    const stamp = join(folder, '.installed');
    if ((await readFile(stamp, 'utf8').catch(() => undefined)) === recipe) return folder;
    console.error(`Installing .cache/${name}`);
    await rm(folder, { recursive: true, force: true });
    await install(folder);
    await writeFile(stamp, recipe);
    return folder;
  });
}

export async function installPeers(): Promise<void> {
  const requirements = join(PEER_SCRIPTS, 'requirements.txt');
  const fetchJars = join(PEER_SCRIPTS, 'fetch_jars.py');
  const pins = await readFile(requirements, 'utf8');
  await installOnce('peers', pins, async (folder) => {
    await run(['python3', '-m', 'venv', folder]);
    await run([PYTHON, '-m', 'pip', 'install', '--disable-pip-version-check', '--no-compile', '-r', requirements]);
  });
  await installOnce('spark', pins + (await readFile(fetchJars, 'utf8')), (folder) =>
    run([PYTHON, fetchJars, folder], { SPARK_LOCAL_IP: '127.0.0.1', PYSPARK_PYTHON: PYTHON }),
  );
}

/** The command that runs MinIO's server. */
export function installMinio(): Promise<string[]> {
  return condaProgram('minio', `minio-server=${MINIO_RELEASE}`);
}

/** The command that runs Docker Compose, which reads a compose file without an engine. */
export function installCompose(): Promise<string[]> {
  return condaProgram('docker-compose', 'docker-compose=5.5.1');
}

/** The path of fake-gcs-server, which Go builds for this machine. */
export async function installFakeGcs(): Promise<string> {
  const module = 'github.com/fsouza/fake-gcs-server@v1.56.1';
  // The tag and the flags leave out what the tests never use, and shorten the build.
  const command = ['go', 'install', '-tags=disable_grpc_modules', '-ldflags=-s -w', module];
  const folder = await installOnce('fake-gcs-server', module, (GOBIN) => run(command, { GOBIN, CGO_ENABLED: '0' }));
  return join(folder, 'fake-gcs-server');
}

/** The path of another release of Node, from the npm package that holds its binary for this machine. */
export async function installNode(version: string): Promise<string> {
  const name = `node-${process.platform === 'darwin' && process.arch === 'arm64' ? 'bin-' : ''}${process.platform}-${process.arch}`;
  const flags = ['--no-save', '--no-audit', '--no-fund', '--ignore-scripts'];
  const folder = await installOnce(`node-${version}`, name, (prefix) =>
    run(['npm', 'install', '--prefix', prefix, ...flags, `${name}@${version}`]),
  );
  return join(folder, 'node_modules', name, 'bin/node');
}

/** conda-forge builds MinIO for x86-64 alone. Such Go programs are static, so on Arm Linux qemu runs them as they are. */
export async function condaProgram(name: string, spec: string): Promise<string[]> {
  const emulated = process.platform === 'linux' && process.arch !== 'x64';
  const channel = ['--override-channels', '-c', 'conda-forge', ...(emulated ? ['--platform', 'linux-64'] : [])];
  const [folder] = await Promise.all([
    installOnce(name, spec, (prefix) =>
      exclusively('micromamba', () => run(['micromamba', 'create', '-y', '-p', prefix, ...channel, spec])),
    ),
    emulated && aptProgram('qemu-x86_64', 'qemu-user'),
  ]);
  return [...(emulated ? ['qemu-x86_64'] : []), join(folder, 'bin', name)];
}

/** Leaves a program that is on the PATH alone. Otherwise a run as root installs Debian's package. */
export async function aptProgram(program: string, aptPackage: string): Promise<void> {
  await exclusively('apt', () =>
    run([program, '--version']).catch(async (missing) => {
      if (process.getuid?.() !== 0) throw missing;
      await run(['apt-get', 'update']);
      return run(['apt-get', 'install', '-y', '--no-install-recommends', aptPackage], {
        DEBIAN_FRONTEND: 'noninteractive',
      });
    }),
  );
}
