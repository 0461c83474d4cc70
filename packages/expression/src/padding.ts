// A char(n) column equals text that differs from it only by spaces at the end. As in Spark, the shorter side is padded.
import { compareText } from '@deltawright/schema';
import { and, BOOLEAN, charColumn, type Expr, type ExprOf, literal } from './expr.ts';

interface Char {
  readonly stored: Expr;
  readonly length: number;
}

function charOf(expr: Expr): Char | undefined {
  if (expr.kind !== 'call' || !expr.isChar) return undefined;
  const [stored, length] = expr.args;
  return { stored, length: (length as ExprOf<'literal'>).value as number };
}

function textOf(expr: Expr): string | undefined {
  return expr.kind === 'literal' && typeof expr.value === 'string' ? expr.value : undefined;
}

/** The operands at one length, if a char column is among them and the others are such columns or constant text. */
export function padAlike(operands: readonly Expr[]): readonly Expr[] {
  const isText = (each: Expr) => each.kind === 'literal' && (each.type.kind === 'string' || each.value === null);
  if (!operands.some(charOf) || !operands.every((each) => charOf(each) || isText(each))) return operands;
  const lengthOf = (each: Expr) => charOf(each)?.length ?? [...(textOf(each) ?? '')].length;
  const length = operands.reduce((longest, each) => Math.max(longest, lengthOf(each)), 0);
  return operands.map((each) => {
    const [char, text] = [charOf(each), textOf(each)];
    if (char) return charColumn(char.stored, length);
    return text === undefined ? each : literal(each.type, text + ' '.repeat(length - lengthOf(each)));
  });
}

/** Adds to a test of equality with padded constants the range of stored values that it implies, by which files are skipped. */
export function withStoredRange(test: Expr, operand: Expr, constants: readonly Expr[]): Expr {
  const char = charOf(operand);
  const texts = constants.map(textOf).filter((text) => text !== undefined);
  if (!char || texts.length < constants.length) return test;
  const bound = (op: '>=' | '<=', text: string): Expr => ({
    kind: 'compare',
    op,
    type: BOOLEAN,
    args: [char.stored, literal(operand.type, text)],
  });
  const lowest = texts.map(withoutPadding).sort(compareText)[0];
  return and(bound('>=', lowest), bound('<=', texts.sort(compareText)[texts.length - 1]), test);
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}
