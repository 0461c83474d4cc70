import { types } from 'node:util';
import { fitDecimal } from '../decimal.ts';
import { DeltaError, InvalidValueError } from '../errors.ts';
import { dateOfMicros, microsOfDate, type TimestampForm } from '../exact-date.ts';
import { isRecord, recordEntries } from '../record.ts';
import { MAX_DECIMAL_PRECISION } from '../types.ts';
import { MAX_VARIANT_BYTES, MAX_VARIANT_DEPTH, type VariantPrimitive } from './format.ts';
import { VariantReader, variantKeys } from './reader.ts';
import { isVariantScalar, primitiveOf, scalarOf, variantNull } from './scalar.ts';
import { VariantWriter } from './writer.ts';

const LONE_SURROGATE = /\p{Surrogate}/u;
const TOO_LARGE = `A variant may take at most ${MAX_VARIANT_BYTES / 2 ** 20} MiB.`;
const TOO_DEEP = `A variant may nest at most ${MAX_VARIANT_DEPTH} deep, and may not contain itself.`;
const ACCEPTED =
  'Pass null, a boolean, a number, a bigint of up to 38 digits, a string of valid Unicode, a valid Date, a Uint8Array, ' +
  'a VariantScalar whose text is of its type, or an array or object of these.';

const isWhole = (value: number) => Number.isSafeInteger(value) && !Object.is(value, -0);
const fits64Bits = (value: bigint) => BigInt.asIntN(64, value) === value;

/** Encodes a caller's value. Throws InvalidValueError naming the part of `path` at fault. */
export function variantFromJs(input: unknown, path: string): [value: Uint8Array, metadata: Uint8Array] {
  const writer = new VariantWriter();
  const steps: (string | number)[] = [];
  const invalid = (value: unknown, reason: string, within = steps) => {
    const column = path + within.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return new InvalidValueError({ column, expected: 'variant', value, reason });
  };
  const member = (step: string | number, item: unknown): number => {
    const { position } = writer;
    if (steps.push(step) > MAX_VARIANT_DEPTH) throw invalid(input, TOO_DEEP, []);
    write(item);
    steps.pop();
    return position;
  };
  const write = (item: unknown): void => {
    const start = writer.position;
    const primitive = primitiveFromJs(item);
    if (primitive) writer.primitive(primitive);
    else if (Array.isArray(item)) {
      const positions: number[] = [];
      for (let index = 0; index < item.length; index++) positions.push(member(index, item[index]));
      writer.closeArray(start, positions);
    } else {
      const entries = types.isMap(item) ? item : isRecord(item) ? recordEntries(item, () => true) : undefined;
      if (!entries) throw invalid(item, ACCEPTED);
      const fields: [string, number][] = [];
      for (const [key, value] of entries) {
        if (typeof key !== 'string' || LONE_SURROGATE.test(key)) throw invalid(item, 'Keys must be valid strings.');
        if (value !== undefined) fields.push([key, member(key, value)]);
      }
      writer.closeObject(start, fields);
    }
    if (writer.position > MAX_VARIANT_BYTES) throw invalid(input, TOO_LARGE, []);
  };
  write(input);
  const parts = writer.finish();
  if (parts[1].length > MAX_VARIANT_BYTES) throw invalid(input, TOO_LARGE);
  return parts;
}

function primitiveFromJs(value: unknown): VariantPrimitive | undefined {
  if (value === null || value === undefined) return { type: 'null' };
  if (typeof value === 'string') return LONE_SURROGATE.test(value) ? undefined : { type: 'string', value };
  if (typeof value === 'number') return isWhole(value) ? { type: 'integer', value } : { type: 'double', value };
  if (typeof value === 'boolean') return { type: 'boolean', value };
  if (typeof value === 'bigint') {
    if (fits64Bits(value)) return { type: 'integer', value };
    const fitted = fitDecimal({ unscaled: value, scale: 0 }, { precision: MAX_DECIMAL_PRECISION, scale: 0 });
    return fitted === undefined ? undefined : { type: 'decimal', value, scale: 0 };
  }
  if (types.isUint8Array(value)) return { type: 'binary', value };
  if (isVariantScalar(value)) return primitiveOf(value);
  const micros = types.isDate(value) ? microsOfDate(value) : undefined;
  return micros === undefined ? undefined : { type: 'timestamp', value: micros };
}

/** Decodes a variant to what `variantFromJs` encodes as the same value. Throws `DELTA_CORRUPT_TABLE` if it is damaged. */
export function variantToJs(value: Uint8Array, metadata: Uint8Array, timestamps: TimestampForm = 'date'): unknown {
  try {
    return decode(new VariantReader(value, variantKeys(metadata)), value.length, timestamps) ?? variantNull;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new DeltaError('DELTA_CORRUPT_TABLE', `Cannot read a value: ${cause.message}. Update or delete its row.`, {
      cause,
    });
  }
}

function decode(reader: VariantReader, size: number, timestamps: TimestampForm): unknown {
  // Members that share bytes could spell a value vastly larger than its encoding.
  let unread = size;
  const read = (position: number, depth: number): unknown => {
    if (depth > MAX_VARIANT_DEPTH) {
      throw new DeltaError('DELTA_LIMIT_EXCEEDED', `${TOO_DEEP} Read its column as Arrow, with batches().`);
    }
    const container = reader.containerAt(position);
    const primitive = container ? undefined : reader.primitiveAt(position);
    unread -= 1 + ((primitive?.value as { length?: number } | undefined)?.length ?? 0);
    if (unread < 0) throw new RangeError("a variant's members overlap");
    if (!container) return primitiveToJs(primitive as VariantPrimitive, timestamps);
    const members = container.positions.map((each) => read(each, depth + 1));
    const { keys } = container;
    if (!keys) return members;
    if (new Set(keys).size < keys.length) throw new RangeError('an object in a variant repeats a key');
    return Object.fromEntries(keys.map((key, index) => [key, members[index]]));
  };
  return read(0, 0);
}

/** A plain value wherever that would be written as the same type, and else a VariantScalar. */
function primitiveToJs(primitive: VariantPrimitive, timestamps: TimestampForm): unknown {
  const { type, value } = primitive;
  switch (type) {
    case 'null':
      return null;
    case 'boolean':
    case 'string':
    case 'binary':
      return value;
    case 'integer':
      return Number.isSafeInteger(Number(value)) ? Number(value) : value;
    case 'double':
      return isWhole(value) ? scalarOf(primitive) : value;
    case 'decimal':
      return primitive.scale === 0 && !fits64Bits(value) ? value : scalarOf(primitive);
    case 'timestamp':
      return (timestamps === 'date' && dateOfMicros(value)) || scalarOf(primitive);
    default:
      return scalarOf(primitive);
  }
}
