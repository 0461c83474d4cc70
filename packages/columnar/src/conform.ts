import {
  DeltaError,
  type DeltaType,
  entryType,
  type Field,
  findField,
  fitDecimal,
  formatType,
  INTEGER_LIMITS,
  InvalidValueError,
  type MapType,
  MICROS_PER_DAY,
  type StructType,
  VARIANT_PARTS,
  type Value,
  valueToJs,
} from '@deltawright/schema';
import { eitherNull } from './bitmap.ts';
import {
  allocateValues,
  type Column,
  type FixedColumn,
  type FixedValues,
  type ListColumn,
  NULL,
  OMITTED,
  type StructColumn,
  setDecimal,
  valueReader,
} from './column.ts';

/** A column in which every row is null. */
export function nullColumn(type: DeltaType, length: number): Column {
  return emptyRows(type, length, new Uint8Array(length).fill(NULL));
}

/** Nulls that stand for a field that the rows left out. */
export function omittedColumn(type: DeltaType, length: number): Column {
  return { ...nullColumn(type, length), nulls: new Uint8Array(length).fill(OMITTED) };
}

function emptyRows(type: DeltaType, length: number, nulls: Uint8Array): Column {
  const base = { type, length, nulls };
  switch (type.kind) {
    case 'string':
    case 'binary':
      return { ...base, layout: 'bytes', offsets: new Int32Array(length + 1), bytes: new Uint8Array(0) };
    case 'array':
    case 'map': {
      const items = nullColumn(type.kind === 'array' ? type.element : entryType(type), 0);
      return { ...base, layout: 'list', offsets: new Int32Array(length + 1), items };
    }
    case 'struct':
    case 'variant': {
      const { fields } = type.kind === 'struct' ? type : VARIANT_PARTS;
      return { ...base, layout: 'struct', children: fields.map((each) => emptyRows(each.type, length, nulls)) };
    }
    default:
      return { ...base, layout: 'fixed', values: allocateValues(type, length) };
  }
}

/** The same buffers under a type of the same shape, whose struct fields pair by position and may have other names. */
export function relabelColumn(column: Column, type: DeltaType): Column {
  if (column.type === type) return column;
  if (column.type.kind === 'void') return conformColumn(column, type);
  if (column.layout === 'struct' && type.kind === 'struct') {
    const children = type.fields.map((each, index) => relabelColumn(column.children[index], each.type));
    return { ...column, type, children };
  }
  if (column.layout !== 'list') return { ...column, type };
  const itemType = type.kind === 'array' ? type.element : entryType(type as MapType);
  return { ...column, type, items: relabelColumn(column.items, itemType) };
}

/**
 * The same values as another type: void as anything, a number as any numeric type that holds it exactly, a date as a
 * timestamp_ntz, struct fields by name with the missing ones null. Throws `DELTA_SCHEMA_MISMATCH` for types that do
 * not go together, and InvalidValueError for a value that would change. Both name `path`.
 */
export function conformColumn(column: Column, type: DeltaType, path = 'value'): Column {
  return conform(column, type, path, () => undefined);
}

function conform(column: Column, type: DeltaType, path: string, hiddenRows: HiddenRows): Column {
  const from = column.type;
  if (from === type) return column;
  if (from.kind === 'void') {
    return column.nulls ? emptyRows(type, column.length, column.nulls) : nullColumn(type, column.length);
  }
  if (column.layout === 'struct' && from.kind === 'struct' && type.kind === 'struct') {
    return conformStruct(column, type, path, hiddenRows);
  }
  if (column.layout === 'list' && from.kind === type.kind) {
    const itemType = type.kind === 'array' ? type.element : entryType(type as MapType);
    return { ...column, type, items: conform(column.items, itemType, path, hiddenWithin(column, hiddenRows)) };
  }
  if (sameStorage(from, type)) return { ...column, type };
  const convert = converter(from, type);
  if (!convert || column.layout !== 'fixed') {
    throw new DeltaError(
      'DELTA_SCHEMA_MISMATCH',
      `Column ${path} holds ${formatType(from)}, which cannot be taken as ${formatType(type)}.`,
    );
  }
  const values =
    widenPlainly(column, type) ??
    convertValues({ ...column, nulls: eitherNull(hiddenRows(), column.nulls) }, type, convert, path);
  return { ...column, type, values };
}

function conformStruct(column: StructColumn, type: StructType, path: string, hiddenRows: HiddenRows): Column {
  const { fields } = column.type as StructType;
  const sources = type.fields.map((each, index) =>
    fields[index]?.name === each.name ? index : fields.indexOf(findField(fields, each.name) as Field),
  );
  const unknown = fields.find(
    ({ type: own }, index) => own.kind !== 'void' && sources[index] !== index && !sources.includes(index),
  );
  if (unknown) {
    throw new DeltaError(
      'DELTA_SCHEMA_MISMATCH',
      `Column ${path} has a field ${unknown.name} that ${formatType(type)} lacks.`,
    );
  }
  const hidden = hiddenWithin(column, hiddenRows);
  const children = type.fields.map((each, index) =>
    sources[index] < 0
      ? nullColumn(each.type, column.length)
      : conform(column.children[sources[index]], each.type, `${path}.${each.name}`, hidden),
  );
  return { ...column, type, children };
}

function sameStorage(from: DeltaType, to: DeltaType): boolean {
  if (from.kind === 'decimal' && to.kind === 'decimal')
    return from.scale === to.scale && from.precision <= to.precision;
  return from.kind === to.kind;
}

