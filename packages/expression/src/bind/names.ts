import { type Field, findField, formatType, quoteName } from '@deltawright/schema';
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
const MAX_SUGGESTIONS = 5;
const MAX_COMPARED_LENGTH = 64;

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
    const near = nearest(
      name,
      fields.map((each) => each.name),
    );
    throw invalidExpression(
      `The struct has no field ${quoteName(name)}. The nearest are: ${near.map(quoteName).join(', ')}.`,
    );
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
  const spellings = RELATIONS.flatMap((relation) =>
    (scope[relation] ?? []).map(
      ({ name }) => `${qualifier || (scope.t && scope.s) ? `${relation}.` : ''}${quoteName(name)}`,
    ),
  );
  const near = nearest(written, spellings);
  return invalidExpression(
    `There is no column ${written}.${near.length > 0 ? ` The nearest are: ${near.join(', ')}.` : ''}`,
  );
}

/** The candidates that the fewest edits turn into the name. */
export function nearest(name: string, candidates: readonly string[]): string[] {
  const folded = (text: string) => text.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  return candidates
    .map((candidate) => ({ candidate, distance: editDistance(folded(name), folded(candidate)) }))
    .sort((left, right) => left.distance - right.distance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ candidate }) => candidate);
}

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++)
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(from[i] !== to[j])));
    above = row;
  }
  return above[to.length];
}
