import {
  type ArrayType,
  DeltaError,
  type DeltaType,
  entryType,
  field,
  findField,
  formatType,
  InvalidValueError,
  isNested,
  MAX_TYPE_DEPTH,
  type MapType,
  type StructType,
  showValue,
  struct,
  suggestNames,
  VARIANT_PARTS,
} from '@deltawright/schema';
import { nullsFromValidity } from '../bitmap.ts';
import { type Column, type ListColumn, NULL, type StructColumn } from '../column.ts';
import { nullColumn } from '../conform.ts';
import { type Faults, faultsOfLists, findRepeatedKeys } from '../faults.ts';
import { builderFor } from '../rows/builders.ts';
import { concatColumns, takeColumn } from '../select.ts';
import { integersOf, leafReader, leafType, wholeLeaf } from './leaves.ts';
import { type ArrowData, offsetsOf, TypeId } from './shapes.ts';
import { checkedVariants } from './variants.ts';

interface Converted {
  readonly column: Column;
  readonly faults: Faults;
}

/** Which rows of some Arrow data to take, and as what. */
interface Request {
  readonly start: number;
  readonly length: number;
  readonly type: DeltaType;
  readonly nullable: boolean;
  readonly path: string;
}

const LIST_IDS: readonly number[] = [TypeId.list, TypeId.largeList, TypeId.fixedSizeList];

/** The Delta type for Arrow data that has no column. */
export function typeOfArrow(data: ArrowData, path: string, depth = 0): DeltaType {
  if (depth > MAX_TYPE_DEPTH) {
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', `Arrow column ${path} is nested more than ${MAX_TYPE_DEPTH} deep.`);
  }
  const { type, children, dictionary } = data;
  const inner = (child: ArrowData) => typeOfArrow(child, path, depth + 1);
  if (type.typeId === TypeId.dictionary) return dictionary?.data[0] ? inner(dictionary.data[0]) : { kind: 'void' };
  if (LIST_IDS.includes(type.typeId)) return { kind: 'array', element: inner(children[0]), containsNull: true };
  if (type.typeId === TypeId.struct)
    return struct(children.map((each, at) => field(type.children[at].name, inner(each))));
  if (type.typeId === TypeId.map) {
    const [key, value] = children[0].children.map(inner);
    return { kind: 'map', key, value, valueContainsNull: true };
  }
  const leaf = leafType(type);
  if (!leaf) throw mismatch(path, `is ${type}, which Delta has no type for`);
  return leaf;
}

function mismatch(path: string, problem: string, advice = 'Convert it first.'): DeltaError {
  return new DeltaError('DELTA_SCHEMA_MISMATCH', `Arrow column ${path} ${problem}. ${advice}`);
}

/** Converts Arrow data to columns of given types. A type that cannot fit throws; a value that does not is a fault. */
export class ArrowConverter {
  /** Many batches share one dictionary. */
  readonly #dictionaries = new WeakMap<object, Map<string, Converted>>();

  convert(data: ArrowData, request: Request): Converted {
    const { column, faults } = this.#convertNullable(data, request);
    return { column, faults: withNullFaults(faults, column, request) };
  }

