import { compareValues, type DeltaType, field, struct, type Value } from '@deltawright/schema';
import { evaluationFailed, invalidExpression } from '../errors.ts';
import { BOOLEAN, type Expr, literal, VOID } from '../expr.ts';
import { cast, coerce, comparedType, unify } from '../operators.ts';
import { arrayOf, INTEGER, isIntegral, mapOf, STRING } from '../types.ts';
import { hasValidKeys } from '../values/cast.ts';
import { callOf, constantArgument, type Functions, wrongArgument } from './definition.ts';

function elementOf(name: string, list: Expr): DeltaType {
  if (list.type.kind !== 'array') throw wrongArgument(name, 'an array', list);
  return list.type.element;
}

function mapTypeOf(name: string, map: Expr) {
  if (map.type.kind !== 'map') throw wrongArgument(name, 'a map', map);
  return map.type;
}

/** An array and a value, cast so that the value has the type of the elements. */
function withMember([list, member]: Expr[], name: string): Expr[] {
  const type = comparedType([literal(elementOf(name, list), null), member], name);
  return [cast(list, arrayOf(type)), cast(member, type)];
}

function withKey([map, key]: Expr[], name: string): Expr[] {
  const { key: keyType, value } = mapTypeOf(name, map);
  const type = comparedType([literal(keyType, null), key], name);
  return [cast(map, mapOf(type, value)), cast(key, type)];
}

function memberCall(args: Expr[], name: string): Expr {
  const unified = withMember(args, name);
  return callOf(name, unified[0].type, unified);
}

function setCall(args: Expr[], name: string): Expr {
  elementOf(name, args[0]);
  return callOf(name, comparedType(args, name), args);
}

function lookupCall([collection, key]: Expr[], name: string): Expr {
  if (collection.type.kind === 'map') return callOf(name, collection.type.value, withKey([collection, key], name));
  if (collection.type.kind !== 'array') throw wrongArgument(name, 'an array or a map', collection);
  if (!isIntegral(key.type) && key.type.kind !== 'void') throw wrongArgument(name, 'a whole number as index', key);
  return callOf(name, collection.type.element, [collection, coerce(key, INTEGER, name)]);
}

/** `firstIndex` is 0 or 1. From 1, a negative index counts back from the end. A missing map key is always null. */
function lookup({ args }: Expr, firstIndex: number, mayMiss: boolean) {
  if (args[0].type.kind === 'map') return (entries: Value[][], key: Value) => entryOf(entries, key)?.[1] ?? null;
  return (items: Value[], index: number) => {
    if (firstIndex === 1 && index === 0) throw evaluationFailed('element_at counts from 1, or back from -1.');
    const item = items[firstIndex === 1 && index < 0 ? items.length + index : index - firstIndex];
    if (item !== undefined || mayMiss) return item ?? null;
    throw evaluationFailed(
      `The index ${index} is outside an array of ${items.length}. Use get or try_element_at to get null.`,
    );
  };
}

function entryOf(entries: Value[][], key: Value): Value[] | undefined {
  return entries.find((entry) => compareValues(entry[0], key) === 0);
}

function has(items: Value[], value: Value): boolean {
  return items.some((item) => compareValues(item, value) === 0);
}

/** The first of each value, in order, among the items before `end` that `keeps` by whether it also comes after. */
function distinct(items: Value[], end = items.length, keeps = (_comesAfter: boolean) => true): Value[] {
  const order = [...items.keys()].sort((left, right) => compareValues(items[left], items[right]));
  const isKept = new Uint8Array(items.length);
  for (let start = 0, next = 0; start < order.length; start = next) {
    while (next < order.length && compareValues(items[order[start]], items[order[next]]) === 0) next++;
    isKept[order[start]] = Number(order[start] < end && keeps(order[next - 1] >= end));
  }
  return items.filter((_, index) => isKept[index]);
}

function inPairs<Item>(items: readonly Item[], name: string): Item[][] {
  if (items.length % 2 !== 0) throw invalidExpression(`${name} takes its arguments in pairs.`);
  return Array.from({ length: items.length / 2 }, (_, index) => items.slice(2 * index, 2 * index + 2));
}

function structCall(args: Expr[], name: string): Expr {
  const pairs = inPairs(args, name);
  const fields = pairs.map(([key, value]) => {
    if (key.type.kind !== 'string') throw wrongArgument(name, 'a string as the name of a field', key);
    return field(constantArgument(name, 'the name of a field', key) as string, value.type);
  });
  if (new Set(fields.map((each) => each.name.toLowerCase())).size < fields.length) {
    throw invalidExpression('Two fields of a struct have the same name. Name them with named_struct.');
  }
  return callOf(
    name,
    struct(fields),
    pairs.map(([, value]) => value),
  );
}

