import { type DeltaType, MAX_DECIMAL_PRECISION, parseDecimal, showValue, valueFromJs } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import { type Expr, literal } from '../expr.ts';
import { cast } from '../operators.ts';
import { DOUBLE, decimal, INTEGER, LONG, STRING } from '../types.ts';
import { fitWhole, magnitude } from '../values/numbers.ts';

const ESCAPES: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};
const SUFFIXES: Record<string, DeltaType> = {
  y: { kind: 'byte' },
  s: { kind: 'short' },
  l: { kind: 'long' },
  f: { kind: 'float' },
  d: { kind: 'double' },
};

/** The value of a quoted string, with Spark's escapes. */
export function unquote(source: string): string {
  if (/^r/i.test(source)) return source.slice(2, -1);
  const text = source
    .slice(1, -1)
    .replace(/\\(?:u([\da-fA-F]{4})|U(000[\da-fA-F]{5}|0010[\da-fA-F]{4})|([01][0-7]{2})|(.))|''|""/gs, (...match) => {
      const [whole, short, long, octal, character] = match as string[];
      if (character) return ESCAPES[character] ?? character;
      if (whole[0] !== '\\') return whole[0] === source[0] ? whole[0] : whole;
      return String.fromCodePoint(octal ? Number.parseInt(octal, 8) : Number.parseInt(short ?? long, 16));
    });
  return valueFromJs(text, STRING, 'in the expression') as string;
}

/** `DATE '2024-03-09'`, `X'0A'` and the like, or undefined if the word names no such type. */
export function typedLiteral(word: string, text: string): Expr | undefined {
  const kind = word.toLowerCase().replace(/^timestamp_ltz$/, 'timestamp');
  if (kind === 'date' || kind === 'timestamp' || kind === 'timestamp_ntz') return cast(literal(STRING, text), { kind });
  if (kind !== 'x') return undefined;
  if (/[^\da-f]/i.test(text)) throw invalidExpression(`X${showValue(text)} is not hexadecimal.`);
  return literal({ kind: 'binary' }, new Uint8Array(Buffer.from(text.length % 2 ? `0${text}` : text, 'hex')));
}

/** A whole number is an integer, a long or a decimal by its size, `1.5` a decimal, and `1e3` a double. */
export function numberLiteral(source: string): Expr {
  const suffix = /(?:bd|[yslfd])?$/i.exec(source.slice(-2))?.[0].toLowerCase() ?? '';
  const text = source.slice(0, source.length - suffix.length);
  const type = SUFFIXES[suffix] ?? (suffix === '' && /e/i.test(text) ? DOUBLE : undefined);
  const result = type ? cast(literal(STRING, text), type) : exactLiteral(text, suffix === 'bd' || text.includes('.'));
  if (result?.kind === 'literal' && result.value !== Infinity && result.value !== -Infinity)
    return literal(result.type, result.value);
  throw invalidExpression(`The number ${showValue(source)} is out of range. A decimal has at most 38 digits.`);
}

/** The narrowest literal that holds the number exactly, if 38 digits do. */
export function exactLiteral(text: string, isDecimal = false): Expr | undefined {
  const exact = parseDecimal(text);
  if (!exact) return undefined;
  for (const type of isDecimal || exact.scale > 0 ? [] : [INTEGER, LONG]) {
    const value = fitWhole(exact.unscaled, type);
    if (value !== undefined) return literal(type, value);
  }
  const precision = Math.max(String(magnitude(exact.unscaled)).length, exact.scale);
  return precision > MAX_DECIMAL_PRECISION ? undefined : literal(decimal(precision, exact.scale), exact.unscaled);
}
