import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DeltaTable } from '@deltawright/deltawright';
import { afterAll } from 'vitest';
import { type InputOptions, openInput } from '../../src/input/index.ts';

export const folder = mkdtempSync(join(tmpdir(), 'deltawright-input-'));
afterAll(() => rmSync(folder, { recursive: true }));
let count = 0;

export function save(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function newTable(schema: Record<string, string>, options = {}): Promise<any> {
  return DeltaTable.create(`memory://input-${count++}`, { schema, ...options });
}

export const rowsOf = (table: any) => table.toArray({ timestamps: 'string' });

interface Options extends InputOptions {
  /** Without this or `table`, the schema is inferred. */
  schema?: Record<string, string>;
  table?: any;
  extraFields?: boolean;
  write?: (table: any, rows: any, options: any) => Promise<unknown>;
}

export async function loadPaths(paths: string[], options: Options = {}) {
  const notices: string[] = [];
  const input = await openInput(paths, { ...options, onNotice: (notice) => notices.push(notice) });
  try {
    const table = options.table ?? (await newTable(options.schema ?? (await input.inferSchema())));
    const { schema } = await table.describe();
    const write = options.write ?? ((target, rows, more) => target.append(rows, more));
    await input.load({ schema, extraFields: options.extraFields }, (rows, more) => write(table, rows, more));
    return { schema, rows: await rowsOf(table), input, notices };
  } finally {
    await input.close();
  }
}

export function load(content: string | Uint8Array, options: Options & { name?: string } = {}) {
  return loadPaths([save(options.name ?? 'in.csv', content)], options);
}

/** The values of the only column, `v`. */
export async function loadValues(type: string | undefined, texts: string[], options: Options = {}) {
  const content = `v\n${texts.map((text) => (text.includes(',') ? `"${text}"` : text)).join('\n')}`;
  const { schema, rows } = await load(content, { ...options, schema: type ? { v: type } : undefined });
  return { type: schema.v, values: rows.map((row: any) => row.v) };
}

export const rejects = join(folder, 'rejects.jsonl');

export function rejected(): any[] {
  return readFileSync(rejects, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
