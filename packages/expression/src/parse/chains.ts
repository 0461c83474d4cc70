import { invalidExpression, tooLarge } from '../errors.ts';
import { MAX_BRACKET_DEPTH } from './syntax.ts';

/** The calls that stand for long chains. No text can name them, as a NUL in a name is refused. */
export const CHAIN_CALLS = { and: '\0and', or: '\0or' } as const;

const LONG_CHAIN = 8;

/** A stretch of tokens that is one expression, with the places of its own ANDs and ORs. */
interface Stretch {
  readonly closer: string;
  start: number;
  ands: number[];
  ors: number[];
  openBetweens: number;
}

/**
 * Joins tokens into text for the parser, having checked that the brackets pair up.
 * The parser nests a chain one level a term and runs out of stack within a thousand, so a long one becomes a call.
 */
export function joinTokens(tokens: readonly string[]): string {
  const output = [...tokens, ''];
  const open = (closer: string, start: number): Stretch => ({ closer, start, ands: [], ors: [], openBetweens: 0 });
  const stack = [open('', 0)];
  for (const [at, token] of tokens.entries()) {
    const word = tokens[at - 1] === '.' ? '' : token.toLowerCase();
    const top = stack[stack.length - 1];
    const closer = word === '(' ? ')' : word === '[' ? ']' : word === 'case' ? 'end' : undefined;
    if (closer) {
      stack.push(open(closer, at + 1));
      if (stack.length > MAX_BRACKET_DEPTH + 1) {
        throw tooLarge(`nests brackets more than ${MAX_BRACKET_DEPTH} deep`, 'Write it flatter.');
      }
    } else if (word === ')' || word === ']' || (word === 'end' && top.closer === 'end')) {
      if (word !== top.closer) throw unpaired(top.closer, word);
      flatten(top, at, output);
      stack.pop();
    } else if (word === ',' || word === 'as' || word === 'when' || word === 'then' || word === 'else') {
      flatten(top, at, output);
      Object.assign(top, open(top.closer, at + 1));
    } else if (word === 'between') top.openBetweens++;
    else if (word === 'and' && top.openBetweens > 0) top.openBetweens--;
    else if (word === 'and') top.ands.push(at);
    else if (word === 'or') top.ors.push(at);
  }
  if (stack.length > 1) throw unpaired(stack[stack.length - 1].closer, 'the end');
  flatten(stack[0], tokens.length, output);
  return output.join(' ');
}

function unpaired(expected: string, found: string): Error {
  const closer = expected ? expected.toUpperCase() : 'nothing more';
  return invalidExpression(`Cannot parse the expression: expected ${closer}, found ${found}.`);
}

function flatten({ start, ands, ors }: Stretch, end: number, output: string[]): void {
  const toCall = (name: string, from: number, separators: number[], to: number) => {
    if (separators.length < LONG_CHAIN) return;
    for (const at of separators) output[at] = ',';
    output[from] = `\`${name}\`( ${output[from]}`;
    output[to - 1] += ' )';
  };
  let from = start;
  let next = 0;
  for (const to of [...ors, end]) {
    const first = next;
    while (next < ands.length && ands[next] < to) next++;
    toCall(CHAIN_CALLS.and, from, ands.slice(first, next), to);
    from = to + 1;
  }
  toCall(CHAIN_CALLS.or, start, ors, end);
}
