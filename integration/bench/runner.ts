import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { PYTHON, run, settings, type TestTable } from '../support/index.ts';
import { installOnce, PEER_SCRIPTS, SPARK_JARS } from '../support/install.ts';
import type { Engine } from './workload.ts';

const LANCE = 'pylance==15.0.0';
const MEMORY_POLL_MS = 10;

export const script = (name: string) => fileURLToPath(new URL(`runners/${name}`, import.meta.url));

const children = new Set<ChildProcess>();
let hasHalted = false;

/** Ends every process that the workload started, and lets it start no more until `resume`. */
export function halt(): void {
  hasHalted = true;
  for (const child of children) child.kill('SIGKILL');
}

export function resume(): void {
  hasHalted = false;
}

function start([program, ...args]: readonly string[], env: NodeJS.ProcessEnv) {
  if (hasHalted) throw new Error('The workload was stopped.');
  const child = spawn(program, args, { env: { ...process.env, TMPDIR: settings().scratch, TZ: 'UTC', ...env } });
  children.add(child);
  let errors = '';
  child.stderr.on('data', (text) => {
    errors = `${errors}${text}`.slice(-2_000);
  });
  // A process that has ended is reported by its exit, not by its pipe.
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([code, signal]) => {
    children.delete(child);
    return code === 0 ? undefined : new Error(`${args[0]} ended with ${signal ?? code}:\n${errors}`);
  });
  return { child, ended };
}

/** The most that a process has held, added to that of its children, such as Spark's JVM. Known on Linux only. */
function peakBytesOf(pid: number | string | undefined): number {
  try {
    const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    const others = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return others.reduce((total, other) => total + peakBytesOf(other), own);
  } catch {
    return 0;
  }
}

/** Times a process from its start to its exit. */
export async function launch(command: readonly string[], env: NodeJS.ProcessEnv, input?: string[]) {
  const feeder = input && start(input, {});
  const startMs = performance.now();
  const { child, ended } = start(command, env);
  child.stdout.resume();
  if (feeder) feeder.child.stdout.pipe(child.stdin);
  else child.stdin.end();
  let peakBytes = 0;
  const poll = setInterval(() => {
    peakBytes = Math.max(peakBytes, peakBytesOf(child.pid));
  }, MEMORY_POLL_MS);
  const failure = await ended.finally(() => clearInterval(poll));
  const seconds = (performance.now() - startMs) / 1000;
  const error = failure ?? (await feeder?.ended);
  if (error) throw error;
  return { seconds, peakBytes };
}

async function commandOf(name: Engine | 'data'): Promise<[string[], NodeJS.ProcessEnv]> {
  switch (name) {
    case 'deltawright':
      return [[process.execPath, script('deltawright.mjs')], {}];
    case 'delta-rs':
      return [[PYTHON, script('delta_rs_runner.py')], {}];
    case 'data':
      return [[PYTHON, script('data_tools.py')], { PYTHONPATH: PEER_SCRIPTS }];
    case 'lance': {
      const folder = await installOnce('lance', LANCE, async (target) => {
        await run(['python3', '-m', 'venv', target]);
        await run([join(target, 'bin/pip'), 'install', '--disable-pip-version-check', LANCE]);
      });
      return [[join(folder, 'bin/python'), script('lance_runner.py')], {}];
    }
    case 'spark': {
      const env = {
        PYTHONPATH: PEER_SCRIPTS,
        PYSPARK_PYTHON: PYTHON,
        SPARK_LOCAL_IP: '127.0.0.1',
        SPARK_LOCAL_DIRS: join(settings().scratch, 'spark'),
        SPARK_PEER_SETTINGS: JSON.stringify({ s3: settings().s3, jars: SPARK_JARS, javaOptions: '' }),
      };
      return [[PYTHON, script('spark_runner.py')], env];
    }
  }
}

/** A process that answers each JSON line with another. Each engine has its own, so that its memory can be measured. */
export class Runner {
  readonly #process;
  readonly #replies;

  static async start(name: Engine | 'data'): Promise<Runner> {
    return new Runner(start(...(await commandOf(name))));
  }

  private constructor(started: ReturnType<typeof start>) {
    this.#process = started;
    this.#replies = createInterface({ input: started.child.stdout })[Symbol.asyncIterator]();
  }

  /** Its input included. */
  get peakBytes(): number {
    return peakBytesOf(this.#process.child.pid);
  }

  get isRunning(): boolean {
    return children.has(this.#process.child) && !this.#process.child.killed;
  }

  /** Sends a command that has no reply. */
  tell(name: string, values: object = {}): void {
    this.#process.child.stdin.write(`${JSON.stringify({ name, ...values })}\n`);
  }

  async ask<Reply>(name: string, values: object): Promise<Reply> {
    this.tell(name, values);
    const { value, done } = await this.#replies.next();
    if (done) throw (await this.#process.ended) ?? new Error(`A runner ended during ${name}.`);
    return JSON.parse(value);
  }

  async stop(): Promise<void> {
    this.#process.child.stdin.end();
    await this.#process.ended;
  }
}

export function reach({ url, storage, deltaRsOptions }: TestTable) {
  return { url, storage, deltaRsOptions };
}
