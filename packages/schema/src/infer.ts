import { types } from 'node:util';
import { isRecord, recordEntries } from './record.ts';
import { type DeltaType, field, findField, MAX_TYPE_DEPTH, struct } from './types.ts';

const VOID: DeltaType = { kind: 'void' };

/**
 * The type of a value that has no column, widened to hold the earlier values of type `known` too.
 * Whole numbers are long until a fraction turns up. Undefined if no type holds them all.
 */
export function inferType(input: unknown, known: DeltaType = VOID, depth = 0): DeltaType | undefined {
  if (input === null || input === undefined) return known;
  if (depth > MAX_TYPE_DEPTH) return undefined;
  const kind = kindOf(input);
  if (kind === 'long' && known.kind === 'double') return known;
  if (kind === 'double' && known.kind === 'long') return { kind };
  if (kind === undefined || (known.kind !== 'void' && known.kind !== kind)) return undefined;
  const widen = (items: Iterable<unknown>, start: DeltaType) => {
    let type: DeltaType | undefined = start;
    for (const item of items) type &&= inferType(item, type, depth + 1);
    return type;
  };
  switch (kind) {
    case 'array': {
      const element = widen(input as unknown[], known.kind === 'array' ? known.element : VOID);
      return element && { kind, element, containsNull: true };
    }
    case 'map': {
      const key = widen((input as Map<unknown, unknown>).keys(), known.kind === 'map' ? known.key : VOID);
      const value = widen((input as Map<unknown, unknown>).values(), known.kind === 'map' ? known.value : VOID);
      return key && value && { kind, key, value, valueContainsNull: true };
    }
    case 'struct': {
      const fields = known.kind === 'struct' ? [...known.fields] : [];
      const entries = recordEntries(input as Record<string, unknown>, () => true);
      if (!entries) return undefined;
      for (const [name, item] of entries) {
        const earlier = findField(fields, name);
        const type = widen([item], earlier?.type ?? VOID);
        if (!type) return undefined;
        fields[earlier ? fields.indexOf(earlier) : fields.length] = field(earlier?.name ?? name, type);
      }
      return struct(fields);
    }
    default:
      return known.kind === kind ? known : { kind };
  }
}

function kindOf(input: unknown) {
  if (typeof input === 'string') return 'string';
  if (typeof input === 'boolean') return 'boolean';
  if (typeof input === 'bigint') return 'long';
  if (typeof input === 'number') return Number.isSafeInteger(input) ? 'long' : 'double';
  if (types.isDate(input)) return 'timestamp';
  if (types.isUint8Array(input)) return 'binary';
  if (Array.isArray(input)) return 'array';
  if (types.isMap(input)) return 'map';
  return isRecord(input) ? 'struct' : undefined;
}
