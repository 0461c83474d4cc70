import { type DeltaType, showValue, type Value } from '@deltawright/schema';
import { invalidExpression, unsupported } from '../errors.ts';
import { BOOLEAN, type Expr } from '../expr.ts';
import { arrayOf, STRING } from '../types.ts';
import { javaRegex } from '../values/regex.ts';
import { callOf, constantArgument, type Functions } from './definition.ts';

type Prepare = (pattern: string, third: Expr | undefined, name: string) => (text: string, ...rest: never[]) => Value;

/** The pattern is a constant, so a bad one fails before any row is read, and no row can supply a slow one. */
function withPattern(type: DeltaType, prepare: Prepare) {
  const prepared = (args: readonly Expr[], name: string) =>
    prepare(constantArgument(name, 'its pattern', args[1]) as string, args[2], name);
  return {
    returns: (args: Expr[], name: string) => {
      prepared(args, name);
      return callOf(name, type, args);
    },
    prepare: ({ args }: Expr) => prepared(args, ''),
  };
}

function groupCount(regex: RegExp): number {
  return (new RegExp(`|${regex.source}`, 'u').exec('') as RegExpExecArray).length - 1;
}

const matcher: Prepare = (pattern) => {
  const regex = javaRegex(pattern);
  return (text) => text.search(regex) >= 0;
};

const extractor: Prepare = (pattern, index, name) => {
  const group = index ? (constantArgument(name, 'its group', index) as number) : 1;
  const regex = new RegExp(javaRegex(pattern, group > 0), 'u');
  if (group < 0 || group > groupCount(regex)) throw invalidExpression(`The pattern of ${name} has no group ${group}.`);
  return (text) => regex.exec(text)?.[group] ?? '';
};

/** In a replacement, `$1` is a group and a backslash quotes the next character. */
const replacer: Prepare = (pattern, given, name) => {
  const replacement = constantArgument(name, 'its replacement', given as Expr) as string;
  const regex = javaRegex(pattern, /\$[1-9]/.test(replacement));
  const groups = groupCount(regex);
  const pieces = Array.from(replacement.matchAll(/\\(.)|\$(\d+)|./gs)).flatMap(([piece, quoted, digits]) => {
    if (piece === '\\' || piece === '$' || Number(digits?.[0]) > groups) {
      throw invalidExpression(
        `The replacement ${showValue(replacement)} has a stray \\ or $, or names a missing group.`,
      );
    }
    if (!digits) return [quoted ?? piece];
    let length = 1;
    while (length < digits.length && Number(digits.slice(0, length + 1)) <= groups) length++;
    return [Number(digits.slice(0, length)), digits.slice(length)];
  });
  return (text) =>
    text.replace(regex, (...match) =>
      pieces.map((piece) => (typeof piece === 'string' ? piece : match[piece])).join(''),
    );
};

const splitter: Prepare = (pattern) => {
  const regex = javaRegex(pattern);
  return (text, _: string, limit: number = -1) => {
    const parts: string[] = [];
    let start = 0;
    for (const { index, 0: found } of text.matchAll(regex)) {
      if (parts.length === limit - 1) break;
      // An empty match at the start makes no part, and nor does the empty pattern's at the end.
      if (found === '' && (index === 0 || (pattern === '' && index === text.length))) continue;
      parts.push(text.slice(start, index));
      start = index + found.length;
    }
    return [...parts, text.slice(start)];
  };
};

export const PATTERN_FUNCTIONS: Functions = {
  rlike: { takes: ['string', 'string'], ...withPattern(BOOLEAN, matcher) },
  regexp: 'rlike',
  regexp_like: 'rlike',
  regexp_extract: { takes: ['string', 'string', 'integer'], optional: 1, ...withPattern(STRING, extractor) },
  regexp_replace: {
    takes: ['string', 'string', 'string', 'integer'],
    optional: 1,
    rewrite: ([text, pattern, replacement, position]) => {
      // Spark spells the default position out when it stores a call.
      if (position && constantArgument('regexp_replace', 'its position', position) !== 1) {
        throw unsupported('A position other than 1 in regexp_replace');
      }
      replacer(constantArgument('regexp_replace', 'its pattern', pattern) as string, replacement, 'regexp_replace');
      return callOf('replace matches', STRING, [text, pattern, replacement]);
    },
  },
  'replace matches': { takes: [], ...withPattern(STRING, replacer) },
  split: { takes: ['string', 'string', 'integer'], optional: 1, ...withPattern(arrayOf(STRING), splitter) },
};
