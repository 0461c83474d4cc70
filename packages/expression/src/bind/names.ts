import { type Field, findField, formatType, quoteName, suggestNames } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import { columnRef, type Expr, type Relation } from '../expr.ts';

/** What an expression may read. A name without `t.` or `s.` must be in exactly one of the two. */
export interface Scope {
  readonly t?: readonly Field[];
  readonly s?: readonly Field[];
  /** What `current_timestamp()` gives, fixed so that an operation sees one time however often it runs. */
  readonly nowMs: number;
}

const RELATIONS = ['t', 's'] as const;

/** The column or struct field that a dotted name means, or undefined if no column starts it. */
export function resolveName(parts: readonly string[], scope: Scope): Expr | undefined {
  const lookUp = (relation: Relation, name: string) => {
    const found = findField(scope[relation] ?? [], name);
    return found ? [columnRef(relation, found)] : [];
  };
  const qualifier = qualifierOf(parts);
  const [qualified] = qualifier ? lookUp(qualifier, parts[1]) : [];
  if (qualified) return parts.slice(2).reduce(fieldOf, qualified);
  const columns = RELATIONS.flatMap((relation) => lookUp(relation, parts[0]));
  if (columns.length > 1) {
    const name = quoteName(parts[0]);
    throw invalidExpression(`Both the target and the source have a column ${name}. Write t.${name} or s.${name}.`);
  }
  return columns[0] && parts.slice(1).reduce(fieldOf, columns[0]);
}

function qualifierOf(parts: readonly string[]): Relation | undefined {
  return parts.length > 1 ? RELATIONS.find((relation) => relation === parts[0].toLowerCase()) : undefined;
}

export function fieldOf(operand: Expr, name: string): Expr {
  if (operand.type.kind !== 'struct') {
    throw invalidExpression(
      `A value of type ${formatType(operand.type)} has no field ${quoteName(name)}: only a struct has fields.`,
    );
  }
  const { fields } = operand.type;
  const found = findField(fields, name);
  if (!found) {
    throw invalidExpression(`The struct has no field ${quoteName(name)}. ${suggestNames(name, namesOf(fields))}`);
  }
  return { kind: 'field', index: fields.indexOf(found), name: found.name, type: found.type, args: [operand] };
}

export function unknownColumn(parts: readonly string[], scope: Scope): Error {
  const written = parts.map(quoteName).join('.');
  const qualifier = qualifierOf(parts);
  if (qualifier && !scope[qualifier]) {
    return invalidExpression(
      `${written} cannot be read here: there is no ${qualifier === 't' ? 'target' : 'source'} row.`,
    );
  }
  const known = new Set((qualifier ? [qualifier] : RELATIONS).flatMap((relation) => namesOf(scope[relation] ?? [])));
  const isOtherAlias = scope.s && !qualifier && parts.length > 1;
  const advice = isOtherAlias ? 'In a merge, t is the table and s the source. ' : '';
  return invalidExpression(
    `There is no column ${written}. ${advice}${suggestNames(parts[qualifier ? 1 : 0], [...known])}`,
  );
}

function namesOf(fields: readonly Field[]): string[] {
  return fields.map((each) => each.name);
}
