import type { Column } from '@deltawright/columnar';
import { type DeltaType, declaredType, type Field, limitOf, type Value } from '@deltawright/schema';

/** The target table or the source rows. */
export type Relation = 't' | 's';

export type Comparison = '=' | '<=>' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '%' | 'div';

/** `try` gives null where `strict` fails. `store` is strict, and pairs struct fields by name, not position. */
export type CastMode = 'strict' | 'try' | 'store';

type Operation =
  /** Spark sizes a written integer by its digits where it meets a decimal, but a `computed` one by its type. */
  | { kind: 'literal'; value: Value; computed?: boolean }
  | { kind: 'column'; relation: Relation; name: string }
  | { kind: 'field'; index: number; name: string }
  | { kind: 'and' | 'or' }
  | { kind: 'not' | 'isNull' | 'coalesce' }
  /** The arguments are pairs of a condition and a result, then the result for the other rows. */
  | { kind: 'case' }
  | { kind: 'compare'; op: Comparison }
  /** The members are sorted, distinct and not null. */
  | { kind: 'in'; members: Column; hasNull: boolean }
  | { kind: 'like'; escape: string }
  | { kind: 'arithmetic'; op: Arithmetic }
  | { kind: 'cast'; mode: CastMode }
  /** `isChar` marks the padding of a char(n) column. */
  | { kind: 'call'; name: string; isChar?: boolean };

/** A bound expression: names are resolved and every cast is explicit. Plain data, so that it can cross to a worker. */
export type Expr = Readonly<Operation & { type: DeltaType; args: readonly Expr[] }>;

export type ExprOf<Kind extends Expr['kind']> = Extract<Expr, { kind: Kind }>;

export const BOOLEAN: DeltaType = { kind: 'boolean' };
export const VOID: DeltaType = { kind: 'void' };

export const TRUE: Expr = { kind: 'literal', type: BOOLEAN, value: true, args: [] };
export const FALSE: Expr = { kind: 'literal', type: BOOLEAN, value: false, args: [] };

export function literal(type: DeltaType, value: Value): Expr {
  return { kind: 'literal', type, value, args: [] };
}

/** A char(n) column reads as padded. Spark stores its values without the padding, and we with it. */
export function columnRef(relation: Relation, field: Field): Expr {
  const { name, type } = field;
  const stored: Expr = { kind: 'column', type, relation, name, args: [] };
  const limit = type.kind === 'string' ? limitOf(declaredType(field)) : undefined;
  return limit?.kind === 'char' ? charColumn(stored, limit.length) : stored;
}

export function charColumn(stored: Expr, length: number): Expr {
  const args = [stored, literal({ kind: 'integer' }, length)];
  return { kind: 'call', name: 'rpad', isChar: true, type: stored.type, args };
}

export function isLiteralTrue(expr: Expr): boolean {
  return expr.kind === 'literal' && expr.value === true;
}

/** True if there are no terms. Later terms are evaluated only on rows that earlier ones leave open. */
export function and(...terms: Expr[]): Expr {
  return junction('and', terms);
}

/** False if there are no terms. */
export function or(...terms: Expr[]): Expr {
  return junction('or', terms);
}

export function junction(kind: 'and' | 'or', terms: readonly Expr[]): Expr {
  const [neutral, decisive] = kind === 'and' ? [TRUE, FALSE] : [FALSE, TRUE];
  const isLiteral = (term: Expr, value: boolean) => term.kind === 'literal' && term.value === value;
  const args = terms
    .flatMap((term) => (term.kind === kind ? term.args : term))
    .filter((term) => !isLiteral(term, kind === 'and'));
  if (args.some((term) => isLiteral(term, kind === 'or'))) return decisive;
  return args.length > 1 ? { kind, type: BOOLEAN, args } : (args[0] ?? neutral);
}

export function not(operand: Expr): Expr {
  if (operand.kind === 'literal') return literal(BOOLEAN, operand.value === null ? null : !operand.value);
  return operand.kind === 'not' ? operand.args[0] : { kind: 'not', type: BOOLEAN, args: [operand] };
}

export function isNull(operand: Expr): Expr {
  return { kind: 'isNull', type: BOOLEAN, args: [operand] };
}

/** True where the condition is false or null. */
export function isNotTrue(condition: Expr): Expr {
  if (condition.kind === 'literal') return condition.value === true ? FALSE : TRUE;
  return not({ kind: 'compare', op: '<=>', type: BOOLEAN, args: [condition, TRUE] });
}

/** The relation's top-level columns that the expression reads, as the schema spells them. */
export function columnsUsed(expr: Expr, relation: Relation): string[] {
  const names = new Set<string>();
  const visit = (node: Expr) => {
    if (node.kind === 'column' && node.relation === relation) names.add(node.name);
    node.args.forEach(visit);
  };
  visit(expr);
  return [...names];
}

/** The path, if the expression is just a target column or a struct field of one. */
export function referencedPath(expr: Expr): string[] | undefined {
  if (expr.kind === 'column') return expr.relation === 't' ? [expr.name] : undefined;
  return expr.kind === 'field' ? referencedPath(expr.args[0])?.concat(expr.name) : undefined;
}
