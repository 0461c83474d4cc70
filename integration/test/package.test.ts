// What a user gets: the package as npm installs it, outside this checkout.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, readdir, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { startMockServer } from '@deltawright/testing';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installNode, ROOT } from '../support/install.ts';

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
const TOOLS = join(ROOT, 'integration/node_modules/.bin');
/** The oldest release that package.json allows, and the current LTS. */
const NODE_VERSIONS = ['20.19.0', '26.15.1'];
const INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'];

/** Uses each WASM library, and counts the jobs that worker threads finish. */
const LARGE_JOB = `
import { DeltaTable } from 'deltawright';

let workerJobs = 0;
process.on('worker', (worker) => worker.on('message', ({ kind }) => { if (kind === 'done') workerJobs++; }));

async function main() {
  const table = await DeltaTable.create('large', { schema: { id: 'long not null', name: 'string' } });
  await table.append(Array.from({ length: 1_500_000 }, (_, id) => ({ id, name: 'name ' + id })));
  const { rowsDeleted } = await table.delete({ where: 'id % 1000 = 7' });
  let rowsLeft = 0;
  for await (const batch of table.batches({ columns: ['id'] })) rowsLeft += batch.numRows;
  console.log(JSON.stringify({ rowsDeleted, rowsLeft, workerJobs }));
}
main();
`;

/** Meets a fault of the testing entry with the main entry's classes, after an `import` or a `require` of each. */
const FAULTY_STORE = `
async function main() {
  const storage = new FaultStore();
  const table = await DeltaTable.create('memory://faults', { schema: { id: 'long' }, storage });
  storage.dropReply({ method: 'putIfAbsent' });
  const { version } = await table.append([{ id: 1 }, { id: 2 }]);
  const { rowsDeleted } = await table.delete({ where: 'id = 1' });
  const isSameClass = await storage.get('absent').catch((error) => error instanceof ObjectNotFoundError);
  console.log(JSON.stringify({ node: process.versions.node, version, rowsDeleted, isSameClass }));
}
main();
`;
const LOAD = {
  mjs: "import { DeltaTable, ObjectNotFoundError } from 'deltawright'; import { FaultStore } from 'deltawright/testing';",
  cjs: "const { DeltaTable, ObjectNotFoundError } = require('deltawright'), { FaultStore } = require('deltawright/testing');",
};

let scratch: string;
let tarball: Promise<string>;
let example: string;
const projects = {} as Record<'tarball' | 'git', Promise<string>>;

async function runIn(cwd: string, [program, ...args]: string[], variables = {}): Promise<string> {
  // A package manager that started this run leaves its own settings in the environment.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH|npm_(package|lifecycle)_.*)$/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    AWS_EC2_METADATA_DISABLED: 'true',
    METADATA_SERVER_DETECTION: 'none',
    ...variables,
  };
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

const emptyFolder = (name: string) => mkdtemp(join(scratch, `${name}-`));

/** A repository of the working tree as it is now, so that building leaves this checkout's dist alone. */
async function copyOfCheckout(): Promise<string> {
  const copy = await emptyFolder('repository');
  const listed = await runIn(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const paths = listed.split('\0').filter((path) => path && existsSync(join(ROOT, path)));
  for (const path of paths) await cp(join(ROOT, path), join(copy, path));
  await runIn(copy, ['git', 'init', '--quiet']);
  await runIn(copy, ['git', 'add', '--all']);
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((it) => ['-c', it]);
  await runIn(copy, ['git', ...settings, 'commit', '--quiet', '--message', 'Snapshot']);
  return copy;
}

async function pack(repository: string): Promise<string> {
  await symlink(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  const folder = await emptyFolder('packed');
  await runIn(repository, ['npm', 'pack', '--pack-destination', folder]);
  return join(folder, (await readdir(folder))[0]);
}

async function install(source: string): Promise<string> {
  const project = await emptyFolder('project');
  await writeFile(join(project, 'package.json'), '{}');
  await runIn(project, [...INSTALL, source]);
  return project;
}

/** CommonJS has no top-level await. */
function insideFunction(code: string): string {
  const imports = /^import [^;]*;/gm;
  return `${code.match(imports)?.join('\n')}\nasync function main() {${code.replace(imports, '')}}\nmain();\n`;
}

/** Runs a script in a folder of its own, in which it must leave a table that has been written to. */
async function runExample(script: string): Promise<void> {
  const folder = await emptyFolder('run');
  await runIn(folder, [process.execPath, script]);
  const files = await readdir(folder, { recursive: true });
  expect(files.map((path) => basename(path))).toContain('00000000000000000001.json');
}

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'deltawright-package-'));
  example = /^```ts\n(.*?)^```/ms.exec(await readFile(join(ROOT, 'README.md'), 'utf8'))![1];
  const repository = await copyOfCheckout();
  projects.git = install(`git+${pathToFileURL(repository)}`);
  tarball = pack(repository);
  projects.tarball = tarball.then(install);
  // Each test reports the failure of the installation that it needs.
  await Promise.allSettled(Object.values(projects));
});

afterAll(() => rm(scratch, { recursive: true, force: true }));

