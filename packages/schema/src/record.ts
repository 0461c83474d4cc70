const NO_GETTERS: readonly string[] = [];
const gettersByPrototype = new WeakMap<object, readonly string[]>();

/** An object that is only its fields: not an array, Date, Map, typed array or promise. */
export function isRecord(input: unknown): input is Record<string, unknown> {
  return Object.prototype.toString.call(input) === '[object Object]';
}

/**
 * A record's enumerable fields, and those getters of its class that are `wanted`: the others are its helpers.
 * Undefined for a class instance that shows no field at all, whose state would otherwise be lost silently.
 */
export function recordEntries(
  record: Record<string, unknown>,
  wanted: (getter: string) => boolean,
): [string, unknown][] | undefined {
  const entries: [string, unknown][] = [];
  for (const name in record) entries.push([name, record[name]]);
  const prototype = Object.getPrototypeOf(record);
  if (isRoot(prototype)) return entries;
  for (const name of gettersOf(prototype)) {
    if (!Object.hasOwn(record, name) && wanted(name)) entries.push([name, record[name]]);
  }
  return entries.length > 0 ? entries : undefined;
}

/** True for Object.prototype of any realm. */
function isRoot(prototype: object | null): boolean {
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function gettersOf(prototype: object): readonly string[] {
  if (isRoot(prototype)) return NO_GETTERS;
  let names = gettersByPrototype.get(prototype);
  if (!names) {
    const own = Object.entries(Object.getOwnPropertyDescriptors(prototype))
      .filter(([, { get, enumerable }]) => get && !enumerable)
      .map(([name]) => name);
    names = [...new Set([...own, ...gettersOf(Object.getPrototypeOf(prototype))])];
    gettersByPrototype.set(prototype, names);
  }
  return names;
}
