import { types } from 'node:util';
import { type Field, findField, formatType, isRecord, quoteName, showValue, valueFromJs } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import { type Expr, literal, type Relation } from '../expr.ts';
import { asCondition, cast } from '../operators.ts';
import { parse } from '../parse/parse.ts';
import { bound, constant, operator, type Syntax } from '../parse/syntax.ts';
import { type Condition, isSql } from '../sql.ts';
import { canCast } from '../types.ts';
import { Binder } from './binder.ts';
import { resolveName, type Scope, unknownColumn } from './names.ts';

/** An object's keys are columns of the target, or of the source if there is no target in scope. */
export function bindCondition(condition: Condition, scope: Scope): Expr {
  const syntax = typeof condition === 'string' || isSql(condition) ? parse(condition) : equalities(condition, scope);
  return asCondition(new Binder(scope).bind(syntax), 'A condition');
}

function equalities(condition: unknown, scope: Scope): Syntax {
  if (!isRecord(condition) || Object.keys(condition).length === 0) {
    throw invalidExpression(
      `A condition is SQL text, a sql template or an object of equalities, not ${showValue(condition)}. ` +
        "To mean all rows, write 'true'.",
    );
  }
  const keyScope = scope.t ? { ...scope, s: undefined } : scope;
  const terms = Object.entries(condition).map(([key, value]) => {
    const parts = findField(scope.t ?? scope.s ?? [], key) ? [key] : key.split('.');
    const column = resolveName(parts, keyScope);
    if (!column) throw unknownColumn(parts, keyScope);
    const list = Array.isArray(value) || types.isSet(value) ? [...value] : undefined;
    if (value === undefined || list?.includes(undefined)) {
      throw invalidExpression(`The condition on ${key} has undefined in it. Pass a value, or null for IS NULL.`);
    }
    const operand = constant(column);
    if (value === null) return operator('is null', [operand]);
    if (!list) return operator('=', [operand, isSql(value) ? parse(value) : bound(value)]);
    const isListed = operator('in', [operand, bound(list.filter((item) => item !== null))]);
    return list.includes(null) ? operator('or', [isListed, operator('is null', [operand])]) : isListed;
  });
  return operator('and', terms);
}

/** The new value of a column, in its type. A `sql` template is an expression, and anything else is a literal. */
export function bindAssignment(value: unknown, field: Field, scope: Scope): Expr {
  const { type, name } = field;
  if (value === undefined) throw invalidExpression(`The new value of ${name} is undefined. Pass a value, or null.`);
  const syntax = isSql(value) ? parse(value) : bound(value);
  if (syntax.kind === 'value') return literal(type, valueFromJs(syntax.value, type, name, field.nullable));
  const expr = new Binder(scope).bind(syntax, field);
  if (!canCast(expr.type, type, 'store')) {
    throw invalidExpression(
      `Cannot store ${formatType(expr.type)} in the column ${quoteName(name)} of type ${formatType(type)}. ` +
        (type.kind === 'struct' ? 'Give each of its fields, by name.' : 'Add a CAST.'),
    );
  }
  return cast(expr, type, 'store');
}

/**
 * Every part of every name in the condition or expression, in lower case, or only the columns that it writes as
 * `relation.column`. It needs no schema.
 */
export function namesMentioned(condition: Condition, relation?: Relation): Set<string> {
  const names = new Set<string>();
  const note = (parts: readonly string[]) => {
    const wanted = !relation ? parts : parts[0].toLowerCase() === relation ? parts.slice(1, 2) : [];
    for (const part of wanted) names.add(part.toLowerCase());
  };
  const visit = (syntax: Syntax) => {
    if (syntax.kind === 'name') note(syntax.parts);
    syntax.args.forEach(visit);
  };
  if (typeof condition === 'string' || isSql(condition)) visit(parse(condition));
  else if (isRecord(condition)) {
    for (const [key, value] of Object.entries(condition)) {
      note([key]);
      note(key.split('.'));
      if (isSql(value)) visit(parse(value));
    }
  }
  return names;
}
