import { createHash } from 'node:crypto';
import type { Value } from '@deltawright/schema';
import { joinBytes } from '@deltawright/schema';
import { evaluationFailed, invalidExpression } from '../errors.ts';
import { BOOLEAN, type Expr, literal } from '../expr.ts';
import { coerce, like, unify } from '../operators.ts';
import { arrayOf, INTEGER, STRING } from '../types.ts';
import { callOf, constantArgument, type Functions, wrongArgument } from './definition.ts';

const MAX_BUILT_LENGTH = 2 ** 26;

/** Spark counts code points. Most text has no surrogates, and can be indexed as it is. */
function charactersOf(text: string): string | string[] {
  return /[\ud800-\udbff]/.test(text) ? [...text] : text;
}

function lengthOf(text: string): number {
  return charactersOf(text).length;
}

/** Positions count from 1, or back from the end if negative. */
function substring(text: string, position: number, length = Infinity): string {
  const characters = charactersOf(text);
  const start = position > 0 ? position - 1 : position < 0 ? characters.length + position : 0;
  const part = characters.slice(Math.max(start, 0), Math.max(start + length, 0));
  return typeof part === 'string' ? part : part.join('');
}

function locate(part: string | null, text: string | null, position: number | null = 1): number | null {
  if (position === null) return 0;
  if (part === null || text === null) return null;
  if (position < 1) return 0;
  if (part === '') return 1;
  const at = text.indexOf(part, substring(text, 1, position - 1).length);
  return at < 0 ? 0 : lengthOf(text.slice(0, at)) + 1;
}

/** With two arguments, the characters to remove come first. */
function trim(args: string[], left: boolean, right: boolean): string {
  const removed = new Set(args.length > 1 ? args[0] : ' ');
  const text = args[args.length - 1];
  const characters = charactersOf(text);
  let start = 0;
  let end = characters.length;
  while (left && start < end && removed.has(characters[start])) start++;
  while (right && start < end && removed.has(characters[end - 1])) end--;
  return substring(text, start + 1, end - start);
}

function repeat(text: string, times: number): string {
  if (text.length * times > MAX_BUILT_LENGTH) {
    throw evaluationFailed(`A repeated or padded string would be longer than ${MAX_BUILT_LENGTH} characters.`);
  }
  return text.repeat(Math.max(times, 0));
}

function padding(text: string, length: number, pad: string): string {
  const missing = length - lengthOf(text);
  return pad === '' ? '' : substring(repeat(pad, Math.ceil(missing / lengthOf(pad))), 1, missing);
}

function splitPart(text: string, delimiter: string, index: number): string {
  if (index === 0) throw evaluationFailed('split_part counts parts from 1, or back from -1. There is no part 0.');
  return (delimiter === '' ? [text] : text.split(delimiter)).at(index > 0 ? index - 1 : index) ?? '';
}

function substringIndex(text: string, delimiter: string, count: number): string {
  if (delimiter === '' || count === 0) return '';
  let at = count > 0 ? -1 : text.length;
  for (let found = 0; found < Math.abs(count); found++) {
    at = count > 0 ? text.indexOf(delimiter, at + 1) : at === 0 ? -1 : text.lastIndexOf(delimiter, at - 1);
    if (at < 0) return text;
  }
  return count > 0 ? text.slice(0, at) : text.slice(at + delimiter.length);
}

/** With a constant part this is a LIKE, which reads bytes and can skip files. */
function searchCall(args: Expr[], name: string): Expr {
  const [text, part] = args;
  if (part.kind !== 'literal' || part.value === null) return callOf(name, BOOLEAN, args);
  const escaped = (part.value as string).replace(/[\\%_]/g, '\\$&');
  return like(text, literal(STRING, `${name === 'startswith' ? '' : '%'}${escaped}${name === 'endswith' ? '' : '%'}`));
}

/** Spark's functions on text also take binary, and then count bytes. Only those that say so do here. */
function textCall(args: Expr[], name: string): Expr {
  if (args[0].type.kind === 'binary') throw wrongArgument(name, 'a string', args[0]);
  return callOf(name, STRING, [coerce(args[0], STRING, name), ...args.slice(1)]);
}

function sizeCall([value]: Expr[], name: string): Expr {
  return callOf(name, INTEGER, [value.type.kind === 'binary' ? value : coerce(value, STRING, name)]);
}

function concatCall(args: Expr[], name: string): Expr {
  const isBinary = args.every((arg) => arg.type.kind === 'binary');
  const keepsType = isBinary || args.some((arg) => arg.type.kind === 'array');
  const parts = keepsType ? unify(args, name) : args.map((arg) => coerce(arg, STRING, name));
  return callOf(name, parts[0].type, parts);
}

function concat(...parts: Value[]): Value {
  if (typeof parts[0] === 'string') return parts.join('');
  return Array.isArray(parts[0]) ? (parts as Value[][]).flat() : joinBytes(parts as Uint8Array[]);
}

function joinedCall(args: Expr[], name: string): Expr {
  const asText = (arg: Expr) => coerce(arg, arg.type.kind === 'array' ? arrayOf(STRING) : STRING, name);
  return callOf(name, STRING, args.map(asText));
}