  #convertNullable(data: ArrowData, request: Request): Converted {
    const { start, length, type, path } = request;
    const { typeId } = data.type;
    if (typeId === TypeId.null || length === 0) return { column: nullColumn(type, length), faults: new Map() };
    const validity = data.nullCount > 0 ? data.nullBitmap : undefined;
    const nulls = validity && nullsFromValidity(validity, data.offset + start, length);
    if (typeId === TypeId.dictionary) return this.#dictionary(data, request, nulls);
    if (type.kind === 'struct' && typeId === TypeId.struct) return this.#struct(data, request, type, nulls);
    if (type.kind === 'variant') return this.#variant(data, request, nulls);
    if (type.kind === 'array' && LIST_IDS.includes(typeId)) return this.#list(data, request, type, nulls);
    if (type.kind === 'map' && typeId === TypeId.map) return this.#list(data, request, type, nulls);
    if (isNested(type) || !leafType(data.type)) {
      throw mismatch(path, `is ${data.type}, which cannot be taken as ${formatType(type)}`);
    }
    const column = wholeLeaf(data, start, length, type, nulls);
    return column ? { column, faults: new Map() } : convertValues(data, request, nulls);
  }

  #dictionary(data: ArrowData, request: Request, nulls: Uint8Array | undefined): Converted {
    const { start, length, path } = request;
    const entries = this.#dictionaryEntries(data, request);
    const nullEntry = entries.column.length - 1;
    const indexes = integersOf(data, data.type.indices, start, length);
    const picks = new Uint32Array(length).fill(nullEntry);
    const faults: Faults = new Map();
    for (let row = 0; row < length; row++) {
      if (nulls?.[row]) continue;
      const index = Number(indexes[row]);
      if (index < 0 || index >= nullEntry) throw mismatch(path, 'points outside its dictionary', 'Build it again.');
      picks[row] = index;
      const fault = entries.faults.size > 0 && entries.faults.get(index);
      if (fault) faults.set(row, fault);
    }
    const column = takeColumn(entries.column, picks);
    return { column: column.nulls?.includes(NULL) ? column : { ...column, nulls: undefined }, faults };
  }

  /** The dictionary's values, then one null. */
  #dictionaryEntries({ dictionary = { data: [] } }: ArrowData, { type, path }: Request): Converted {
    const known = this.#dictionaries.get(dictionary) ?? new Map<string, Converted>();
    const key = JSON.stringify([path, type]);
    let entries = known.get(key);
    if (!entries) {
      const faults: Faults = new Map();
      let first = 0;
      const parts = dictionary.data.map((chunk) => {
        const part = this.convert(chunk, { start: 0, length: chunk.length, type, nullable: true, path });
        for (const [row, fault] of part.faults) faults.set(first + row, fault);
        first += chunk.length;
        return part.column;
      });
      entries = { column: concatColumns([...parts, nullColumn(type, 1)]), faults };
      this.#dictionaries.set(dictionary, known.set(key, entries));
    }
    return entries;
  }

  #struct(data: ArrowData, request: Request, type: StructType, nulls: Uint8Array | undefined): Converted {
    const { path } = request;
    const given = new Map<string, ArrowData>();
    data.type.children.forEach(({ name }, at) => {
      const known = findField(type.fields, name);
      if (!known) {
        const names = type.fields.map((each) => each.name);
        throw mismatch(path, `has the unknown field ${showValue(name)}`, suggestNames(name, names));
      }
      if (given.has(known.name)) throw mismatch(path, `has the field ${known.name} twice`, 'Drop one.');
      given.set(known.name, data.children[at]);
    });
    const children = type.fields.map((each) => given.get(each.name));
    return this.#fields(children, request, type, nulls);
  }

  #variant(data: ArrowData, request: Request, nulls: Uint8Array | undefined): Converted {
    const { type, path } = request;
    const names = data.type.typeId === TypeId.struct ? data.type.children.map(({ name }) => name) : [];
    if (names.sort().join() !== 'metadata,value') {
      const advice = 'Give a variant as a struct of the binaries value and metadata, or pass rows as objects.';
      throw mismatch(path, `is ${data.type}, which cannot be taken as variant`, advice);
    }
    const { column, faults } = this.#struct(data, request, VARIANT_PARTS, nulls);
    return { column: checkedVariants(column as StructColumn, type, path, faults), faults };
  }

  #fields(sources: readonly (ArrowData | undefined)[], request: Request, type: StructType, nulls?: Uint8Array) {
    const { start, length, path } = request;
    const faults: Faults = new Map();
    const children = type.fields.map(({ name, type, nullable }, at) => {
      const source = sources[at];
      const inner = { start, length, type, nullable, path: `${path}.${name}` };
      const child = source ? this.convert(source, inner) : absent(inner);
      for (const [row, fault] of child.faults) if (!nulls?.[row] && !faults.has(row)) faults.set(row, fault);
      return child.column;
    });
    const column: StructColumn = { layout: 'struct', type, length, nulls, children };
    return { column, faults };
  }

  #list(data: ArrowData, request: Request, type: ArrayType | MapType, nulls: Uint8Array | undefined): Converted {
    const { start, length, path } = request;
    const { first, offsets } = offsetsOf(data, start, length);
    const inner = { ...request, start: first, length: offsets[length] };
    const items =
      type.kind === 'array'
        ? this.convert(data.children[0], {
            ...inner,
            type: type.element,
            nullable: type.containsNull,
            path: `${path}[]`,
          })
        : this.#fields(data.children[0].children, inner, entryType(type));
    if (type.kind === 'map') findRepeatedKeys((items.column as StructColumn).children[0], offsets, path, items.faults);
    const column: ListColumn = { layout: 'list', type, length, nulls, offsets, items: items.column };
    return { column, faults: faultsOfLists(column, items.faults) };
  }
}

function absent(request: Request): Converted {
  const column = nullColumn(request.type, request.length);
  return { column, faults: withNullFaults(new Map(), column, request) };
}

function withNullFaults(faults: Faults, { nulls }: Column, { type, nullable, path }: Request): Faults {
  if (nullable || !nulls) return faults;
  const fault = { column: path, expected: `${formatType(type)} not null`, value: null };
  for (let row = 0; row < nulls.length; row++) if (nulls[row] !== 0 && !faults.has(row)) faults.set(row, fault);
  return faults;
}

function convertValues(data: ArrowData, { start, length, type, path }: Request, given?: Uint8Array): Converted {
  const read = leafReader(data, start, length, type, given);
  const builder = builderFor(type, path);
  builder.reserve(length);
  const faults: Faults = new Map();
  let nulls = given;
  for (let row = 0; row < length; row++) {
    if (nulls?.[row]) continue;
    try {
      builder.write(row, read(row));
    } catch (error) {
      if (!(error instanceof InvalidValueError)) throw error;
      faults.set(row, error);
      nulls ??= new Uint8Array(length);
      nulls[row] = NULL;
    }
  }
  return { column: builder.finish(length, nulls), faults };
}
