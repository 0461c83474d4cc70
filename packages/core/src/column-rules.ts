import { bindCondition, namesMentioned } from '@deltawright/expression';
import { DeltaError, type Field, quoteName, type StructType, showValue } from '@deltawright/schema';
import type { Metadata } from './actions.ts';
import { type IdentityColumn, identityColumnsOf } from './identity.ts';
import { valueAt } from './json.ts';
import { type Path, replaceField } from './schema-paths.ts';
import { fieldsWithin } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';

export const CONSTRAINT_PREFIX = 'delta.constraints.';
export const INVARIANT = 'delta.invariants';
export const GENERATION = 'delta.generationExpression';
export const DEFAULT = 'CURRENT_DEFAULT';

/** What a table asks of each row that is written. The SQL is as the log has it, not yet parsed. */
export interface ColumnRules {
  /** Each must be true: null fails. An invariant bears its column's name. */
  readonly checks: readonly { name: string; sql: string; kind: 'constraint' | 'invariant' }[];
  readonly generated: readonly { field: Field; sql: string }[];
  readonly defaults: readonly { field: Field; sql: string }[];
  readonly identity: readonly IdentityColumn[];
}

const rulesByTable = new WeakMap<Metadata, ColumnRules>();

export function columnRules({ metadata, schema }: Snapshot): ColumnRules {
  let rules = rulesByTable.get(metadata);
  if (!rules) {
    const constraints = Object.entries(metadata.configuration)
      .filter(([key]) => isConstraintKey(key))
      .map(([key, sql]) => ({ name: key.slice(CONSTRAINT_PREFIX.length), sql, kind: 'constraint' as const }));
    const invariants = [...fieldsWithin(schema)]
      .filter(({ field }) => INVARIANT in field.metadata)
      .map(({ field, name }) => ({ name, sql: invariantOf(field), kind: 'invariant' as const }));
    const under = (key: string) =>
      schema.fields
        .filter((field) => key in field.metadata)
        .map((field) => ({ field, sql: asSql(field.metadata[key], field, key) }));
    rules = {
      checks: [...constraints, ...invariants],
      generated: under(GENERATION),
      defaults: under(DEFAULT),
      identity: identityColumnsOf(schema),
    };
    rulesByTable.set(metadata, rules);
  }
  return rules;
}

export function isConstraintKey(key: string): boolean {
  return key.toLowerCase().startsWith(CONSTRAINT_PREFIX);
}

/** The property that holds a new constraint. Spark keeps names in lower case. */
export function constraintProperty(name: string, sql: string): [key: string, sql: string] {
  if (typeof name !== 'string' || !/^\w+$/.test(name) || /^__CHAR_VARCHAR_STRING_LENGTH_CHECK__$/i.test(name)) {
    const message = `${showValue(name)} cannot name a constraint. Use letters, digits and underscores.`;
    throw new DeltaError('DELTA_INVALID_ARGUMENT', message);
  }
  return [CONSTRAINT_PREFIX + name.toLowerCase(), checkedSql(sql, `The constraint ${name}`)];
}

export function checkedSql(sql: unknown, subject: string): string {
  if (typeof sql === 'string' && sql.trim() !== '') return sql;
  throw new DeltaError('DELTA_INVALID_ARGUMENT', `${subject} must be SQL text, not ${showValue(sql)}.`);
}

/** Whether the SQL reads the column or field. True if it names the column and we cannot tell more. */
export function readsField(sql: string, schema: StructType, path: Path): boolean {
  if (!namesMentioned(sql).has(path[0].toLowerCase())) return false;
  const without = replaceField(schema, path, () => []);
  try {
    bindCondition(`(${sql}\n) IS NULL`, { t: without.fields, nowMs: 0 });
    return false;
  } catch (error) {
    if (error instanceof DeltaError) return true;
    throw error;
  }
}

function invariantOf(field: Field): string {
  let json: unknown;
  try {
    json = JSON.parse(String(field.metadata[INVARIANT]));
  } catch {
    json = undefined;
  }
  return asSql(valueAt(json, ['expression', 'expression']), field, INVARIANT);
}

function asSql(value: unknown, field: Field, key: string): string {
  if (typeof value === 'string') return value;
  throw new DeltaError(
    'DELTA_CORRUPT_TABLE',
    `The ${key} of column ${quoteName(field.name)} holds no SQL expression, so new rows cannot be checked. ` +
      'Repair it with the engine that wrote it.',
  );
}