function sha2Call(args: Expr[], name: string): Expr {
  if (![0, 224, 256, 384, 512].includes(constantArgument(name, 'its number of bits', args[1]) as number)) {
    throw invalidExpression('sha2 takes 224, 256, 384 or 512 bits.');
  }
  return callOf(name, STRING, args);
}

function digest(algorithm: string, bytes: Uint8Array): string {
  return createHash(algorithm).update(bytes).digest('hex');
}

export const STRING_FUNCTIONS: Functions = {
  concat: { takes: ['any'], repeats: true, returns: concatCall, run: concat },
  concat_ws: {
    takes: ['string', 'any'],
    repeats: true,
    seesNulls: true,
    returns: joinedCall,
    run: (separator: string | null, ...parts: (string | null | (string | null)[])[]) =>
      separator === null
        ? null
        : parts
            .flat()
            .filter((part) => part !== null)
            .join(separator),
  },
  length: {
    takes: ['any'],
    returns: sizeCall,
    run: (value: string | Uint8Array) => (typeof value === 'string' ? lengthOf(value) : value.length),
  },
  len: 'length',
  char_length: 'length',
  character_length: 'length',
  octet_length: { takes: ['any'], returns: sizeCall, run: (value: string | Uint8Array) => Buffer.byteLength(value) },
  lower: { takes: ['string'], returns: 'string', run: (text: string) => text.toLowerCase() },
  lcase: 'lower',
  upper: { takes: ['string'], returns: 'string', run: (text: string) => text.toUpperCase() },
  ucase: 'upper',
  trim: {
    takes: ['string', 'string'],
    optional: 1,
    returns: 'string',
    run: (...args: string[]) => trim(args, true, true),
  },
  ltrim: {
    takes: ['string', 'string'],
    optional: 1,
    returns: 'string',
    run: (...args: string[]) => trim(args, true, false),
  },
  rtrim: {
    takes: ['string', 'string'],
    optional: 1,
    returns: 'string',
    run: (...args: string[]) => trim(args, false, true),
  },
  btrim: {
    takes: ['string', 'string'],
    optional: 1,
    returns: 'string',
    run: (...args: string[]) => trim(args.reverse(), true, true),
  },
  substring: { takes: ['any', 'integer', 'integer'], optional: 1, returns: textCall, run: substring },
  substr: 'substring',
  left: {
    takes: ['any', 'integer'],
    returns: textCall,
    run: (text: string, length: number) => substring(text, 1, length),
  },
  right: {
    takes: ['string', 'integer'],
    returns: 'string',
    run: (text: string, length: number) => (length <= 0 ? '' : substring(text, -length)),
  },
  lpad: {
    takes: ['any', 'integer', 'string'],
    optional: 1,
    returns: textCall,
    run: (text: string, length: number, pad = ' ') => padding(text, length, pad) + substring(text, 1, length),
  },
  rpad: {
    takes: ['any', 'integer', 'string'],
    optional: 1,
    returns: textCall,
    run: (text: string, length: number, pad = ' ') => substring(text, 1, length) + padding(text, length, pad),
  },
  repeat: { takes: ['string', 'integer'], returns: 'string', run: repeat },
  replace: {
    takes: ['string', 'string', 'string'],
    optional: 1,
    returns: 'string',
    run: (text: string, from: string, to = '') => (from === '' ? text : text.split(from).join(to)),
  },
  reverse: {
    takes: ['any'],
    returns: (args, name) => (args[0].type.kind === 'array' ? callOf(name, args[0].type, args) : textCall(args, name)),
    run: (value: string | Value[]) => (typeof value === 'string' ? [...value].reverse().join('') : value.toReversed()),
  },
  locate: { takes: ['string', 'string', 'integer'], optional: 1, seesNulls: true, returns: 'integer', run: locate },
  position: 'locate',
  instr: { takes: ['string', 'string'], returns: 'integer', run: (text: string, part: string) => locate(part, text) },
  startswith: {
    takes: ['string', 'string'],
    returns: searchCall,
    run: (text: string, part: string) => text.startsWith(part),
  },
  endswith: {
    takes: ['string', 'string'],
    returns: searchCall,
    run: (text: string, part: string) => text.endsWith(part),
  },
  contains: {
    takes: ['string', 'string'],
    returns: searchCall,
    run: (text: string, part: string) => text.includes(part),
  },
  split_part: { takes: ['string', 'string', 'integer'], returns: 'string', run: splitPart },
  substring_index: { takes: ['string', 'string', 'integer'], returns: 'string', run: substringIndex },
  md5: { takes: ['binary'], returns: 'string', run: (bytes: Uint8Array) => digest('md5', bytes) },
  sha1: { takes: ['binary'], returns: 'string', run: (bytes: Uint8Array) => digest('sha1', bytes) },
  sha2: {
    takes: ['binary', 'integer'],
    returns: sha2Call,
    run: (bytes: Uint8Array, bits: number) => digest(`sha${bits || 256}`, bytes),
  },
};
