import { DeltaLog } from '@deltawright/log';
import {
  type Field,
  isNested,
  type StructType,
  systemRuntime,
  typesWithin,
  VariantScalar,
  variantNull,
} from '@deltawright/schema';
import { LocalStore } from '@deltawright/storage';
import { corpus, type Row } from '../support/index.ts';
import { open } from '../test/helpers.ts';

export const READABLE = corpus.entries().filter(({ sparkError }) => !sparkError);

/** Columns whose logged statistics contradict the data. Any engine that skips files misses some of their rows. */
export const MISDESCRIBED: Record<string, string> = { 'kernel-parsed-stats': 'ts_col', 'rs-issue_1374': 'timestamp' };

/** A copy of a table, with its schema and Spark's reading of it. */
export async function unpacked(name: string) {
  const place = await corpus.unpack(name);
  const { schema } = await new DeltaLog(new LocalStore(place.url), systemRuntime).existing({});
  const table = await open(place);
  const read = async (options: object = {}) =>
    withVariantsAsJson(await table.toArray({ ...options, timestamps: 'string' }), schema);
  return { place, schema, table, read, expected: place.expectedRows(schema) };
}

/** The columns whose values `Object.is` compares as SQL does. */
export function plainFields({ fields }: StructType): Field[] {
  return fields.filter(({ type }) => !isNested(type) && !['binary', 'variant', 'void'].includes(type.kind));
}

function withVariantsAsJson(rows: Row[], schema: StructType): Row[] {
  const plain = (value: any): unknown => {
    if (value === variantNull) return null;
    if (value instanceof VariantScalar) return JSON.parse(JSON.stringify(value));
    if (value instanceof Map) return new Map([...value].map(([key, each]) => [key, plain(each)]));
    if (Array.isArray(value)) return value.map(plain);
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, plain(each)]));
  };
  return [...typesWithin(schema)].some(({ kind }) => kind === 'variant') ? (plain(rows) as Row[]) : rows;
}
