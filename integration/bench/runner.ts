import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { PYTHON, type TestTable } from '../support/index.ts';
import { fileOf, SCHEMA } from './data.ts';
import type { Step } from './workloads.ts';

const script = (name: string) => fileURLToPath(new URL(name, import.meta.url));

const COMMANDS = {
  deltawright: [process.execPath, script('deltawright-runner.mjs')],
  'delta-rs': [PYTHON, script('delta_rs_runner.py')],
};

export type Engine = keyof typeof COMMANDS;

/** One engine in a process of its own, so that its memory can be measured. */
export class Runner {
  readonly #child;
  readonly #replies;

  constructor(engine: Engine) {
    const [program, ...args] = COMMANDS[engine];
    this.#child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#replies = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  /** The most that the process has held, its input included. Known on Linux only. */
  get peakBytes(): number {
    const status = `/proc/${this.#child.pid}/status`;
    return existsSync(status) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) * 1024 : Number.NaN;
  }

  create(table: TestTable) {
    return this.#ask({ name: 'create', table: reach(table), schema: SCHEMA });
  }

  load(step: Step) {
    return this.#ask({ name: 'load', step: 'rows' in step ? { ...step, file: fileOf(step.rows) } : step });
  }

  async run(table: TestTable): Promise<number> {
    return (await this.#ask({ name: 'run', table: reach(table) })).seconds;
  }

  async stop(): Promise<void> {
    const exited = this.#child.exitCode === null && once(this.#child, 'exit');
    this.#child.stdin.end();
    await exited;
  }

  async #ask(command: object) {
    this.#child.stdin.write(`${JSON.stringify(command)}\n`);
    const { value, done } = await this.#replies.next();
    if (done) throw new Error('A runner ended early.');
    return JSON.parse(value);
  }
}

function reach({ url, storage, deltaRsOptions }: TestTable) {
  return { url, storage, deltaRsOptions };
}
