import { showValue } from '@deltawright/schema';
import { invalidExpression, tooLarge, unsupported } from '../errors.ts';
import { literal } from '../expr.ts';
import { STRING } from '../types.ts';
import { unitOf } from '../values/time.ts';
import { typedLiteral, unquote } from './literals.ts';
import { constant, MAX_TOKENS, operator, type Syntax, written } from './syntax.ts';

/** Stands in the text where a template has a value. */
export const PARAMETER_MARK = '\0';

/**
 * The parser reads Spark's grammar, but not all of its literals: it has other escapes, and lacks number suffixes and
 * most interval forms. So literals are read here, and the parser sees a placeholder for each.
 */
export interface Token {
  readonly text: string;
  readonly literal?: Syntax;
}

const TOKEN =
  /(?<skip>\s+|--[^\n]*|\/\*.*?\*\/)|(?<string>r'[^']*'|r"[^"]*"|['"])|(?<number>(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?:bd|[yslfd])?(?![\p{L}\d_]))|(?<word>[\p{L}\d_]+)|`[^`]*(?:``[^`]*)*`|<=>|[<>!=]=|<>|\|\||::|\/(?!\*)|[-+*%<>=!~&|^()[\],.:\0]/isuy;

/** The text's tokens, and how many parameters are among them. */
export function tokenize(text: string): { tokens: Token[]; parameterCount: number } {
  const tokens: Token[] = [];
  let parameterCount = 0;
  let listValues = 0;
  for (let at = 0; at < text.length; ) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text);
    if (!match?.groups) throw unexpected(text.slice(at));
    const { skip, string, number, word } = match.groups;
    const source = string?.length === 1 ? text.slice(at, endOfString(text, at)) : match[0];
    at += source.length;
    if (string) pushString(tokens, source);
    else if (number) tokens.push({ text: source, literal: written(source) });
    else if (source === PARAMETER_MARK) {
      tokens.push({ text: 'a bound value', literal: { kind: 'parameter', index: parameterCount++, args: [] } });
    } else if (word && !/^[a-z_]\w*$/i.test(word)) tokens.push({ text: `\`${word}\`` });
    else if (!skip) tokens.push({ text: source === '!' ? 'NOT' : source });
    if (source === ',' && tokens.at(-2)?.literal) listValues += tokens.at(-3)?.text === '-' ? 3 : 2;
    checkTokenCount(tokens.length - listValues);
  }
  const lifted = liftCompounds(tokens);
  checkTokenCount(lifted.length);
  return { tokens: lifted, parameterCount };
}

function checkTokenCount(count: number): void {
  if (count > MAX_TOKENS) throw tooLarge(`has more than ${MAX_TOKENS} tokens`, 'Use IN, or a merge, for many keys.');
}

function unexpected(rest: string): Error {
  if (rest[0] === '`' || rest[0] === '/') return invalidExpression(`${showValue(rest.slice(0, 30))} is never closed.`);
  const advice = rest[0] === ';' ? 'Write one expression, with no semicolon.' : 'Bind values with the sql template.';
  return invalidExpression(`Cannot read the expression from ${showValue(rest.slice(0, 30))}. ${advice}`);
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\' || (text[at] === text[start] && text[at + 1] === text[start])) at++;
    else if (text[at] === text[start]) return at + 1;
  }
  throw invalidExpression(`The string ${showValue(text.slice(start, start + 30))} has no closing quote.`);
}

function stringOf(token: Token | undefined): string | undefined {
  const expr = token?.literal?.kind === 'constant' ? token.literal.expr : undefined;
  return expr?.kind === 'literal' && typeof expr.value === 'string' ? expr.value : undefined;
}

/** A string joins a string before it, and takes the type that a word before it names. */
function pushString(tokens: Token[], source: string): void {
  const value = unquote(source);
  const before = tokens.at(-1);
  const earlier = stringOf(before);
  const joined = earlier === undefined ? typedLiteral(before?.text ?? '', value) : literal(STRING, earlier + value);
  if (joined) tokens.pop();
  tokens.push({ text: source, literal: constant(joined ?? literal(STRING, value)) });
}

/** Makes one token of each interval and of each IN list of plain values, however long. */
function liftCompounds(tokens: readonly Token[]): Token[] {
  const lifted: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const word = tokens[at - 1]?.text === '.' ? '' : tokens[at].text.toLowerCase();
    const compound =
      word === 'interval' ? readInterval(tokens, at + 1) : word === 'in' ? readList(tokens, at + 1) : undefined;
    // The parser would take these for the start of syntax that Spark does not have.
    const isMisread = !compound && (word === 'interval' || word === 'ceil' || word === 'floor');
    if (!compound) lifted.push(isMisread ? { text: `\`${tokens[at].text}\`` } : tokens[at]);
    else if (word === 'in') lifted.push(tokens[at], { text: '(' }, compound.token, { text: ')' });
    else lifted.push(compound.token);
    if (compound) at = compound.end - 1;
  }
  return lifted;
}

interface Compound {
  readonly token: Token;
  readonly end: number;
}

/** A literal, with its sign if it is a number. */
function readSigned(tokens: readonly Token[], at: number): { value: Syntax; end: number } | undefined {
  const next = tokens[at + 1]?.literal;
  if (tokens[at]?.text === '-' && next?.kind === 'number') return { value: written(`-${next.text}`), end: at + 2 };
  const value = tokens[at]?.literal;
  return value && { value, end: at + 1 };
}

function readList(tokens: readonly Token[], start: number): Compound | undefined {
  if (tokens[start]?.literal?.kind === 'parameter') return { token: tokens[start], end: start + 1 };
  const values: Syntax[] = [];
  for (let at = start; tokens[at]?.text === (at === start ? '(' : ','); ) {
    const item = readSigned(tokens, at + 1);
    if (!item) return undefined;
    values.push(item.value);
    at = item.end;
    if (tokens[at]?.text === ')') return { token: { text: 'a list', literal: operator('list', values) }, end: at + 1 };
  }
  return undefined;
}

/** `INTERVAL 1 DAY`, `INTERVAL '1' DAY`, `INTERVAL 1 DAY 2 HOURS` and `INTERVAL '1 day 2 hours'`. */
function readInterval(tokens: readonly Token[], start: number): Compound | undefined {
  const units: string[] = [];
  const amounts: Syntax[] = [];
  let end = start;
  for (
    let item = readSigned(tokens, end);
    item && unitOf(tokens[item.end]?.text ?? '');
    item = readSigned(tokens, end)
  ) {
    amounts.push(item.value);
    units.push(tokens[item.end].text);
    end = item.end + 1;
  }
  const spelled = units.length === 0 ? stringOf(tokens[end]) : undefined;
  if (spelled !== undefined) {
    const words = spelled.trim().split(/\s+/);
    for (let at = 0; at < words.length; at += 2) {
      amounts.push(constant(literal(STRING, words[at])));
      units.push(words[at + 1] ?? '');
    }
    end++;
  }
  if (units.length === 0) return undefined;
  if (tokens[end]?.text.toLowerCase() === 'to' || !units.every(unitOf)) {
    throw unsupported('This form of INTERVAL', 'Give each amount its unit, as in INTERVAL 1 DAY 12 HOURS.');
  }
  return { token: { text: 'an interval', literal: { kind: 'interval', units, args: amounts } }, end };
}