test.each(['tarball', 'git'] as const)('installed from %s, the README’s example compiles and runs', async (source) => {
  const project = await projects[source];
  await writeFile(join(project, 'by-import.mts'), example);
  await writeFile(join(project, 'by-require.cts'), insideFunction(example));
  // Fails to compile if the types have decayed to `any`.
  const typed = `import { DeltaTable } from 'deltawright';
    const table = await DeltaTable.create('typed', { schema: { id: 'long not null' } });
    // @ts-expect-error
    const id: string = (await table.toArray())[0].id;
    // @ts-expect-error
    await table.append([{ idd: 1 }]);
    // @ts-expect-error
    await table.append([{ id: true }]);`;
  await writeFile(join(project, 'typed.mts'), typed);
  await writeFile(join(project, 'typed.cts'), insideFunction(typed));
  const options = ['--strict', '--module', 'node16', '--target', 'es2022', '--types', 'node'];
  const files = ['by-import.mts', 'by-require.cts', 'typed.mts', 'typed.cts'];
  await runIn(project, [process.execPath, TSC, ...options, '--typeRoots', join(ROOT, 'node_modules/@types'), ...files]);

  expect(await readFile(join(project, 'by-require.cjs'), 'utf8')).toContain('require("deltawright")');
  await runExample(join(project, 'by-import.mjs'));
  await runExample(join(project, 'by-require.cjs'));
});

test('publint and are-the-types-wrong find nothing', async () => {
  expect(await runIn(scratch, [join(TOOLS, 'publint'), 'run', '--strict', await tarball])).not.toMatch(
    /Warnings|Errors/,
  );
  expect(await runIn(scratch, [join(TOOLS, 'attw'), '--no-definitely-typed', await tarball])).toContain(
    'No problems found',
  );
});

describe.each(NODE_VERSIONS)('on Node %s', (node) => {
  test.each(['mjs', 'cjs'] as const)('both entries work together from .%s', async (extension) => {
    const script = join(await projects.tarball, `faults.${extension}`);
    await writeFile(script, LOAD[extension] + FAULTY_STORE);
    const output = JSON.parse(await runIn(scratch, [await installNode(node), script]));
    expect(output).toEqual({ node, version: 1, rowsDeleted: 1, isSameClass: true });
  });

  test('npx deltawright loads a file and reads it back', async () => {
    const project = await projects.tarball;
    const PATH = [dirname(await installNode(node)), process.env.PATH].join(delimiter);
    // `--no` keeps npx from fetching a package of that name, if ours has no such command.
    const npx = (...args: string[]) => runIn(project, ['npx', '--no', '--', 'deltawright', ...args], { PATH });
    await writeFile(join(project, 'orders.csv'), 'id,status\n7,paid\n');
    await npx('append', `orders-${node}`, 'orders.csv', '--create');
    expect(await npx('read', `orders-${node}`, '--where', 'id = 7')).toContain('paid');
  });
});

test.each(['mjs', 'cjs'] as const)(
  'without the optional SDK, a .%s bundle builds and gs:// says so',
  async (extension) => {
    const server = await startMockServer(() => ({ status: 400 }));
    onTestFinished(server.close);
    const installed = join(await projects.tarball, 'node_modules');
    const project = await emptyFolder('no-optional');
    await cp(join(installed, 'deltawright'), join(project, 'node_modules/deltawright'), { recursive: true });
    const contents = `${LOAD[extension]}
    DeltaTable.open('gs://lake/t', { storage: { endpoint: '${server.endpoint}' } }).catch((e) => console.log(e.message));`;
    const { dependencies } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
    const outfile = join(project, 'bundle.cjs');
    const options = { bundle: true, platform: 'node', external: Object.keys(dependencies), outfile } as const;
    await build({ stdin: { contents, resolveDir: project }, ...options });
    expect(await runIn(project, [process.execPath, outfile])).toContain('npm install @google-cloud/storage');
  },
);

test('a local table needs neither apache-arrow nor a cloud SDK to be loaded', async () => {
  const project = await emptyFolder('bare');
  const installed = join(await projects.tarball, 'node_modules/deltawright');
  await cp(installed, join(project, 'node_modules/deltawright'), { recursive: true });
  await build({ stdin: { contents: example, loader: 'ts' }, outfile: join(project, 'example.mjs') });
  await runExample(join(project, 'example.mjs'));
});

test('the command shares the library’s copy of the WASM', async () => {
  const dist = join(await projects.tarball, 'node_modules/deltawright/dist');
  const files = await Promise.all(
    (await readdir(dist)).map(async (name) => ({ name, ...(await stat(join(dist, name))) })),
  );
  const large = files.filter(({ size }) => size > 2 ** 20).map(({ name }) => extname(name));
  expect(large.sort()).toEqual(['.cjs', '.mjs']);
});

test('the licences of the bundled libraries come along', async () => {
  const path = join(await projects.tarball, 'node_modules/deltawright/dist/THIRD-PARTY-LICENSES.txt');
  const names = (await readFile(path, 'utf8')).match(/^\S+(?= \d+\.\d+\.\d+ \()/gm);
  expect(names).toEqual(
    expect.arrayContaining(['parquet-wasm', '@guanmingchiu/sqlparser-ts', 'roaring-wasm', 'p-retry']),
  );
});

describe.each([
  ['esm', 'mjs'],
  ['cjs', 'cjs'],
] as const)('a plain esbuild bundle as %s, with no node_modules', (format, extension) => {
  async function bundle(contents: string): Promise<string> {
    const outfile = join(await emptyFolder('bundle'), `main.${extension}`);
    const stdin = { contents, loader: 'ts', resolveDir: await projects.tarball } as const;
    const { warnings } = await build({ stdin, bundle: true, platform: 'node', format, outfile });
    expect(warnings).toEqual([]);
    return outfile;
  }

  test('runs the README’s example', async () => {
    await runExample(await bundle(format === 'cjs' ? insideFunction(example) : example));
  });

  test('runs a large job on worker threads', async () => {
    const output = JSON.parse(await runIn(await emptyFolder('run'), [process.execPath, await bundle(LARGE_JOB)]));
    expect(output).toMatchObject({ rowsDeleted: 1_500, rowsLeft: 1_498_500 });
    expect(output.workerJobs).toBeGreaterThan(0);
  });
});
