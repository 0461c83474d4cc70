import instantiate, { type Glue } from 'glue:sqlparser';
import parserBytes from 'wasm:sqlparser';
import { LRUCache } from 'lru-cache';
import { invalidExpression, tooLarge } from '../errors.ts';
import { isSql, type Sql } from '../sql.ts';
import { joinTokens } from './chains.ts';
import { Converter, tooDeep } from './convert.ts';
import { bound, MAX_DEPTH, MAX_NODES, MAX_TEXT_LENGTH, type Syntax } from './syntax.ts';
import { PARAMETER_MARK, type Token, tokenize } from './tokens.ts';

interface Parsed {
  readonly syntax: Syntax;
  readonly parameterCount: number;
}

type Statements = [{ Query: { body: { Select: { projection: [{ UnnamedExpr?: unknown }] } } } }];

/** WASM memory never shrinks, so the instance that parsed more text than this is dropped. */
const LARGE_TEXT = 100_000;
const CACHED_CHARACTERS = 1_000_000;

let compiled: WebAssembly.Module | undefined;
let parser: Glue | undefined;
let cache: LRUCache<string, Parsed> | undefined;

/** A node of parsed text, with the values of the template that it came from. */
type Placed = readonly [syntax: Syntax, values: readonly unknown[]];

/** Parses one expression, and puts a template's values and inner templates in their places. */
export function parse(source: string | Sql): Syntax {
  let nodeCount = 0;
  const expand = ([syntax, values]: Placed, depth: number): Syntax => {
    if (depth > MAX_DEPTH) throw tooDeep();
    const args: Syntax[] = [];
    const pending = syntax.args.map((arg): Placed => [arg, values]).reverse();
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (++nodeCount > MAX_NODES) throw tooLarge(`has more than ${MAX_NODES} parts`, 'Bind long lists as arrays.');
      const [arg, argValues] = resolve(next);
      // Templates that are joined one at a time nest deeply, but mean a flat chain.
      if (isSameChain(syntax, arg)) for (const term of arg.args.toReversed()) pending.push([term, argValues]);
      else args.push(expand([arg, argValues], depth + 1));
    }
    return args.length > 0 ? { ...syntax, args } : syntax;
  };
  return expand(resolve(place(typeof source === 'string' ? { strings: [source], values: [] } : source)), 0);
}

function isSameChain(outer: Syntax, inner: Syntax): boolean {
  if (outer.kind !== 'operator' || inner.kind !== 'operator') return false;
  return outer.name === inner.name && (outer.name === 'and' || outer.name === 'or');
}

function resolve(placed: Placed): Placed {
  let [syntax, values] = placed;
  while (syntax.kind === 'parameter') {
    const value = values[syntax.index];
    [syntax, values] = isSql(value) ? place(value) : [bound(value), []];
  }
  return [syntax, values];
}

function place({ strings, values }: Sql): Placed {
  if (strings.some((piece) => piece.includes(PARAMETER_MARK))) {
    throw invalidExpression('The expression holds a NUL character. Write \\0 in a string, or bind the value.');
  }
  const text = strings.join(PARAMETER_MARK);
  cache ??= new LRUCache({ max: 1000, maxSize: CACHED_CHARACTERS, sizeCalculation: (_, key) => key.length });
  const parsed = cache.get(text) ?? parseText(text);
  cache.set(text, parsed);
  if (parsed.parameterCount !== values.length) {
    throw invalidExpression('A value of the sql template is inside quotes or a comment. Values need no quotes.');
  }
  return [parsed.syntax, values];
}

function parseText(text: string): Parsed {
  if (text.length > MAX_TEXT_LENGTH) {
    throw tooLarge(`is longer than ${MAX_TEXT_LENGTH} characters`, 'Bind long lists as arrays.');
  }
  const { tokens, parameterCount } = tokenize(text);
  if (tokens.length === 0) throw invalidExpression("The expression is empty. To mean all rows, write 'true'.");
  // A type's size must stay a number, as in decimal(12,2).
  const isLifted = (token: Token) => token.literal && !/^\d+$/.test(token.text);
  const lifted: Token[] = [];
  const joined = joinTokens(tokens.map((token) => (isLifted(token) ? `$${lifted.push(token) - 1}` : token.text)));
  const converter = new Converter(lifted.flatMap((token) => token.literal ?? []));
  return { syntax: converter.convert(runParser(joined, lifted)), parameterCount };
}

/** The brackets pair up, so the text cannot leave its parentheses: whatever parses is exactly one expression. */
function runParser(text: string, lifted: readonly Token[]): unknown {
  compiled ??= new WebAssembly.Module(parserBytes());
  parser ??= instantiate(compiled);
  try {
    const [statement]: Statements = parser.parse_sql_with_options('spark', `SELECT (${text})`, {
      recursionLimit: MAX_DEPTH,
    });
    // `(*)` is the one projection that is not an expression.
    return statement.Query.body.Select.projection[0].UnnamedExpr ?? 'Wildcard';
  } catch (error) {
    const { message } = error as { message: string };
    // A tree too deep for the parser's stack traps, which leaves the instance unusable.
    const hasTrapped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (hasTrapped) parser = undefined;
    if (hasTrapped || message.includes('recursion limit')) throw tooDeep();
    throw invalidExpression(`Cannot parse the expression: ${inUsersTerms(message, text, lifted)}.`);
  } finally {
    if (text.length > LARGE_TEXT) parser = undefined;
  }
}

function inUsersTerms(message: string, text: string, lifted: readonly Token[]): string {
  const isAtEnd = message.endsWith(`Column: ${'SELECT ('.length + [...text].length + 1}`);
  return message
    .replace(/^sql parser error: | at Line: \d+, Column: \d+$/g, '')
    .replace(/found: \)$/, (found) => (isAtEnd ? 'found: the end' : found))
    .replace(/^Expected: placeholder.*/s, 'bind values with the sql template, not as :name')
    .replace(/^Expected: \)/, 'Expected: an operator or the end')
    .replace(/^No infix parser for token/, 'unsupported operator')
    .replace(/\$(\d+)/g, (placeholder, index) => lifted[Number(index)]?.text.slice(0, 40) ?? placeholder)
    .replace('Expected:', 'expected')
    .replace('found:', 'found')
    .slice(0, 200);
}