function mapCall(args: Expr[], name: string): Expr {
  const [keys, values] = [0, 1].map((side) =>
    unify(
      inPairs(args, name).map((pair) => pair[side]),
      name,
    ),
  );
  const type = mapOf(comparedType(keys, name), values[0]?.type ?? VOID);
  return callOf(
    name,
    type,
    keys.flatMap((key, index) => [key, values[index]]),
  );
}

function checkedEntries(entries: Value[][]): Value {
  if (!hasValidKeys(entries)) throw evaluationFailed('A map cannot have a null key, or the same key twice.');
  return entries;
}

export const COLLECTION_FUNCTIONS: Functions = {
  array: {
    takes: ['common'],
    optional: 1,
    repeats: true,
    seesNulls: true,
    commonFor: (result) => (result.kind === 'array' ? result.element : VOID),
    returns: (args, name) => callOf(name, arrayOf(args[0]?.type ?? VOID), args),
    run: (...items: Value[]) => items,
  },
  named_struct: {
    takes: ['any', 'any'],
    repeats: true,
    seesNulls: true,
    returns: structCall,
    run: (...fields: Value[]) => fields,
  },
  map: {
    takes: ['any'],
    optional: 1,
    repeats: true,
    seesNulls: true,
    returns: mapCall,
    run: (...items: Value[]) => checkedEntries(inPairs(items, 'map')),
  },
  '[]': { takes: ['any', 'key'], returns: lookupCall, prepare: (call) => lookup(call, 0, false) },
  get: { takes: ['any', 'key'], returns: lookupCall, prepare: (call) => lookup(call, 0, true) },
  element_at: { takes: ['any', 'key'], returns: lookupCall, prepare: (call) => lookup(call, 1, false) },
  try_element_at: { takes: ['any', 'key'], returns: lookupCall, prepare: (call) => lookup(call, 1, true) },
  size: {
    takes: ['any'],
    returns: (args, name) => {
      if (args[0].type.kind !== 'map') elementOf(name, args[0]);
      return callOf(name, INTEGER, args);
    },
    run: (items: Value[]) => items.length,
  },
  cardinality: 'size',
  array_size: 'size',
  array_contains: {
    takes: ['any', 'member'],
    returns: (args, name) => callOf(name, BOOLEAN, withMember(args, name)),
    run: (items: Value[], value: Value) => has(items, value) || (items.includes(null) ? null : false),
  },
  array_append: {
    takes: ['any', 'member'],
    seesNulls: true,
    returns: memberCall,
    run: (items: Value[] | null, value: Value) => items && [...items, value],
  },
  array_remove: {
    takes: ['any', 'member'],
    returns: memberCall,
    run: (items: Value[], value: Value) => items.filter((item) => compareValues(item, value) !== 0),
  },
  array_distinct: { takes: ['common'], returns: setCall, run: (items: Value[]) => distinct(items) },
  array_union: {
    takes: ['common', 'common'],
    returns: setCall,
    run: (left: Value[], right: Value[]) => distinct([...left, ...right]),
  },
  array_intersect: {
    takes: ['common', 'common'],
    returns: setCall,
    run: (left: Value[], right: Value[]) => distinct([...left, ...right], left.length, (isInRight) => isInRight),
  },
  array_except: {
    takes: ['common', 'common'],
    returns: setCall,
    run: (left: Value[], right: Value[]) => distinct([...left, ...right], left.length, (isInRight) => !isInRight),
  },
  array_join: {
    takes: ['any', 'string'],
    returns: ([list, separator], name) => callOf(name, STRING, [coerce(list, arrayOf(STRING), name), separator]),
    run: (items: Value[], separator: string) => items.filter((item) => item !== null).join(separator),
  },
  map_keys: {
    takes: ['any'],
    returns: (args, name) => callOf(name, arrayOf(mapTypeOf(name, args[0]).key), args),
    run: (entries: Value[][]) => entries.map(([key]) => key),
  },
  map_values: {
    takes: ['any'],
    returns: (args, name) => callOf(name, arrayOf(mapTypeOf(name, args[0]).value), args),
    run: (entries: Value[][]) => entries.map(([, value]) => value),
  },
  map_contains_key: {
    takes: ['any', 'key'],
    returns: (args, name) => callOf(name, BOOLEAN, withKey(args, name)),
    run: (entries: Value[][], key: Value) => entryOf(entries, key) !== undefined,
  },
};
