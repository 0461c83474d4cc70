import { fitDecimal, formatDecimal, parseDecimal } from '../decimal.ts';
import { floorDivide, formatDate, formatTimestamp, parseDate, parseTimestamp } from '../temporal.ts';
import { MAX_DECIMAL_PRECISION } from '../types.ts';
import { bufferOf, type TimeName, type VariantPrimitive } from './format.ts';

/** The types that a `VariantScalar` can have. */
export type VariantScalarType = 'null' | 'decimal' | 'float' | 'double' | 'date' | 'uuid' | TimeName;

/**
 * A value inside a variant that no JavaScript type holds exactly, as its type and its text:
 * `new VariantScalar('decimal', '19.90')`. It is checked when it is written.
 */
export class VariantScalar {
  readonly type: VariantScalarType;
  readonly text: string;

  constructor(type: VariantScalarType, text: string) {
    this.type = type;
    this.text = text;
    Object.freeze(this);
  }

  get [Symbol.toStringTag](): string {
    return 'VariantScalar';
  }

  /** The text alone. */
  toString(): string {
    return this.text;
  }

  /** A number where that shows the same value, else the text. */
  toJSON(): string | number | null {
    if (this.type === 'null') return null;
    const number = Number(this.text);
    if (this.type === 'float' || this.type === 'double') return number;
    const exact = this.type === 'decimal' ? parseDecimal(this.text) : undefined;
    const shown = exact && parseDecimal(String(number));
    const isSame =
      shown && fitDecimal(shown, { precision: MAX_DECIMAL_PRECISION, scale: exact.scale }) === exact.unscaled;
    return isSame ? number : this.text;
  }
}

/** The variant's own null, as JSON's is. Where a variant is expected, a plain `null` is SQL's. */
export const variantNull = new VariantScalar('null', 'null');

/** Also for one from another copy of this library, such as its CommonJS build. */
export function isVariantScalar(input: unknown): input is VariantScalar {
  return Object.prototype.toString.call(input) === '[object VariantScalar]';
}

/** For a primitive of one of the scalars' types. */
export function scalarOf(primitive: VariantPrimitive): VariantScalar {
  return new VariantScalar(primitive.type as VariantScalarType, textOf(primitive));
}

function textOf(primitive: VariantPrimitive): string {
  const { type, value } = primitive;
  switch (type) {
    case 'decimal':
      return formatDecimal(value, primitive.scale);
    case 'date':
      return formatDate(value);
    case 'time':
      return formatTimestamp(value).slice('1970-01-01T'.length);
    case 'timestamp':
      return `${formatTimestamp(value)}Z`;
    case 'timestamp_ntz':
      return formatTimestamp(value);
    case 'timestamp_nanos':
    case 'timestamp_ntz_nanos': {
      const micros = floorDivide(value, 1000n);
      const nanos = String(value - micros * 1000n).padStart(3, '0');
      return `${formatTimestamp(micros)}${nanos}${type === 'timestamp_nanos' ? 'Z' : ''}`;
    }
    case 'uuid':
      return bufferOf(value)
        .toString('hex')
        .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    default:
      return Object.is(value, -0) ? '-0' : String(value);
  }
}

/** Undefined if the text is no value of the type. */
export function primitiveOf({ type, text }: VariantScalar): VariantPrimitive | undefined {
  if (typeof text !== 'string') return undefined;
  switch (type) {
    case 'null':
      return { type };
    case 'decimal': {
      const exact = parseDecimal(text);
      if (!exact || exact.scale > MAX_DECIMAL_PRECISION) return undefined;
      const value = fitDecimal(exact, { precision: MAX_DECIMAL_PRECISION, scale: exact.scale });
      return value === undefined ? undefined : { type, value, scale: exact.scale };
    }
    case 'float':
    case 'double': {
      const value = type === 'float' ? Math.fround(Number(text)) : Number(text);
      if (/^(?:NaN|-?Infinity)$/.test(text)) return { type, value };
      const exact = parseDecimal(text);
      return exact && Number.isFinite(value) && (value === 0) === (exact.unscaled === 0n) ? { type, value } : undefined;
    }
    case 'date': {
      const value = parseDate(text);
      return value === undefined ? undefined : { type, value };
    }
    case 'uuid':
      if (!/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return undefined;
      return { type, value: Buffer.from(text.replaceAll('-', ''), 'hex') };
    case 'time':
    case 'timestamp':
    case 'timestamp_ntz':
    case 'timestamp_nanos':
    case 'timestamp_ntz_nanos':
      return timeOf(type, text);
    default:
      return undefined;
  }
}

function timeOf(type: TimeName, text: string): VariantPrimitive | undefined {
  const parsed = parseTimestamp(type === 'time' ? `1970-01-01T${text}` : text);
  if (!parsed || parsed.hasZone !== (type === 'timestamp' || type === 'timestamp_nanos')) return undefined;
  if (!type.endsWith('_nanos')) return parsed.exact ? { type, value: parsed.micros } : undefined;
  const value = parsed.micros * 1000n + BigInt((/\.\d{6}(\d+)/.exec(text)?.[1] ?? '').padEnd(3, '0'));
  return BigInt.asIntN(64, value) === value ? { type, value } : undefined;
}