const WIDER_NUMBERS: Partial<Record<DeltaType['kind'], readonly DeltaType['kind'][]>> = {
  byte: ['short', 'integer', 'long', 'float', 'double'],
  short: ['integer', 'long', 'float', 'double'],
  integer: ['long', 'double'],
  float: ['double'],
};

/** The conversions that no value can fail. */
function widenPlainly({ type: from, values, length }: FixedColumn, to: DeltaType): FixedValues | undefined {
  if (!WIDER_NUMBERS[from.kind]?.includes(to.kind)) return undefined;
  const widened = allocateValues(to, length);
  if (to.kind === 'long') {
    const words = new Int32Array(widened.buffer);
    for (let row = 0; row < length; row++) {
      words[2 * row] = values[row] as number;
      words[2 * row + 1] = (values[row] as number) >> 31;
    }
  } else (widened as Float64Array).set(values as Int32Array);
  return widened;
}

/** Returns undefined for a value that the new type cannot hold exactly. */
type Converter = (value: number | bigint) => number | bigint | undefined;

function converter(from: DeltaType, to: DeltaType): Converter | undefined {
  if (from.kind === 'date' && to.kind === 'timestamp_ntz') return (days) => asLong(BigInt(days) * MICROS_PER_DAY);
  const isWhole = from.kind === 'long' || from.kind in INTEGER_LIMITS;
  if (to.kind === 'float' || to.kind === 'double') {
    if (!isWhole && from.kind !== 'float' && from.kind !== 'double') return undefined;
    return (value) => {
      const near = to.kind === 'float' ? Math.fround(Number(value)) : Number(value);
      return near < value || near > value ? undefined : near;
    };
  }
  if (!isWhole && from.kind !== 'decimal') return undefined;
  const scale = from.kind === 'decimal' ? from.scale : 0;
  if (to.kind === 'decimal') return (value) => fitDecimal({ unscaled: BigInt(value), scale }, to);
  const whole: Converter = isWhole
    ? (value) => value
    : (value) => fitDecimal({ unscaled: BigInt(value), scale }, { precision: 19, scale: 0 });
  if (to.kind === 'long') return (value) => asLong(whole(value));
  if (to.kind !== 'byte' && to.kind !== 'short' && to.kind !== 'integer') return undefined;
  const limit = INTEGER_LIMITS[to.kind];
  return (value) => {
    const number = Number(whole(value));
    return number >= -limit && number < limit ? number : undefined;
  };
}

function asLong(value: number | bigint | undefined): bigint | undefined {
  return value !== undefined && BigInt.asIntN(64, BigInt(value)) === BigInt(value) ? BigInt(value) : undefined;
}

function convertValues(column: FixedColumn, type: DeltaType, convert: Converter, path: string): FixedValues {
  const values = allocateValues(type, column.length);
  const read = valueReader(column);
  for (let row = 0; row < column.length; row++) {
    const value = read(row);
    if (value === null) continue;
    const converted = convert(value as number | bigint);
    if (converted === undefined) throw doesNotFit(value, column.type, type, path);
    if (type.kind === 'decimal') setDecimal(values as BigInt64Array, row, converted as bigint);
    else values[row] = converted as number;
  }
  return values;
}

function doesNotFit(value: Value, from: DeltaType, to: DeltaType, column: string): InvalidValueError {
  const reason = 'The type cannot hold it exactly.';
  return new InvalidValueError({ column, expected: formatType(to), value: valueToJs(value, from), reason });
}

/** Throws InvalidValueError for a null where the field, or a type inside it, allows none. The column is of its type. */
export function checkNotNull(column: Column, field: Field): void {
  checkPlace(column, field.type, field.nullable, field.name, () => undefined);
}

/** Flags the rows that lie under a null, whose content is arbitrary. It is called only where that matters. */
type HiddenRows = () => Uint8Array | undefined;

function checkPlace(column: Column, type: DeltaType, nullable: boolean, path: string, hiddenRows: HiddenRows): void {
  const { nulls } = column;
  if (!nullable && nulls) {
    const hidden = hiddenRows();
    for (let row = 0; row < column.length; row++) {
      if (nulls[row] !== 0 && !hidden?.[row]) {
        throw new InvalidValueError({ column: path, expected: `${formatType(type)} not null`, value: null });
      }
    }
  }
  if (column.layout === 'struct' && type.kind === 'struct') {
    const hiddenFields = hiddenWithin(column, hiddenRows);
    type.fields.forEach((each, index) => {
      checkPlace(column.children[index], each.type, each.nullable, `${path}.${each.name}`, hiddenFields);
    });
  } else if (column.layout === 'list') {
    const { items } = column;
    const hiddenItems = hiddenWithin(column, hiddenRows);
    if (type.kind === 'array') checkPlace(items, type.element, type.containsNull, `${path}[]`, hiddenItems);
    if (type.kind === 'map') checkPlace(items, entryType(type), false, path, hiddenItems);
  }
}

/** The hidden rows of a struct's fields or a list's items. */
function hiddenWithin(column: StructColumn | ListColumn, outer: HiddenRows): HiddenRows {
  let flags: Uint8Array | undefined;
  return () => {
    if (flags) return flags;
    flags = eitherNull(outer(), column.nulls);
    if (flags && column.layout === 'list') flags = spreadOverItems(flags, column);
    return flags;
  };
}

function spreadOverItems(rows: Uint8Array, { offsets, items }: ListColumn): Uint8Array {
  const flags = new Uint8Array(items.length);
  for (let row = 0; row < rows.length; row++) {
    if (rows[row] !== 0 && offsets[row] < offsets[row + 1]) flags.fill(NULL, offsets[row], offsets[row + 1]);
  }
  return flags;
}
