import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { DeltaType, StructType } from '@deltawright/schema';
import { parse, stringify } from 'lossless-json';
import { ROOT, run } from './install.ts';
import type { Row } from './peers.ts';
import { settings } from './settings.ts';
import { diskTable, type TestTable } from './stores.ts';

/** A file of the corpus: tables that other engines wrote, which are not this project's and so are kept outside it. */
function corpusFile(name: string): string {
  const folder = process.env.DELTAWRIGHT_TEST_CORPUS;
  if (!folder)
    throw new Error('Only tests in integration/corpus/ may use the corpus, which DELTAWRIGHT_TEST_CORPUS names.');
  const path = resolve(ROOT, folder, name);
  if (!existsSync(path)) throw new Error(`DELTAWRIGHT_TEST_CORPUS names no corpus, as ${path} is missing.`);
  return path;
}

export interface CorpusEntry {
  readonly name: string;
  readonly rows?: number;
  readonly features?: string[];
  readonly partitionBy?: string[];
  /** Set for a table that is broken on purpose, or lacks its data files. */
  readonly sparkError?: string;
}

export interface CorpusTable extends TestTable {
  /** The latest version as Spark read it, in the peers' row form. Large and broken tables have none. */
  expectedRows(schema: StructType): Row[] | undefined;
}

export const corpus = {
  entries(): CorpusEntry[] {
    const index = corpusFile('index.json');
    return Object.entries<object>(JSON.parse(readFileSync(index, 'utf8'))).map(([name, entry]) => ({ name, ...entry }));
  },

  /** A copy on disk, which the test may change. */
  async unpack(name: string): Promise<CorpusTable> {
    const folder = await mkdtemp(join(settings().scratch, 'corpus-'));
    await run(['tar', '-xzf', corpusFile(`${name}.tar.gz`), '-C', folder]);
    const expected = join(folder, 'expected.jsonl');
    return {
      ...diskTable(join(folder, 'table')),
      expectedRows(schema) {
        if (!existsSync(expected)) return undefined;
        const lines = readFileSync(expected, 'utf8').split('\n').filter(Boolean);
        return lines.map((line) => sparkJsonRow(line, schema));
      },
    };
  },
};

/** A row of Spark's JSON in the peers' form. A variant is plain JSON, as Spark's text does not keep its types. */
export function sparkJsonRow(line: string, schema: StructType): Row {
  return fromSparkJson(parse(line), schema) as Row;
}

function fromSparkJson(json: unknown, type: DeltaType): unknown {
  if (json === null || json === undefined) return null;
  switch (type.kind) {
    case 'struct':
      return Object.fromEntries(type.fields.map(({ name, type }) => [name, fromSparkJson((json as Row)[name], type)]));
    case 'array':
      return (json as unknown[]).map((element) => fromSparkJson(element, type.element));
    case 'map':
      return new Map(
        Object.entries(json).map(([key, value]) => [fromSparkJson(key, type.key), fromSparkJson(value, type.value)]),
      );
    case 'boolean':
      return String(json) === 'true';
    case 'byte':
    case 'short':
    case 'integer':
    case 'double':
      return Number(String(json));
    case 'float':
      return Math.fround(Number(String(json)));
    case 'long':
      return BigInt(String(json));
    case 'decimal':
      return plainDecimal(String(json));
    case 'binary':
      return new Uint8Array(Buffer.from(json as string, 'base64'));
    case 'variant':
      return JSON.parse(stringify(json) as string);
    default:
      return json;
  }
}

/** Java writes a small decimal with an exponent, as `1.20E-9`. */
function plainDecimal(text: string): string {
  return text.replace(
    /(\d)\.?(\d*)E-(\d+)/,
    (_, first, rest, exponent) => `0.${'0'.repeat(Number(exponent) - 1)}${first}${rest}`,
  );
}
