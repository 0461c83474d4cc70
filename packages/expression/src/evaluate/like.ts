import { type BytesColumn, type Column, valueReader } from '@deltawright/columnar';
import { showValue } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import { booleans, nullsOf, stepOf } from './vector.ts';

const ANY_RUN = -1;
const ANY_CHARACTER = -2;

/** A pattern as the UTF-8 bytes to match, with negative numbers for its wildcards. */
function compile(pattern: string, escapeCharacter: string): Int16Array {
  const steps: number[] = [];
  const characters = [...pattern];
  for (let at = 0; at < characters.length; at++) {
    const isEscaped = characters[at] === escapeCharacter;
    const character = isEscaped ? characters[++at] : characters[at];
    if (isEscaped && character !== '%' && character !== '_' && character !== escapeCharacter) {
      throw invalidExpression(`In the LIKE pattern ${showValue(pattern)}, an escape must precede %, _ or itself.`);
    }
    if (!isEscaped && character === '%') steps.push(ANY_RUN);
    else if (!isEscaped && character === '_') steps.push(ANY_CHARACTER);
    else steps.push(...Buffer.from(character));
  }
  return Int16Array.from(steps);
}

/** The text that every match starts with, and whether all text that starts so is a match. */
export function likePrefix(pattern: string, escapeCharacter: string): { prefix: string; isSufficient: boolean } {
  const steps = compile(pattern, escapeCharacter);
  const wildcard = steps.findIndex((step) => step < 0);
  return {
    prefix: Buffer.from(wildcard < 0 ? steps : steps.subarray(0, wildcard)).toString(),
    isSufficient: wildcard >= 0 && steps.subarray(wildcard).every((step) => step === ANY_RUN),
  };
}

export function matchLike(texts: Column, patterns: Column, escapeCharacter: string, length: number): Column {
  const { bytes, offsets } = texts as BytesColumn;
  const nulls = nullsOf([texts, patterns], length);
  const readPattern = valueReader(patterns);
  const textStep = stepOf(texts);
  const patternStep = stepOf(patterns);
  const results = new Uint8Array(length);
  let steps: Int16Array | undefined;
  for (let row = 0; row < length; row++) {
    if (nulls !== undefined && nulls[row] !== 0) continue;
    if (!steps || patternStep === 1) steps = compile(readPattern(row * patternStep) as string, escapeCharacter);
    results[row] = Number(matches(steps, bytes, offsets[row * textStep], offsets[row * textStep + 1]));
  }
  return booleans(results, nulls);
}

/** Only ever backtracks to the last `%`, so unlike a regular expression it takes at most length times length steps. */
function matches(steps: Int16Array, bytes: Uint8Array, start: number, end: number): boolean {
  let step = 0;
  let retryStep = -1;
  let retryAt = 0;
  for (let at = start; at < end; ) {
    const wanted = step < steps.length ? steps[step] : 256;
    if (wanted === ANY_RUN) {
      retryStep = ++step;
      retryAt = at;
      if (step === steps.length) return true;
    } else if (wanted === bytes[at] || wanted === ANY_CHARACTER) {
      at = wanted === ANY_CHARACTER ? nextCharacter(bytes, at, end) : at + 1;
      step++;
    } else if (retryStep < 0) {
      return false;
    } else {
      step = retryStep;
      at = retryAt = nextCharacter(bytes, retryAt, end);
    }
  }
  while (step < steps.length && steps[step] === ANY_RUN) step++;
  return step === steps.length;
}

function nextCharacter(bytes: Uint8Array, at: number, end: number): number {
  let next = at + 1;
  while (next < end && (bytes[next] & 0xc0) === 0x80) next++;
  return next;
}
