import { isUtf8 } from 'node:buffer';
import {
  DeltaError,
  type DeltaType,
  type Field,
  fitDecimal,
  formatDate,
  formatDecimal,
  formatTimestamp,
  formatType,
  INTEGER_LIMITS,
  InvalidValueError,
  parseDate,
  parseDecimal,
  parseTimestamp,
  showValue,
  type Value,
  valueToJs,
} from '@deltawright/schema';
import type { AddFile, PartitionValues } from './actions.ts';
import { physicalName } from './column-mapping.ts';
import { parseBoolean } from './property-values.ts';
import type { Snapshot } from './snapshot.ts';

/** Hive's folder name for null. */
export const NULL_PARTITION = '__HIVE_DEFAULT_PARTITION__';

/** One value for each of `snapshot.partitionFields`. */
export function partitionValuesOf(add: Pick<AddFile, 'path' | 'partitionValues'>, snapshot: Snapshot): Value[] {
  return snapshot.partitionFields.map((field) => {
    const text = partitionText(add.partitionValues, field, snapshot);
    const value = parsePartitionValue(text, field.type);
    if (value !== undefined) return value;
    throw new DeltaError(
      'DELTA_CORRUPT_TABLE',
      `The log gives ${add.path} the value ${showValue(text)} for the partition column ${field.name}, which is ` +
        `${formatType(field.type)}. Rewrite that partition with the engine that wrote it.`,
    );
  });
}

/** A column's logged value. Missing and empty both mean null. */
export function partitionText(values: PartitionValues, field: Field, snapshot: Snapshot): string | null {
  const name = physicalName(snapshot, field);
  if (Object.hasOwn(values, name)) return values[name] || null;
  const key = Object.keys(values).find((each) => each.toLowerCase() === name.toLowerCase());
  return (key !== undefined && values[key]) || null;
}

/** Undefined if the text is no value of the type. */
export function parsePartitionValue(text: string | null, type: DeltaType): Value | undefined {
  if (text === null) return null;
  if (type.kind === 'string') return text;
  if (type.kind === 'binary') return new TextEncoder().encode(text);
  if (text === NULL_PARTITION) return null;
  switch (type.kind) {
    case 'boolean':
      return parseBoolean(text);
    case 'date':
      return parseDate(text);
    case 'timestamp':
    case 'timestamp_ntz':
      // The log does not say in which zone a zoneless time was written, so it is read as UTC.
      return parseTimestamp(text)?.micros;
    case 'decimal': {
      const decimal = parseDecimal(text);
      return decimal && fitDecimal(decimal, type);
    }
    default:
      return parseNumber(text, type);
  }
}

/** Reads an integer or floating-point value as Java or Rust prints it. Undefined if it is not one of the type. */
export function parseNumber(text: string, type: DeltaType): number | bigint | undefined {
  switch (type.kind) {
    case 'byte':
    case 'short':
    case 'integer': {
      const value = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
      return value >= -INTEGER_LIMITS[type.kind] && value < INTEGER_LIMITS[type.kind] ? value | 0 : undefined;
    }
    case 'long': {
      const value = /^[+-]?\d{1,40}$/.test(text) ? BigInt(text) : undefined;
      return value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
    }
    case 'float':
    case 'double': {
      if (/^nan$/i.test(text)) return Number.NaN;
      if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
      if (!/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) return undefined;
      return type.kind === 'float' ? Math.fround(Number(text)) : Number(text);
    }
    default:
      return undefined;
  }
}

/**
 * The log's form of one value for each of `snapshot.partitionFields`.
 * Throws InvalidValueError for a value that we or another engine would read back as something else.
 */
export function formatPartitionValues(snapshot: Snapshot, values: readonly Value[]): PartitionValues {
  return Object.fromEntries(
    snapshot.partitionFields.map((field, index) => [
      physicalName(snapshot, field),
      formatPartitionValue(values[index], field),
    ]),
  );
}

function formatPartitionValue(value: Value, { name, type }: Field): string | null {
  if (value === null) return null;
  const refuse = (reason: string): never => {
    const expected = `a partition value of type ${formatType(type)}`;
    throw new InvalidValueError({ column: name, expected, value: valueToJs(value, type, 'string'), reason });
  };
  const notNull = (text: string) =>
    text === '' || text === NULL_PARTITION
      ? refuse('Delta engines read this partition value back as null. Pass null, or another value.')
      : text;
  const inRange = (text: string) =>
    hasCommonYear(text) ? text : refuse('Engines agree only on partition values in the years 0001 to 9999.');
  switch (type.kind) {
    case 'string':
      return notNull(value as string);
    case 'binary':
      return isUtf8(value as Uint8Array)
        ? notNull(Buffer.from(value as Uint8Array).toString())
        : refuse('The log keeps partition values as text, so these bytes must be UTF-8. Encode them, as hex say.');
    case 'date':
      return inRange(formatDate(value as number));
    case 'timestamp':
      return inRange(`${formatTimestamp(value as bigint)}Z`);
    case 'timestamp_ntz':
      return inRange(formatTimestamp(value as bigint).replace('T', ' '));
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'float':
    case 'double':
      return formatFloat(value as number, type.kind);
    default:
      return String(value);
  }
}

/** Whether a formatted date or time is in the years 0001 to 9999, which every engine parses. */
export function hasCommonYear(text: string): boolean {
  return /^(?!0000)\d{4}-/.test(text);
}

function formatFloat(value: number, kind: 'float' | 'double'): string {
  if (Object.is(value, -0)) return '-0.0';
  // Nine digits always identify a float; six are what a person typed, if they suffice.
  const short = Number(value.toPrecision(6));
  const text = String(kind === 'double' ? value : Math.fround(short) === value ? short : Number(value.toPrecision(9)));
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}
