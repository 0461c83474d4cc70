import { type DeltaType, type Field, field, MAX_TYPE_DEPTH, struct } from '@deltawright/schema';
import { legalName } from '../names.ts';
import { timeType } from '../text/infer.ts';
import { numberType } from '../text/numbers.ts';
import type { Spelling } from '../text/spelling.ts';
import { isExactNumber, isJsonObject, type JsonObject } from './values.ts';

/** Objects with more keys than this between them use their keys as data. */
const MAX_STRUCT_FIELDS = 500;

/** The values under each key. Keys that differ only in case are one. */
export function valuesByKey(objects: readonly JsonObject[]): { name: string; values: unknown[] }[] {
  const columns = new Map<string, { name: string; values: unknown[] }>();
  const byKey = new Map<string, unknown[]>();
  for (const object of objects) {
    for (const [key, value] of Object.entries(object)) {
      if (!byKey.has(key)) {
        const name = legalName(key);
        const column = columns.get(name.toLowerCase()) ?? { name, values: [] };
        columns.set(name.toLowerCase(), column);
        byKey.set(key, column.values);
      }
      byKey.get(key)?.push(value);
    }
  }
  return [...columns.values()];
}

/** From values that were parsed exactly. Values of several kinds are kept as text. */
export function typeOfJson(all: readonly unknown[], spelling: Spelling, depth = 0): DeltaType {
  const values = all.filter((value) => value !== null);
  const inner = (items: readonly unknown[]) => typeOfJson(items, spelling, depth + 1);
  if (values.length === 0) return { kind: 'void' };
  if (values.every((value) => typeof value === 'boolean')) return { kind: 'boolean' };
  if (values.every(isExactNumber)) return numberType(values.map((each) => each.value));
  if (values.every((value) => typeof value === 'string')) return timeType(values, spelling) ?? { kind: 'string' };
  if (depth >= MAX_TYPE_DEPTH) return { kind: 'string' };
  if (values.every(Array.isArray)) return { kind: 'array', element: inner(values.flat()), containsNull: true };
  if (!values.every(isJsonObject)) return { kind: 'string' };
  const columns = valuesByKey(values);
  if (columns.length === 0) return { kind: 'void' };
  if (columns.length <= MAX_STRUCT_FIELDS)
    return struct(columns.map((each): Field => field(each.name, inner(each.values))));
  return {
    kind: 'map',
    key: { kind: 'string' },
    value: inner(columns.flatMap((each) => each.values)),
    valueContainsNull: true,
  };
}
