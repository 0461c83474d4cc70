import { type DeltaType, type Field, type StructType, VariantScalar } from '@deltawright/schema';
import { LosslessNumber, parse } from 'lossless-json';
import { MAX_JSON_DEPTH } from '../limits.ts';
import { fieldFor } from '../names.ts';
import { fitsDouble } from '../text/numbers.ts';
import type { Spelling } from '../text/spelling.ts';
import { familyOf, misfit, type Target, valueOfNumber, valueOfText } from '../text/values.ts';
import { endOfValue, TOO_DEEP } from './documents.ts';

export type JsonObject = Record<string, unknown>;

/** Not `isLosslessNumber`, which an object in the data could pass for. */
export function isExactNumber(value: unknown): value is LosslessNumber {
  return value instanceof LosslessNumber;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);
}

/** Every number keeps its digits, as a LosslessNumber. Of a repeated key the last counts, as in `JSON.parse`. */
export function parseExactly(text: string): unknown {
  return parse(text, null, { onDuplicateKey: ({ newValue }) => newValue });
}

/** Finds every number that `JSON.parse` could change, and some text that only looks like one. */
const RISKY_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE])/;

export function parseJson(text: string): unknown {
  return RISKY_NUMBER.test(text) ? parseExactly(text) : JSON.parse(text);
}

/** A plain number is going into a string, where 1.50 must not become 1.5. Parse the text exactly and try again. */
export const NEEDS_DIGITS = Symbol('needs digits');

/** The commonest spelling, which the table reads faster itself. */
const UTC_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?Z$/;

/** Converts parsed JSON to what the table takes for the type. What it cannot convert it leaves for the table to refuse. */
export function valueOfJson(value: unknown, target: Target, spelling: Spelling): unknown {
  const { type, path } = target;
  if (value === null) return null;
  const inner = (item: unknown, itemType: DeltaType, itemPath: string) =>
    valueOfJson(item, { ...target, type: itemType, path: itemPath }, spelling);
  switch (type.kind) {
    case 'string':
      return typeof value === 'string' ? value : jsonText(value);
    case 'variant':
      return untypedValue(value);
    case 'array':
      return Array.isArray(value) ? value.map((item) => inner(item, type.element, `${path}[]`)) : value;
    case 'map':
      if (!isJsonObject(value)) return value;
      return new Map(
        Object.entries(value).map(([key, item]) => [
          inner(key, type.key, `${path} (key)`),
          inner(item, type.value, `${path}[]`),
        ]),
      );
    case 'struct': {
      if (!isJsonObject(value)) return isExactNumber(value) ? Number(value) : value;
      const entries = Object.entries(value).map(([key, item]) => {
        const known = fieldNamed(type, key);
        return known ? [known.name, inner(item, known.type, `${path}.${known.name}`)] : [key, item];
      });
      const record = Object.fromEntries(entries);
      if (Object.keys(record).length < entries.length) throw misfit(target, value, 'It spells a field in two ways.');
      return record;
    }
    default:
      if (typeof value === 'string' && type.kind === 'timestamp' && UTC_TIME.test(value)) return value;
      if (typeof value === 'string')
        return value.trim() === '' && type.kind !== 'binary' ? null : valueOfText(value.trim(), target, spelling);
      if (!isExactNumber(value)) return value;
      return familyOf(type) === 'number' ? valueOfNumber(value.value, target) : Number(value.value);
  }
}

function fieldNamed({ fields }: StructType, key: string): Field | undefined {
  return fields.find(({ name }) => name === key) ?? fieldFor(fields, key);
}

function jsonText(value: unknown): string {
  if (typeof value === 'number') throw NEEDS_DIGITS;
  if (isExactNumber(value)) return value.value;
  if (Array.isArray(value)) return `[${value.map(jsonText).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}:${jsonText(item)}`)
    .join(',')}}`;
}

/** For a variant, or a field that is not a column: each number in a form that holds it exactly. */
export function untypedValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(untypedValue);
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, untypedValue(item)]));
  if (!isExactNumber(value)) return value;
  const digits = value.value;
  if (/^-?\d+$/.test(digits)) return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
  return fitsDouble(digits) ? Number(digits) : new VariantScalar('decimal', digits);
}

/** A CSV field that holds JSON. */
export function valueOfJsonText(text: string, target: Target, spelling: Spelling): unknown {
  const bytes = Buffer.from(text);
  if (endOfValue(bytes, 0, bytes.length) === TOO_DEEP)
    throw misfit(target, text, `It is nested more than ${MAX_JSON_DEPTH} deep.`);
  let value: unknown;
  try {
    value = parseExactly(text);
  } catch {
    throw misfit(target, text, 'Write it as JSON.');
  }
  return valueOfJson(value, target, spelling);
}
