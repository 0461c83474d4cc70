import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { DeltaTable } from '@deltawright/deltawright';
import { memoryStoreAt } from '@deltawright/storage';
import { onTestFinished } from 'vitest';
import { type Io, main } from '../src/main.ts';

export class Capture extends Writable {
  text = '';

  constructor(screen?: { columns: number }) {
    super();
    if (screen) Object.assign(this, { isTTY: true, ...screen });
  }

  override _write(chunk: Buffer, _: unknown, done: () => void) {
    this.text += chunk;
    done();
  }
}

/** Runs the command in this process. `screen` makes both outputs terminals, and `input` is standard input. */
export async function command(
  argv: string[],
  options: Partial<Io> & { screen?: { columns: number }; input?: string } = {},
) {
  const { screen, input = '', ...io } = options;
  const [stdout, stderr] = [new Capture(screen), new Capture(screen)];
  const stdin = Readable.from([Buffer.from(input)]);
  const code = await main(argv, { stdin, stdout, stderr, signal: new AbortController().signal, ...io });
  return { code, stdout: stdout.text, stderr: stderr.text };
}

/** The result of a command that must succeed. */
export async function json(argv: string[], options?: Parameters<typeof command>[1]) {
  const { code, stdout, stderr } = await command([...argv, '--json'], options);
  if (code !== 0) throw new Error(`Exit code ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

export const newUrl = () => `memory://${randomUUID()}/table`;

export async function tableWith(schema: Record<string, string>, rows: object[], options = {}) {
  const url = newUrl();
  const table = await DeltaTable.create(url, { schema, ...options });
  if (rows.length > 0) await table.append(rows);
  return { url, table, store: memoryStoreAt(url) };
}

/** Three orders, at version 1. */
export const orders = (options = {}) =>
  tableWith(
    { id: 'integer not null', status: 'string', total: 'decimal(12,2)' },
    [
      { id: 1, status: 'open', total: '10.00' },
      { id: 2, status: 'open', total: '20.50' },
      { id: 3, status: 'void', total: null },
    ],
    options,
  );

/** Each row's values, joined by spaces, in sorted order. */
export async function contents(url: string) {
  const rows = await (await DeltaTable.open(url)).toArray({ timestamps: 'string' });
  return rows.map((row) => Object.values(row).map(String).join(' ')).sort();
}

export async function objectsIn(url: string) {
  const objects = [];
  for await (const object of memoryStoreAt(url).list('')) objects.push(object);
  return objects;
}

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'deltawright-cli-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return {
    path,
    names: () => readdirSync(path),
    file(name: string, text: string) {
      writeFileSync(join(path, name), text);
      return join(path, name);
    },
  };
}
