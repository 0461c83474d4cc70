import { type Batch, type Column, columnOf, type StructColumn, structField } from '@deltawright/columnar';
import { bindAssignment, columnsUsed, type Expr, evaluate, type Rows, type Scope } from '@deltawright/expression';
import { type Field, InvalidValueError, type StructType, showValue } from '@deltawright/schema';
import { invalidArgument } from './check-options.ts';
import { pathNamed } from './columns.ts';

/** Computes the rows that an update or an insert writes. The table's rules fill the columns that it leaves out. */
export interface RowBuilder {
  readonly targetColumns: readonly string[];
  readonly sourceColumns: readonly string[];
  build(rows: Rows): Batch;
}

interface Assignment {
  readonly path: readonly Field[];
  readonly value: Expr;
}

/** The rows of `set`: what it does not assign, or assigns `undefined`, is the target's, unless it is `generated`. */
export function bindUpdate(
  set: object,
  fields: readonly Field[],
  scope: Scope,
  generated: ReadonlySet<string>,
): RowBuilder {
  const assignments = bindAll(set, fields, scope, 'set');
  const isReplaced = (field: Field) => {
    const own = assignments.find(({ path }) => path[0] === field);
    return own ? own.path.length === 1 : generated.has(field.name);
  };
  const kept = fields.filter((field) => !isReplaced(field)).map(({ name }) => name);
  return {
    targetColumns: [...new Set([...kept, ...used(assignments, 't')])],
    sourceColumns: used(assignments, 's'),
    build(rows) {
      const columns = new Map(kept.map((name) => [name, columnOf(rows.t as Batch, name)]));
      for (const { path, value } of assignments) {
        const [{ name }, ...inner] = path;
        columns.set(name, withField(columns.get(name), inner, evaluate(value, rows)));
      }
      return { length: rows.length, columns };
    },
  };
}

/** The rows of `values`, which assigns whole columns. */
export function bindInsert(values: object, fields: readonly Field[], scope: Scope): RowBuilder {
  const assignments = bindAll(values, fields, scope, 'values');
  const partial = assignments.find(({ path }) => path.length > 1);
  if (partial)
    throw invalidArgument(`In values, give the whole column ${showValue(partial.path[0].name)}, not a field of it.`);
  return {
    targetColumns: [],
    sourceColumns: used(assignments, 's'),
    build: (rows) => ({
      length: rows.length,
      columns: new Map(assignments.map(({ path, value }) => [path[0].name, evaluate(value, rows)])),
    }),
  };
}

function bindAll(given: object, fields: readonly Field[], scope: Scope, option: string): Assignment[] {
  const assignments: Assignment[] = [];
  for (const [name, value] of Object.entries(given)) {
    const path = pathNamed(fields, name, option);
    if (value === undefined) continue;
    const overlaps = (other: Assignment) =>
      other.path.every((field, depth) => depth >= path.length || field === path[depth]);
    if (assignments.some(overlaps)) throw invalidArgument(`${option} assigns ${showValue(name)} more than once.`);
    assignments.push({ path, value: bindValue(value, path[path.length - 1], scope) });
  }
  if (assignments.length === 0) throw invalidArgument(`${option} assigns nothing. Give at least one column a value.`);
  return assignments;
}

function bindValue(value: unknown, field: Field, scope: Scope): Expr {
  try {
    return bindAssignment(value, field, scope);
  } catch (error) {
    if (typeof value !== 'string' || !(error instanceof InvalidValueError)) throw error;
    const { column, expected, reason = '' } = error;
    throw new InvalidValueError({
      column,
      expected,
      value,
      reason: `${reason} For an expression, use a sql\`...\` template.`,
    });
  }
}

function used(assignments: readonly Assignment[], relation: 't' | 's'): string[] {
  return [...new Set(assignments.flatMap(({ value }) => columnsUsed(value, relation)))];
}

/** As in Spark, setting a field of a null struct gives a struct whose other fields are null. */
function withField(old: Column | undefined, path: readonly Field[], value: Column): Column {
  if (path.length === 0) return value;
  const struct = old as StructColumn;
  const children = (struct.type as StructType).fields.map(({ name }, index) => {
    const child = structField(struct, index);
    return name === path[0].name ? withField(child, path.slice(1), value) : child;
  });
  return { ...struct, nulls: undefined, children };
}
