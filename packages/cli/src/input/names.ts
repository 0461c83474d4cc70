import { DeltaError, type Field, findField, showValue } from '@deltawright/schema';

/** What Delta allows in a name only with column mapping. */
const FORBIDDEN = /[\s,;{}()=]+/gu;

/** A name that any table can have: `Total (EUR)` becomes `Total_EUR`. */
export function legalName(name: string): string {
  return name.normalize().split(FORBIDDEN).filter(Boolean).join('_') || '_';
}

/** A header's case is decoration, unless it is what parts the words: `Order ID` is `order_id`, but `orderId` stays. */
export function nameForHeader(header: string): string {
  const name = legalName(header);
  return /\p{Ll}\p{Lu}/u.test(name) ? name : name.toLowerCase();
}

function loosely(name: string): string {
  return legalName(name).toLowerCase().replace(/[_-]/g, '');
}

const looseIndexes = new WeakMap<readonly Field[], Map<string, Field | undefined>>();

/** The field of that name or, failing that, the only one that differs in just case, spaces, `_` and `-`. */
export function fieldFor(fields: readonly Field[], name: string): Field | undefined {
  let index = looseIndexes.get(fields);
  if (!index) {
    index = new Map();
    for (const each of fields) index.set(loosely(each.name), index.has(loosely(each.name)) ? undefined : each);
    looseIndexes.set(fields, index);
  }
  return index.get(loosely(name)) ?? findField(fields, name) ?? findField(fields, legalName(name));
}

/** `names` are a file's, and `columns` what they were taken for. */
export function checkDistinct(place: string, names: readonly string[], columns: readonly (string | undefined)[]): void {
  const seen = new Map<string, string>();
  for (const [at, column] of columns.entries()) {
    if (column === undefined) continue;
    const twin = seen.get(column.toLowerCase());
    if (twin !== undefined) {
      throw new DeltaError(
        'DELTA_SCHEMA_MISMATCH',
        `${place}: ${showValue(twin)} and ${showValue(names[at])} both name the column ${column}. Rename one.`,
      );
    }
    seen.set(column.toLowerCase(), names[at]);
  }
}
